"""Plain words for the ways in which a disk or a database can fail."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DatabaseError, OperationalError

from qgen_core.errors import Unavailable
from qgen_core.paths import data_home

_DISK_FULL = (
    "The disk is full or cannot be written to, so this was not saved. "
    "Everything saved before is safe. Free some space and try again."
)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Unavailable(_DISK_FULL) from error
        raise Unavailable(f"QGen cannot use {error.filename or 'a file'}: {error.strerror}.") from error
    except DatabaseError as error:
        code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
            raise Unavailable(_DISK_FULL) from error
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Unavailable(
                f"QGen's database is damaged. Move the folder {data_home()} somewhere else, "
                "start QGen again and restore a backup."
            ) from error
        if isinstance(error, OperationalError) or code == "42501":  # PostgreSQL's "permission denied"
            cause = str(error.orig).partition("\n")[0]
            raise Unavailable(f"QGen cannot use its database ({cause}). Check it and try again.") from error
        raise
