"""Turns cues into one run of spoken words, each with its time and what came before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from qgen_core.captions.cleaning import HOLE, TURN
from qgen_core.records import Cue

_WORD = re.compile(r"\S+")
_FASTEST_CHARACTERS_A_SECOND = 25
_LONGEST_WORD_SECONDS = 1.5
_LOOSE_MARK = re.compile(r"[.,;:?!…]+")


class Break(IntEnum):
    """What stands between a word and the one before."""

    SPACE = 0
    LINE = 1
    CUE = 2
    TURN = 3


class Timing(NamedTuple):
    """A word is said between `earliest` and `latest`. Its `start` is a guess unless `measured`."""

    start: float
    earliest: float
    latest: float
    measured: bool


@dataclass(frozen=True, slots=True)
class TimedWord:
    """`offset` is its place in the spoken cues' text, where they are a blank line apart."""

    text: str
    opens: Break
    timing: Timing | None
    follows_a_hole: bool = False
    offset: int = 0


def silence(before: TimedWord, word: TimedWord) -> float:
    """The seconds for which nothing can have been said between two words."""
    return max(word.timing.earliest - before.timing.latest, 0) if before.timing and word.timing else 0


def spoken_words(lines: Sequence[Cue], cleaned: str) -> list[TimedWord]:
    """`cleaned` is the spoken cues' text after `speech_only`."""
    words: list[TimedWord] = []
    offset, last_end = 0, 0
    pending = TURN  # what the cues themselves put before the next word
    for cue in lines:
        pending += HOLE * (cue.unspoken == "unclear") + TURN * (cue.starts_a_sentence and not cue.unspoken)
        if cue.unspoken:
            continue
        for match, timing in _timed(cue, cleaned[offset : offset + len(cue.text)]):
            space = pending + cleaned[last_end : offset + match.start()]
            opens = _break_in(space, opens_a_cue=last_end < offset)
            _append(words, TimedWord(match[0], opens, timing, HOLE in space, offset + match.start()))
            last_end, pending = offset + match.end(), ""
        offset += len(cue.text) + 2
    return words


def _break_in(space: str, opens_a_cue: bool) -> Break:
    if TURN in space:
        return Break.TURN
    return Break.CUE if opens_a_cue else Break.LINE if "\n" in space else Break.SPACE


def _append(words: list[TimedWord], word: TimedWord) -> None:
    """Adds a word, or joins it to the last: a mark that a label left behind, or the rest of "well-/known"."""
    last = words[-1].text if words and word.opens < Break.TURN else ""
    is_split = word.opens and last[-1:] == "-" and last[-2:-1].isalpha() and word.text[0].islower()
    if last and (
        (_LOOSE_MARK.fullmatch(word.text) and word.opens == Break.SPACE and last[-1].isalnum())
        or (is_split and word.opens == Break.LINE and word.text not in ("and", "or"))
    ):
        holed = words[-1].follows_a_hole or word.follows_a_hole
        words[-1] = replace(words[-1], text=last + word.text, follows_a_hole=holed)
    elif word.text not in (".", ",", ":", ";") or (last and last[-1] not in ".,:;?!"):
        words.append(word)


def _timed(cue: Cue, text: str) -> Iterator[tuple[re.Match[str], Timing | None]]:
    matches = list(_WORD.finditer(text))
    if cue.start is None or cue.end is None:
        yield from ((match, None) for match in matches)
    elif cue.word_times:
        yield from zip(matches, _measured(cue, cue.end, matches), strict=True)
    else:
        yield from zip(matches, _estimated(cue.start, cue.end, [len(m[0]) + 1 for m in matches]), strict=True)


def _measured(cue: Cue, end: float, matches: list[re.Match[str]]) -> Iterator[Timing]:
    ends = [match.end() for match in _WORD.finditer(cue.text)]
    times = [*cue.word_times, max(end, cue.word_times[-1] + 0.3)]
    index = 0
    for match in matches:
        while ends[index] <= match.start():
            index += 1
        start = times[index]
        yield Timing(start, start, min(max(times[index + 1], start), start + _LONGEST_WORD_SECONDS), True)


def _estimated(start: float, end: float, lengths: list[int]) -> Iterator[Timing]:
    """Spreads words over their cue. The bounds allow for the words on either side being said at top speed."""
    total, before = sum(lengths), 0
    pace = (end - start) / max(total, 1)
    fastest = min(0.75 * pace, 1 / _FASTEST_CHARACTERS_A_SECOND)
    for length in lengths:
        after = total - before - length
        yield Timing(start + before * pace, start + before * fastest, end - after * fastest, False)
        before += length
