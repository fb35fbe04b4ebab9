"""The transcript of a link or a file named on the command line or in Python."""

import os
from dataclasses import replace
from pathlib import Path

from qgen_core import sources
from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import QGenError
from qgen_core.records import Transcript, Video
from qgen_core.sources import Captions, licences, limits

_HEAD_BYTES = 4096


def transcript_of(source: str | os.PathLike[str], licence: str | None) -> Transcript:
    """A link needs an open licence or a stated one, unless `licence` is None: it is only being read."""
    if not isinstance(source, str | os.PathLike):
        raise QGenError(f"The source must be a link or the path of a file, not {type(source).__name__}.")
    if isinstance(source, str) and sources.is_link(source):
        from qgen_core.sources import links

        captions = links.fetch(source)
        if licence is not None:
            captions = replace(captions, video=licences.require_usable(captions.video, licence))
    else:
        captions = _read(Path(source).expanduser())
        if licence and licence.strip():
            captions = replace(captions, video=replace(captions.video, licence=licences.stated(licence)))
    return build_transcript(captions)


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


def _read(path: Path) -> Captions:
    data = read_bytes(path, limits.MAX_SUBTITLE_BYTES + 1)
    if not sources.is_recording(data, path.name):
        return sources.read_file(data, path.name)
    from qgen_core.sources import recordings, speech

    recordings.check(path)
    return Captions(Video(path.stem, captions="transcribed"), speech.transcribe(path, lambda share: None))
