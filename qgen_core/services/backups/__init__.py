"""One file with all of a teacher's work: a zip of JSON, recordings and safetensors, none of which can run."""

from datetime import datetime
from typing import IO

from qgen_core.services.backups import restoring, writing
from qgen_core.services.backups.report import Report
from qgen_core.store import Store


def file_name() -> str:
    return f"qgen-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


class Backups:
    def __init__(self, store: Store) -> None:
        self._store = store

    def write(self, file: IO[bytes]) -> Report:
        """Write all that is sound, as it is at one moment, while work goes on."""
        return writing.write(self._store, file)

    def restore(self, file: IO[bytes]) -> Report:
        """Add all that is sound and not here yet. Nothing is replaced or removed."""
        return restoring.restore(self._store, file)
