"""The zip itself. Each quiz, recording and so on is a member of its own, so damage to one spares the rest."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import IO, Annotated, Any, Literal

from pydantic import FailFast, TypeAdapter
from pydantic_core import to_json

from qgen_core.errors import QGenError
from qgen_core.store.upgrades import gap_from_format_1
from qgen_core.store.versions import Version

MANIFEST = "qgen-backup.json"
FORMAT = 2
# QGen's JSON packs to about a tenth. A file that unpacks to far more is not opened.
_MOST_SWELLING = 40
_ALWAYS_UNPACKED = 2 * 1024**2
_LARGEST_IN_MEMORY = 256 * 1024**2

Kind = Literal["recording", "quiz", "set of examples", "list of deleted students", "class", "word meaning"]


@dataclass(frozen=True)
class Entry:
    kind: Kind
    member: str
    title: str

    def __str__(self) -> str:
        title = f" “{self.title[:80]}”" if self.title else ""
        return f"the {self.kind}{' of' if self.kind == 'recording' else ''}{title}"


@dataclass(frozen=True)
class Manifest:
    paused: bool
    entries: Annotated[list[Entry], FailFast()] = field(default_factory=list)
    versions: Annotated[list[Version], FailFast()] = field(default_factory=list)
    format: int = FORMAT


_MANIFEST = TypeAdapter(Manifest)


def weights_member(version: Version) -> str:
    return f"models/{version.number}.safetensors"


def write_json(archive: zipfile.ZipFile, member: str, text: bytes) -> None:
    """Very repetitive text is left unpacked, so that our own backups never swell past the limit."""
    swells = len(text) > _MOST_SWELLING * len(zlib.compress(text))
    archive.writestr(member, text, zipfile.ZIP_STORED if swells else zipfile.ZIP_DEFLATED)


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    write_json(archive, MANIFEST, _MANIFEST.dump_json(manifest))


class Reader:
    """A backup of any released format, as one of today's."""

    def __init__(self, file: IO[bytes]) -> None:
        self._converted: dict[str, Callable[[], bytes]] = {}
        try:
            self._archive = zipfile.ZipFile(file)
            self._refuse_swelling(file.seek(0, io.SEEK_END))
            match contents := json.loads(self.read(MANIFEST)):
                case {"format": 1}:
                    contents = self._from_format_1(contents)
                case {"format": int(format)} if format > FORMAT:
                    raise QGenError("A newer QGen made that backup. Update QGen to restore it.")
            self.manifest = _MANIFEST.validate_python(contents)
        except QGenError:
            raise
        except Exception as error:  # A damaged zip can raise nearly anything.
            raise QGenError(
                "That file is not a QGen backup, or it is damaged. Nothing was changed. Try another backup."
            ) from error

    def read(self, member: str) -> bytes:
        if member in self._converted:
            return self._converted[member]()
        with self.open(member) as opened:
            # Asked for everything, zipfile unpacks up to a gigabyte more than a member declares.
            return opened.read(min(self._archive.getinfo(member).file_size + 1, _LARGEST_IN_MEMORY))

    @contextmanager
    def open(self, member: str) -> Iterator[IO[bytes]]:
        info = self._archive.getinfo(member)
        # The other methods cannot be unpacked a piece at a time.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or info.header_offset < 0:
            raise ValueError("QGen did not pack this.")
        with self._archive.open(member) as opened:
            yield opened

    def _refuse_swelling(self, packed: int) -> None:
        unpacked = sum(member.file_size for member in self._archive.infolist())
        if unpacked > _MOST_SWELLING * packed + _ALWAYS_UNPACKED:
            raise QGenError(
                f"That file would unpack to {unpacked // 1024**2:,} MB, far more than a QGen backup of its "
                "size. Nothing was changed. Try another backup."
            )

    def _from_format_1(self, contents: dict[str, Any]) -> dict[str, Any]:
        """Format 1 held everything in its manifest, and quizzes oldest first with no dates."""
        written_at = datetime(*self._archive.getinfo(MANIFEST).date_time).astimezone()
        videos = [quiz["transcript"]["video"] for quiz in contents["quizzes"]]
        titles = {video["recording_id"]: video["title"] for video in videos}
        entries = [Entry("recording", member, titles[id]) for id, member in contents["recordings"].items()]
        for number, (quiz, video) in enumerate(zip(contents["quizzes"], videos, strict=True)):
            saved_at = written_at + timedelta(microseconds=number)
            entries.append(Entry("quiz", f"quiz {number}", video["title"]))
            self._converted[f"quiz {number}"] = partial(_quiz_from_format_1, quiz, saved_at)
        for number, examples in enumerate(contents["lessons"]):
            entries.append(Entry("set of examples", f"examples {number}", examples["title"]))
            self._converted[f"examples {number}"] = partial(to_json, examples)
        return {"paused": contents["paused"], "entries": entries, "versions": contents["versions"]}


def _quiz_from_format_1(quiz: dict[str, Any], saved_at: datetime) -> bytes:
    gaps = {kind: list(map(gap_from_format_1, quiz[kind])) for kind in ("gaps", "rejected", "unanchored")}
    return to_json({"quiz": quiz | gaps, "saved_at": saved_at})
