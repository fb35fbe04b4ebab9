"""Finds the captions that translate or repeat a sign on the screen, while a sentence goes on around them."""

from dataclasses import replace

from qgen_core.records import Cue

_MOST_WORDS = 8
# With less than this between the halves of a sentence, nothing else can have been said.
_NO_TIME_TO_SPEAK = 0.6


def with_signs_marked(cues: list[Cue]) -> list[Cue]:
    spoken = [place for place, cue in enumerate(cues) if not cue.unspoken]
    signs = {
        place
        for before, place, after in zip(spoken, spoken[1:], spoken[2:], strict=False)
        if _is_sign(cues[before], cues[place], cues[after])
    }
    return [replace(cue, unspoken="sign") if place in signs else cue for place, cue in enumerate(cues)]


def _is_sign(before: Cue, cue: Cue, after: Cue) -> bool:
    if before.end is None or after.start is None or cue.start is None or cue.end is None or cue.word_times:
        return False
    goes_on = (before.text[-1].isalnum() or before.text[-1] == ",") and after.text[0].islower()
    is_shown_meanwhile = -0.1 <= after.start - before.end < min(_NO_TIME_TO_SPEAK, cue.end - cue.start - 0.3)
    return (
        goes_on and is_shown_meanwhile and not cue.text[0].islower() and len(cue.text.split()) <= _MOST_WORDS
    )
