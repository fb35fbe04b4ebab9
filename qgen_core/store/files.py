"""Writing a file so that a failure leaves the old one as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from qgen_core.errors import QGenError
from qgen_core.store.failures import plain_failures


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    with plain_failures():
        if not path.parent.is_dir():
            raise QGenError(f"There is no folder {path.parent} to write {path.name} in.")
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            with path.open("wb") as file:
                yield file
            return
        path = path.resolve()
        partial = path.with_name(f".{uuid4().hex}.partial")
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
