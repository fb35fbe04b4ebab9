"""Reads an uploaded file or pasted text, and says plainly why where it cannot."""

import re
import unicodedata
from pathlib import PureWindowsPath

import charset_normalizer

from qgen_core.errors import QGenError
from qgen_core.records import Cue, Video
from qgen_core.sources import formats, limits
from qgen_core.sources.captions import Captions
from qgen_core.sources.english import require_english, without_translations
from qgen_core.sources.repeats import without_repeats

RECORDING_EXTENSIONS = (
    *("aac", "aif", "aiff", "flac", "m4a", "mp3", "oga", "ogg", "opus", "wav", "wma"),
    *("3gp", "avi", "flv", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "webm", "wmv"),
)
_RECORDING_SIGNATURE = re.compile(
    rb"ID3[\x02-\x04]|\xff[\xf1-\xfb]|OggS\x00|fLaC[\x00\x80]|RIFF....(?:WAVE|AVI )|FORM....AIF|FLV\x01"
    rb"|\x00...ftyp(?!hei|avif|mif)|\x1a\x45\xdf\xa3|\x30\x26\xb2\x75|\x00\x00\x01\xba",
    re.S,
)
_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# Left to choose among all encodings, the detector takes short Windows files for Central European ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_NAME_ENDING = re.compile(r"(?:\.en(?:[-_]\w+)?)?\.[a-z]\w{1,4}$", re.I)
_WAY_FORWARD = "Choose a subtitle file such as VTT or SRT, or paste the transcript."


def is_recording(data_or_head: bytes, name: str) -> bool:
    """Whether a file is sound or video: by its first bytes or, where they are not text, by its name."""
    if _RECORDING_SIGNATURE.match(data_or_head):
        return True
    return name.lower().rpartition(".")[2] in RECORDING_EXTENSIONS and b"\0\0" in data_or_head[:4096]


def read_file(data: bytes, name: str) -> Captions:
    """The captions in a file of any known format. Its name gives the title, and nothing else."""
    name = PureWindowsPath(name).name  # which understands both kinds of slash
    if is_recording(data, name):
        raise QGenError(
            f"“{name}” is a recording, not subtitles. Have it transcribed, or bring its subtitles."
        )
    limits.check_subtitle_size(len(data), name)
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise QGenError(f"“{name}” is a document or archive, not subtitles. Open it, and paste its text.")
    return _captions(_read_cues(decode(data, name), name), _NAME_ENDING.sub("", name) or name)


def read_text(text: str, title: str) -> Captions:
    """The captions in pasted text, which may be in any of the formats that a file can have."""
    title = title.strip() or "Pasted text"
    limits.check_subtitle_size(len(text), title)
    return _captions(_read_cues(text, title), title)


def decode(data: bytes, name: str) -> str:
    """A text file's characters, exactly as they are."""
    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if decoded is None or _is_binary(text := str(decoded)):
        raise QGenError(
            f"“{name}” is not a text file, or is not in English. Check that it is the right file, "
            "or paste its text."
        )
    return text


def _is_binary(text: str) -> bool:
    head = text.rstrip("\0\x1a")[:4096]
    return (
        sum(unicodedata.category(c) in ("Cc", "Cn", "Co") and not c.isspace() for c in head) > len(head) / 20
    )


def _read_cues(text: str, name: str) -> list[Cue]:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    text = text.replace("\N{NO-BREAK SPACE}", " ").strip()
    if not text:
        raise QGenError(f"“{name}” is empty. {_WAY_FORWARD}")
    try:
        cues = formats.read(text)
    except formats.Unreadable as problem:
        raise QGenError(f"“{name}” cannot be read: {problem}") from problem
    cues = without_translations(without_repeats([cue for cue in cues if cue.text]))
    spoken = " ".join(cue.text for cue in cues)
    if not any(character.isalpha() for character in spoken):
        raise QGenError(f"“{name}” has no words in it. {_WAY_FORWARD}")
    limits.check_word_count(len(spoken.split()), name)
    require_english(spoken, name)
    return cues


def _captions(cues: list[Cue], title: str) -> Captions:
    # People time lines; only speech recognisers time nearly every word.
    automatic = sum(bool(cue.word_times) for cue in cues) > len(cues) / 2
    return Captions(Video(title, captions="automatic" if automatic else "human"), tuple(cues))
