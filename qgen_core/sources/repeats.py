"""Removes what captions show again, and keeps what the speaker says again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from qgen_core.records import Cue

_HIGHLIGHT = re.compile(r"<(?:u|b|c\.|font|span|mark)|\{\\(?:u1|b1|\d?c&)", re.I)
_MOST_ROLLING_LINES = 4
_UNSAYABLE_CHARACTERS_A_SECOND = 40


def without_repeats(cues: list[Cue]) -> list[Cue]:
    if all(cue.start is None for cue in cues):
        return cues
    kept = _said_once([cue for cue in cues if not cue.unspoken])
    aside = [cue for cue in cues if cue.unspoken]
    return sorted(aside + kept, key=lambda cue: (cue.start or 0, cue.unspoken == "translation"))


def without_highlights(marked_up: Iterable[tuple[str, Cue]]) -> Iterator[Cue]:
    """One cue for each run that shows the same words with one after another highlighted."""
    held, last_markup = None, ""
    for markup, cue in marked_up:
        is_lit = markup != last_markup and _HIGHLIGHT.search(markup + last_markup)
        if held and is_lit and cue.text == held.text and abs((cue.start or 0) - (held.end or 0)) < 0.15:
            held = replace(held, end=cue.end)
        else:
            yield from filter(None, [held])
            held = cue
        last_markup = markup
    yield from filter(None, [held])


def _said_once(cues: list[Cue]) -> list[Cue]:
    carried = [0, *(_carried_words(before, cue) for before, cue in pairwise(cues))][: len(cues)]
    rolling = _is_rolling(cues, carried)
    kept: list[Cue] = []
    for position, (cue, count) in enumerate(zip(cues, carried, strict=True)):
        if rolling and count < len(cue.text.split()):
            kept.append(_without_first_words(cue, count))
        elif position and (rolling or _is_redrawn(cues[position - 1], cue)):
            kept[-1] = replace(kept[-1], end=max(kept[-1].end or 0, cue.end or 0))
        else:
            kept.append(cue)
    return kept


def _is_rolling(cues: list[Cue], carried: list[int]) -> bool:
    """Whether it is this file's habit to open a cue with the end of the one before."""
    rolled = [cue for cue, count in zip(cues, carried, strict=True) if 0 < count < len(cue.text.split())]
    return len(rolled) >= len(cues) / 4 and (len(rolled) > 1 or any(cue.word_times for cue in rolled))


def _carried_words(before: Cue, cue: Cue) -> int:
    """How many of a cue's opening words are the last lines of the cue before."""
    if cue.start is None or before.end is None:
        return 0
    words, lines = cue.text.split(), before.text.split("\n")[-_MOST_ROLLING_LINES:]
    if cue.start - before.end > 0.5 and "\n" not in cue.text:
        return 0  # a drill: "I like", a silence, then "I like apples"
    # Words with times of their own are being said now.
    has_news = bool(cue.word_times) or "\n" in cue.text
    for first in range(len(lines)):
        ending = " ".join(lines[first:]).split()
        if words[: len(ending)] == ending and not (has_news and len(ending) == len(words)):
            return len(ending)
    return 0


def _without_first_words(cue: Cue, count: int) -> Cue:
    times = cue.word_times[count:]
    if times and cue.start is not None and count:
        # The cue's start belongs to its first new word, which has no time of its own.
        times = (cue.start, *times[1:])
    return replace(cue, text=cue.text.split(maxsplit=count)[count], word_times=times)


def _is_redrawn(before: Cue, cue: Cue) -> bool:
    """Whether a cue is the one before on another layer, or with another word highlighted."""
    if cue.text != before.text or cue.start is None or cue.end is None or before.end is None:
        return False
    too_brief = len(cue.text) > _UNSAYABLE_CHARACTERS_A_SECOND * (cue.end - cue.start)
    return cue.start == before.start or (too_brief and cue.start <= before.end + 0.1)
