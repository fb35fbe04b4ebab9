"""The transcript of a link or a file named on the command line or in Python."""

import logging
import os
from dataclasses import replace
from pathlib import Path

from qgen_core import sources
from qgen_core.captions.omissions import summary
from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import QGenError
from qgen_core.records import Transcript, Video
from qgen_core.sources import Captions, licences, limits
from qgen_core.sources.titles import title_of
from qgen_core.wording import one_line

_HEAD_BYTES = 4096

log = logging.getLogger(__name__)


def transcript_of(
    source: str | os.PathLike[str], licence: str | None, encoding: str = "", author: str = ""
) -> Transcript:
    """A link needs an open licence or a stated one, unless `licence` is None: it is only being read.

    What was guessed or left out is logged as a warning, and so reaches standard error.
    """
    if not isinstance(source, str | os.PathLike):
        raise QGenError(f"The source must be a link or the path of a file, not {type(source).__name__}.")
    if isinstance(source, str) and sources.is_link(source):
        from qgen_core.sources import links

        captions = links.fetch(source)
        video = captions.video if licence is None else licences.require_usable(captions.video, licence)
    else:
        captions = _read(Path(source).expanduser(), encoding)
        video = licences.with_statement(captions.video, licence or "")
    video = replace(video, author=one_line(author) or video.author)
    transcript = build_transcript(replace(captions, video=video))
    for note in transcript.notes:
        log.warning(note)
    if transcript.left_out:
        log.warning("Left out %s.", summary(transcript.left_out))
    if licence is not None and licences.lacks_its_author(video):
        log.warning(
            "%s asks you to name the author, and none is known. Give one with --author.", video.licence.name
        )
    return transcript


def recording_at(source: str | os.PathLike[str]) -> Path | None:
    """The source's path, if it is a sound or video file."""
    path = Path(source).expanduser()
    if sources.is_link(str(source)) or not path.is_file():
        return None
    return path if sources.is_recording(read_bytes(path, _HEAD_BYTES), path.name) else None


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except FileNotFoundError as error:
        raise QGenError(
            f"There is no file “{path}”. Check its name. A link must begin with https://."
        ) from error
    except OSError as error:
        raise QGenError(f"“{path}” cannot be read: {error.strerror}.") from error


def _read(path: Path, encoding: str) -> Captions:
    if not sources.is_recording(read_bytes(path, _HEAD_BYTES) if path.is_file() else b"", path.name):
        return sources.read_file(read_bytes(path, limits.MAX_DOCUMENT_BYTES + 1), path.name, encoding)
    from qgen_core.sources import speech

    return speech.captions_of(path, Video(title_of(path.name)), lambda share: None)
