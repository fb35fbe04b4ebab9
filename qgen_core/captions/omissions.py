"""Keeps all that was left out of a transcript, with its place, so that the teacher can put it back."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from qgen_core.captions.cleaning import Removal
from qgen_core.captions.timed_words import TimedWord
from qgen_core.records import Cue, Omission, Unspoken
from qgen_core.wording import counted

CONTEXT_WORDS = 3
KIND_NAMES: dict[Unspoken, str] = {
    "speaker": "speakers’ names",
    "sound": "sounds",
    "unclear": "unclear speech",
    "translation": "a translation",
    "sign": "signs on the screen",
    "repeat": "repeated words",
    "heading": "headings",
    "credit": "credits and links",
    "number": "numbers and footnote marks",
    "noise": "strings of symbols",
}


def summary(left_out: Sequence[Omission]) -> str:
    """Such as "14 lines: speakers' names, sounds, a translation"."""
    kinds = Counter(omission.kind for omission in left_out).most_common()
    return f"{counted(len(left_out), 'line')}: {', '.join(KIND_NAMES[kind] for kind, _ in kinds)}"


def omissions(lines: Sequence[Cue], removed: list[Removal], words: list[TimedWord]) -> tuple[Omission, ...]:
    """`words` are those of the finished sentences."""
    offsets = [word.offset for word in words]
    found = sorted([*_whole_cues(lines), *_within_cues(lines, removed, offsets)], key=lambda each: each.place)
    placed = []
    for number, omission in enumerate(found, 1):
        place = bisect_left(offsets, omission.place)
        before, after = words[max(place - CONTEXT_WORDS, 0) : place], words[place : place + CONTEXT_WORDS]
        placed.append(
            replace(
                omission,
                id=f"o{number}",
                text=" ".join(omission.text.split()),
                place=place,
                before=" ".join(word.text for word in before),
                after=" ".join(word.text for word in after),
            )
        )
    return tuple(placed)


def _whole_cues(lines: Sequence[Cue]) -> Iterator[Omission]:
    """Until they are placed among the words, omissions count characters."""
    offset = 0
    for cue, following in zip(lines, [*lines[1:], Cue("")], strict=True):
        if not cue.unspoken:
            offset += len(cue.text) + 2
            continue
        omission = Omission("", cue.unspoken, cue.text, offset, start=cue.start, end=cue.end)
        is_a_label = cue.unspoken == "speaker" or (cue.unspoken == "number" and following.starts_a_sentence)
        yield replace(omission, joins="after") if is_a_label else omission


def _within_cues(lines: Sequence[Cue], removed: list[Removal], offsets: list[int]) -> Iterator[Omission]:
    cues = [cue for cue in lines if not cue.unspoken]
    text = "\n\n".join(cue.text for cue in cues)
    starts = list(accumulate((len(cue.text) + 2 for cue in cues), initial=0))
    reached = 0
    for start, end, kind in sorted(removed, key=lambda removal: (removal.start, -removal.end)):
        if end <= reached:  # a label inside a loop
            continue
        reached = end
        first, last = bisect_right(starts, start) - 1, bisect_left(starts, end) - 1
        omission = Omission("", kind, text[start:end], start, start=cues[first].start, end=cues[last].end)
        place = bisect_left(offsets, start)
        has_words_before = place > 0 and offsets[place - 1] >= starts[first]
        has_words_after = place < len(offsets) and offsets[place] < starts[last + 1]
        if kind == "speaker" or (has_words_after and kind not in ("number", "repeat", "credit")):
            yield replace(omission, joins="after")
        else:
            yield replace(omission, joins="before") if has_words_before and kind != "credit" else omission
