"""Zip files, as Word and Excel files also are, unpacked only as far as the limit on size."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from qgen_core.errors import QGenError
from qgen_core.sources import limits

SIGNATURE = b"PK\x03\x04"

_SUBTITLE_NAME = re.compile(r"\.(?:srt|vtt|sbv|ass|ssa|ttml|dfxp|smi|sami|sub|lrc|json3?|txt|[ct]sv)$", re.I)
_ENGLISH_NAME = re.compile(r"(?<![a-z])(?:en|eng|english)(?![a-z])", re.I)
_MOST_TRIED = 20
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError)


def office_kind(data: bytes) -> str:
    """ "word", "xl" and so on, or "" for a zip of ordinary files."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    is_office = not folders.isdisjoint(("[Content_Types].xml", "mimetype"))
    return next(iter(sorted(folders & {"word", "xl"})), "other") if is_office else ""


def without_media(data: bytes, name: str) -> io.BytesIO:
    """An office file with its pictures emptied, in which no library can meet more than the limit."""
    slim, unpacked = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(slim, "w") as copy:
        for member in {member.filename: member for member in archive.infolist()}.values():
            content = _unpack(archive, member) if member.filename.endswith((".xml", ".rels")) else b""
            limits.check_unpacked_size(unpacked := unpacked + len(content), name)
            copy.writestr(member.filename, content)
    return slim


def subtitle_files(data: bytes, name: str) -> Iterator[tuple[str, bytes, int]]:
    """Each one's name and content, the likeliest first, and how many there are. An office file has none."""
    if not data.startswith(SIGNATURE):
        return
    limits.check_document_size(len(data), name)
    try:
        if office_kind(data):
            return
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = sorted(filter(_is_subtitles, archive.infolist()), key=_rank)
            if not members:
                raise QGenError(f"“{name}” is an archive with no subtitle file in it. Unpack it, and look.")
            unpacked = 0
            for member in members[:_MOST_TRIED]:
                content = _unpack(archive, member)
                limits.check_unpacked_size(unpacked := unpacked + len(content), name)
                yield member.filename, content, len(members)
    except _DAMAGE as error:
        raise QGenError(
            f"“{name}” is a document or archive that is damaged or locked. "
            "Download it again, or paste its text."
        ) from error


def _is_subtitles(member: zipfile.ZipInfo) -> bool:
    return bool(_SUBTITLE_NAME.search(member.filename)) and not re.search(r"(?:^|/)\._", member.filename)


def _rank(member: zipfile.ZipInfo) -> tuple[bool, bool, bool, str]:
    name = member.filename.lower()
    return name.endswith((".txt", "sv")), not _ENGLISH_NAME.search(name), "forced" in name, name


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """At most a byte more than the limit, whatever size the archive claims."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others cannot be stopped
        raise zipfile.BadZipFile(member.filename)
    with archive.open(member) as file:
        return file.read(limits.MAX_SUBTITLE_BYTES + 1)
