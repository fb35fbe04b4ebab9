"""Text without times. Wrapped lines are joined, and each paragraph, heading or item of a list is a cue."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from qgen_core.english import caption_words as known
from qgen_core.records import Cue
from qgen_core.sources.formats import furniture, scripts
from qgen_core.sources.formats.common import tidy
from qgen_core.sources.formats.markup import without_markup

_BULLET = re.compile(r"(?:[•◦▪■●○‣·➢➤✓✔☐\uf0a7\uf0b7] *|(?:\*|#{1,6})\s+)(?=\S)")
_ITEM_NUMBER = re.compile(
    r"(?:\(?(?P<digits>\d{1,3})(?:[.)]\)?(?=\s|[A-Z][a-z ])|(?P<bare>)(?=\s+[A-Z]))"
    r"|\(?(?P<letter>[a-z])[.)](?=\s))\s*"
)
_NUMBERED_LINE = re.compile(r"^\d{1,2}[.)] .*", re.M)
_NEXT_ITEM = re.compile(r"(?<=\D[.?!]) +(?=\d{1,2}[.)] [A-Z])")
_NEXT_COLUMN = re.compile(r"(?<=[^\W\d]{2}[.?!])\t+")
_MARKDOWN = re.compile(r"\*\*(?=\w)([^*\n]+)\*\*|\[([^\[\]\n]+)\]\(https?://[^()\s]+\)")
_RULE = re.compile(r"[-=_*~─—. ]{3,}")
_WORD = re.compile(r"[^\W\d_]+")
_END_MARK = re.compile(r"[.?!…:][\"'”’)\]]*(?:\[\w+\])*$")
# A longer line is a whole paragraph.
_NARROWEST_WRAP, _WIDEST_WRAP = 60, 135
_ORDINARY_ENDINGS = ("s", "ing", "ed", "ly", "er", "ice", "ion", "ent", "ren", "men")


def read(text: str, line_by_line: bool = False) -> list[Cue]:
    text = _NUMBERED_LINE.sub(lambda line: _NEXT_ITEM.sub("\n", line[0]), without_markup(text))
    lines = _NEXT_COLUMN.sub("\n", _MARKDOWN.sub(r"\1\2", text)).split("\n")
    parts = list(_parts(lines))
    layout = _Layout([part.text for part in parts if part.text and not part.unspoken])
    cues: list[Cue] = []
    passage: list[Cue] = []
    waiting: list[Cue] = []  # what stands between two lines of text
    for part in [*parts, Cue(" ", starts_a_sentence=True)]:
        if part.unspoken or not part.text:
            waiting.append(part)
            continue
        is_parted = any(not each.text for each in waiting)
        is_new = line_by_line or part.starts_a_sentence or not passage
        if not is_new and layout.goes_on(passage[-1].text, part.text, is_parted):
            cues += filter(lambda each: each.text, waiting)
            passage.append(part)
            waiting = []
            continue
        if passage:
            cues.append(replace(passage[0], text=tidy("\n".join(each.text for each in passage))))
        cues += filter(lambda each: each.text, waiting)
        is_new = is_new or layout.has_ended(passage[-1].text, part.text)
        passage, waiting = [replace(part, starts_a_sentence=is_new)], []
    return cues


def each_line_apart(cues: list[Cue]) -> list[Cue]:
    return [replace(cue, starts_a_sentence=True) for cue in cues]


def _parts(lines: list[str]) -> Iterator[Cue]:
    """Each line, with any name or number that opens it apart. An empty cue stands for a blank line."""
    aside = furniture.find(lines)
    lines = ["" if _RULE.fullmatch(line) else line for line in map(str.strip, lines)]
    text = ["" if place in aside else line for place, line in enumerate(lines)]
    names, numbers = scripts.find_names(text), _item_numbers(text)
    opens = False
    for place, line in enumerate(lines):
        if place in aside:
            yield Cue(tidy(line), unspoken=aside[place])
            continue
        if length := names.get(place) or numbers.get(place):
            yield Cue(line[:length].strip("\t :-–—"), unspoken="speaker" if place in names else "number")
        elif bullet := _BULLET.match(line):
            length = bullet.end()
        words = line[length or 0 :]
        opens = opens or bool(length)
        yield Cue(words, starts_a_sentence=opens)
        opens = opens and not words


def _item_numbers(lines: list[str]) -> dict[int, int]:
    """The length of each list's number. One that is in no sequence may be the end of a wrapped sentence."""
    found = [(place, mark) for place, line in enumerate(lines) if (mark := _ITEM_NUMBER.match(line))]
    values = [int(mark["digits"]) if mark["digits"] else -ord(mark["letter"]) for _, mark in found]
    lengths = {}
    for n, (place, mark) in enumerate(found):
        is_in_sequence = any(abs(values[n] - other) == 1 for other in values[max(n - 5, 0) : n + 6])
        opens = (
            not place
            or not lines[place - 1]
            or place - 1 in lengths
            or _END_MARK.search(lines[place - 1][-40:])
        )
        if is_in_sequence or (opens and mark["bare"] is None and not mark["letter"]):
            lengths[place] = mark.end()
    return lengths


