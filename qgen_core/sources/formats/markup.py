"""Takes tags and entities out of a caption. Only known tags go, so `x < 5 and y > 3` survives."""

import html
import re

from qgen_core.records import Cue
from qgen_core.sources.formats.common import CLOCK, seconds, timed_cue

_TAG = re.compile(
    r"""
    <rt>[^<]*  # a ruby reading repeats its word
    | </?(?:[abcipsuv]|big|center|div|em|font|h[1-6]|lang|li|mark|ol|rt|ruby|small|span|strike|strong
        |sub|sup|ul)
        (?:\.[^\s<>]*|\s[\w:-]+\s*=[^<>]*)?\s*/?>
    | <lang\s[^<>]*>
    | \{(?:\\|[a-z]:)[^{}]*\} | \{/?[biu]\}  # other subtitle formats' styling, left in by converters
    """,
    re.I | re.X,
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_LINE_BREAK = re.compile(r"</?br\s*/?>|</(?:p|li|h[1-6])>|\[br\]|\\N", re.I)
_WORD_TIME = re.compile(rf"<({CLOCK})>")
# Some sites escape twice. Without its semicolon, an ampersand is just that.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,31};)")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200b\u200e\u200f"))


def without_markup(text: str) -> str:
    text = _TAG.sub("", _LINE_BREAK.sub("\n", _VOICE.sub(" ", text))).replace("\\h", " ")
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text).translate(_DIRECTION_MARKS)


def cue(text: str, start: float, end: float) -> Cue:
    """A cue from marked-up text, with the word times that it carries."""
    first, *rest = _WORD_TIME.split(text)
    pieces = [(start, first), *zip(map(seconds, rest[::2]), rest[1::2], strict=True)]
    return timed_cue([(moment, without_markup(piece)) for moment, piece in pieces], start, end)


class Voices:
    """Writes `>>`, as broadcast captions do, wherever a file's named speaker changes."""

    def __init__(self) -> None:
        self._speaker = ""

    def mark(self, speaker: str) -> str:
        before, self._speaker = self._speaker, speaker
        return " >> " if before and speaker != before else " "

    def mark_tags(self, text: str) -> str:
        return _VOICE.sub(lambda tag: self.mark(tag[1].strip()), text)
