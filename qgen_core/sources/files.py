"""Reads an uploaded file or pasted text, and says plainly why where it cannot."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from qgen_core.errors import QGenError
from qgen_core.records import Cue, Video
from qgen_core.sources import blanks, documents, formats, limits
from qgen_core.sources.addresses import youtube_id
from qgen_core.sources.captions import Captions
from qgen_core.sources.documents import archives
from qgen_core.sources.languages import english_only
from qgen_core.sources.repairs import repaired, with_whole_words
from qgen_core.sources.repeats import without_repeats
from qgen_core.sources.signs import with_signs_marked
from qgen_core.sources.titles import title_of

RECORDING_EXTENSIONS = (
    *("aac", "aif", "aiff", "flac", "m4a", "mp3", "oga", "ogg", "opus", "wav", "wma"),
    *("3gp", "avi", "flv", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "webm", "wmv"),
)
_RECORDING_SIGNATURE = re.compile(
    rb"ID3[\x02-\x04]|\xff[\xf1-\xfb]|OggS\x00|fLaC[\x00\x80]|RIFF....(?:WAVE|AVI )|FORM....AIF|FLV\x01"
    rb"|\x00...ftyp(?!hei|avif|mif)|\x1a\x45\xdf\xa3|\x30\x26\xb2\x75|\x00\x00\x01\xba",
    re.S,
)
_WAY_FORWARD = "Choose a subtitle file such as VTT or SRT, or paste the transcript."


def is_recording(data_or_head: bytes, name: str) -> bool:
    """Whether a file is sound or video: by its first bytes or, where they are not text, by its name."""
    if _RECORDING_SIGNATURE.match(data_or_head):
        return True
    return name.lower().rpartition(".")[2] in RECORDING_EXTENSIONS and b"\0\0" in data_or_head[:4096]


def read_file(data: bytes, name: str, encoding: str = "") -> Captions:
    """The captions in a file of any known format. Its name gives the title, and nothing else."""
    name = PureWindowsPath(name).name  # which understands both kinds of slash
    if is_recording(data, name):
        raise QGenError(
            f"“{name}” is a recording, not subtitles. Have it transcribed, or bring its subtitles."
        )
    refusals = []
    for member, content, count in archives.subtitle_files(data, name):
        try:
            captions = _read_one_file(content, member, encoding)
        except QGenError as refusal:
            refusals.append(refusal)
            continue
        choice = (
            f"“{name}” holds {count} files of text, and “{member}” was read. For another, unpack it first."
        )
        return replace(captions, notes=captions.notes + (choice,) * (count > 1))
    if refusals:
        raise refusals[0]
    return _read_one_file(data, name, encoding)


def read_text(text: str, title: str, *, line_by_line: bool = False) -> Captions:
    """The captions in pasted text, which may be in any of the formats that a file can have."""
    title = title.strip() or "Pasted text"
    limits.check_subtitle_size(len(text), title)
    return _captions(text, title, title, line_by_line)


def _read_one_file(data: bytes, name: str, encoding: str) -> Captions:
    decoded = documents.text_of(data, name, encoding)
    captions = _captions(decoded.text, name, title_of(name))
    return replace(captions, notes=decoded.notes + captions.notes)


def _captions(text: str, name: str, title: str, line_by_line: bool = False) -> Captions:
    if not (text := repaired(text).strip()):
        raise QGenError(f"“{name}” is empty. {_WAY_FORWARD}")
    try:
        found, notes = formats.read(text, line_by_line)
    except formats.Unreadable as problem:
        raise QGenError(f"“{name}” cannot be read: {problem}") from problem
    if all(cue.start is None for cue in found):
        blanks.refuse_a_worksheet(text, name)
    cues = without_repeats([cue for cue in found if cue.text])
    spoken = " ".join(cue.text for cue in cues if not cue.unspoken)
    if not any(character.isalpha() for character in spoken):
        raise QGenError(f"“{name}” has no words in it. {_WAY_FORWARD}")
    limits.check_word_count(len(spoken.split()), name)
    cues = [_mended(cue) for cue in with_signs_marked(english_only(cues, name))]
    # People time lines; only speech recognisers time nearly every word.
    automatic = sum(bool(cue.word_times) for cue in cues) > len(cues) / 2
    link = cues[0].text if cues[0].unspoken and youtube_id(cues[0].text) and "://" in cues[0].text else ""
    return Captions(
        Video(title, url=link, captions="automatic" if automatic else "human"), tuple(cues), notes
    )


def _mended(cue: Cue) -> Cue:
    """Entities and JSON's escapes hide characters from the repair of the whole file."""
    if cue.unspoken:
        return cue
    text = with_whole_words(cue.text if cue.text.isascii() else repaired(cue.text))
    if text == cue.text:
        return cue
    is_recounted = len(text.split()) != len(cue.word_times)
    return replace(cue, text=text, word_times=() if is_recounted else cue.word_times)
