"""SQLite's use of the disk: giving space back, and keeping enough in hand to do so."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_SHRINKS = 1
# Deleting writes to the journal before it frees anything.
_RESERVE = "qgen.reserve"
_RESERVE_BYTES = 8 * 1024 * 1024
_LEAST_FREE_BYTES = 1024 * 1024


def prepare(file: Path) -> None:
    """Make the database shrink as rows go. One from before it did is rewritten, once."""
    if shutil.disk_usage(file.parent).free < _LEAST_FREE_BYTES:  # Even opening it takes some.
        file.with_name(_RESERVE).unlink(missing_ok=True)
    with closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as connection:
        try:
            if connection.execute("PRAGMA auto_vacuum").fetchone()[0] != _SHRINKS:
                connection.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
        except sqlite3.Error as error:  # It works as it is, and the next start tries again.
            logging.getLogger(__name__).warning("The database could not be compacted: %s", error)
    _keep_reserve(file)


def give_back(file: Path) -> None:
    """Empty the journal, which holds what was deleted. It waits for no reader: a later write finishes it."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=0)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def reserve_released(file: Path) -> Iterator[None]:
    file.with_name(_RESERVE).unlink(missing_ok=True)
    try:
        yield
    finally:
        give_back(file)
        _keep_reserve(file)


def _keep_reserve(file: Path) -> None:
    reserve = file.with_name(_RESERVE)
    if not reserve.exists() and shutil.disk_usage(file.parent).free > 2 * _RESERVE_BYTES:
        try:
            reserve.write_bytes(os.urandom(_RESERVE_BYTES))  # Zeros take no space on a disk that compresses.
        except OSError:
            reserve.unlink(missing_ok=True)