class _Layout:
    """Whether a text's lines were wrapped at a margin, or ended on purpose."""

    def __init__(self, lines: list[str]) -> None:
        wrapped = sorted(
            len(line)
            for line, following in pairwise(lines)
            if following[0].islower() and len(line) <= _WIDEST_WRAP
        )
        self._is_punctuated = any(_END_MARK.search(line[-40:]) for line in lines)
        self._margin = wrapped[len(wrapped) // 2] if wrapped and wrapped[-1] > 30 else None
        text = "\n".join(lines)
        self._names = {"I", *re.findall(r"(?<=[a-z,] )[A-Z][^\W\d_]+", text)}
        self._ordinary_words = {*re.findall(r"\b[a-z]+", text), *known.SENTENCE_OPENERS}

    def goes_on(self, line: str, following: str, is_parted: bool) -> bool:
        """Whether a line was only wrapped. Where it ends with a mark, that is for the sentences to judge."""
        if _END_MARK.search(line[-40:]):
            return False
        first = next(iter(_WORD.findall(following[:60])), "")
        if line[-1] in ",-" and following[0].islower():
            return True
        if line.rsplit(maxsplit=1)[-1] in known.UNFINISHED:
            return not is_parted or following[0].islower()
        is_full = self._margin is not None and len(line) + len(first) >= 0.8 * self._margin
        if not following.lstrip("\"'“‘(")[:1].isupper():
            return is_full or (self._is_punctuated and following[0].islower())
        if is_parted or not self._is_punctuated or len(line) > _WIDEST_WRAP or _is_title(line):
            return False
        if first.lower() in self._ordinary_words and first not in self._names:
            return False
        had_room = len(line) + len(first) < 0.9 * min(len(following), _WIDEST_WRAP)
        if is_full:
            return not had_room
        # With no margin to go by, a long line runs on into what seems to be a name.
        seems_a_name = first in self._names or not (had_room or first.endswith(_ORDINARY_ENDINGS))
        return (
            len(line) > _NARROWEST_WRAP
            and seems_a_name
            and first != "I"
            and (self._margin is None or first in self._names)
        )

    def has_ended(self, line: str, following: str) -> bool:
        """Of a line that was not wrapped: whether its sentence has surely ended too."""
        is_verse = following[0].islower() and not self._is_punctuated
        return not (_END_MARK.search(line[-40:]) or line[-1] in ",;" or is_verse)


def _is_title(line: str) -> bool:
    words = [word for word in _WORD.findall(line) if len(word) > 3]
    return len(words) > 1 and all(word[0].isupper() for word in words)
