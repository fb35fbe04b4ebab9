"""Recordings, kept in the database so that a worker on another machine can reach them."""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import IO

from sqlalchemy import select

from qgen_core.errors import NotFound, QGenError
from qgen_core.paths import data_home
from qgen_core.store.failures import plain_failures
from qgen_core.store.files import replacing
from qgen_core.store.scope import Condition, Scope
from qgen_core.store.tables import now, recording_chunks, recordings

# Each chunk is its own transaction, so that a long upload holds up no edit.
CHUNK_BYTES = 2 * 1024 * 1024
_GRACE = timedelta(days=1)
# The date of a recording that is on its way out. Adding it again gives it a new date, and so stops that.
_DISCARDED = datetime(1970, 1, 1, tzinfo=UTC)


def recording_id(file: IO[bytes]) -> str:
    """A digest of the content, so that the same recording is stored once."""
    digest = hashlib.sha256()
    while chunk := file.read(CHUNK_BYTES):
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def safe_suffix(name: str) -> str:
    ending = re.search(r"\.[a-z0-9]{1,5}$", name.lower())
    return ending[0] if ending else ".media"


class RecordingStore(Scope):
    def add_file(self, path: Path) -> str:
        with path.open("rb") as file:
            return self.add(file, path.name)

    def add(self, file: IO[bytes], name: str) -> str:
        """A damaged copy that is already here is mended."""
        id = recording_id(file)
        with self.writing():
            if not self._update(recordings, recordings.c.id == id, added_at=now()):
                row = {"id": id, "suffix": safe_suffix(name), "complete": False, "added_at": now()}
                self._insert(recordings, [row])
        if not self.is_sound(id):
            try:
                self._fill(id, file)
            except BaseException:
                with suppress(QGenError), self.database.deleting():
                    self._update(recordings, recordings.c.id == id, complete=False, added_at=_DISCARDED)
                    self._sweep()
                raise
        return id

    def is_sound(self, id: str) -> bool:
        digest = hashlib.sha256()
        for chunk in self.chunks(id):
            digest.update(chunk)
        return digest.hexdigest() == id and bool(self.file_name(id))

    def file_name(self, id: str) -> str | None:
        """None unless the whole recording is here."""
        row = self._row(select(recordings.c.suffix).where(recordings.c.id == id, recordings.c.complete))
        return id + row.suffix if row else None

    def chunks(self, id: str) -> Iterator[bytes]:
        for number in count():
            row = self._row(select(recording_chunks.c.data).where(*_chunk(id, number)))
            if row is None:
                return
            yield row.data

    def path(self, id: str, folder: Path | None = None) -> Path:
        """The recording as a file: in the given folder, or among the copies kept for playing."""
        name = self.file_name(id)
        if not name:
            raise NotFound("That recording is no longer here. Upload it again.")
        path = (folder or self._copies(id)) / name
        if not path.exists():
            with plain_failures():
                path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.writelines(self.chunks(id))
        return path

    def drop_unused(self, released: str, needed: Callable[[], set[str]]) -> None:
        """Delete the `released` recording and any old ones, except those that are `needed`."""
        with self.writing():
            due = (recordings.c.id == released) | (recordings.c.added_at < now() - _GRACE)
            unused = (recordings.c.id.not_in(needed()), due)
            self._update(recordings, *unused, complete=False, added_at=_DISCARDED)
        self._sweep()

    def _fill(self, id: str, file: IO[bytes]) -> None:
        shutil.rmtree(self._copies(id), ignore_errors=True)
        written = 0
        while data := file.read(CHUNK_BYTES):
            with self.writing():
                self._delete(recording_chunks, *_chunk(id, written))
                self._insert(recording_chunks, [{"recording_id": id, "number": written, "data": data}])
            written += 1
        with self.writing():
            if len(self._chunk_numbers(id)) != written:
                raise QGenError("The recording was deleted while it was being saved. Add it again.")
            self._update(recordings, recordings.c.id == id, complete=True)

    def _sweep(self) -> None:
        """Delete the discarded ones a chunk at a time, as a whole one would need as much space again."""
        discarded = select(recordings.c.id).where(recordings.c.added_at == _DISCARDED)
        while True:
            with self.writing():
                if not (row := self._row(discarded)):
                    return
                shutil.rmtree(self._copies(row.id), ignore_errors=True)
                if numbers := self._chunk_numbers(row.id):
                    self._delete(recording_chunks, *_chunk(row.id, max(numbers)))
                else:
                    self._delete(recordings, recordings.c.id == row.id)
            self.database.give_back_space()

    def _chunk_numbers(self, id: str) -> list[int]:
        query = select(recording_chunks.c.number).where(recording_chunks.c.recording_id == id)
        return [row.number for row in self._rows(query)]

    def _copies(self, id: str) -> Path:
        return data_home() / "playback" / hashlib.sha256(f"{self.owner}/{id}".encode()).hexdigest()[:32]


def _chunk(id: str, number: int) -> tuple[Condition, ...]:
    return recording_chunks.c.recording_id == id, recording_chunks.c.number == number
