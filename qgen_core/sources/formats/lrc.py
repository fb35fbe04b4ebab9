"""LRC lyrics, which no subtitle library reads. A chorus is written once, with all its times."""

import re
from dataclasses import replace

from qgen_core.records import Cue
from qgen_core.sources.formats import markup
from qgen_core.sources.formats.common import in_order, seconds

_TIME = re.compile(r"\[(\d{1,3}:\d\d(?:\.\d{1,3})?)\]")
_LINE = re.compile(rf"(?P<times>(?:{_TIME.pattern} ?){{1,30}})(?P<text>.*)")
# With whole seconds and one time to a line, it could as well be a pasted transcript.
_SURE_SIGN = re.compile(r"^\[(?:\d+:\d\d(?:\.\d+\]|\]\[\d)|(?:ar|ti|al):)", re.M)
_TAG = re.compile(r"\[([a-z#]+): *(.*)\]")


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    known = sum(bool(_LINE.match(line) or _TAG.fullmatch(line)) for line in lines)
    return known > 0.7 * len(lines) and bool(_SURE_SIGN.search(text))


def read(text: str) -> list[Cue]:
    offset = re.search(r"^\[offset: *([+-]?\d{1,6})\]", text, re.M)
    early = int(offset[1]) / 1000 if offset else 0
    cues: list[Cue] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if sung := _LINE.match(line):
            starts = [seconds(time) for time in _TIME.findall(sung["times"])]
            first = markup.cue(sung["text"], starts[0], starts[0])
            cues += [_moved(first, start - starts[0] - early) for start in starts]
        elif not (tag := _TAG.fullmatch(line)):
            cues.append(Cue(line, cues[-1].start if cues else 0, unspoken=None if cues else "heading"))
        elif tag[1] in ("ar", "ti", "al", "au", "by"):
            cues.append(Cue(tag[2], 0, unspoken="credit"))
    is_verse = sum(cue.text.endswith((".", "?", "!")) for cue in cues) < len(cues) / 4
    return in_order(replace(cue, starts_a_sentence=is_verse and cue.text[:1].isupper()) for cue in cues)


def _moved(cue: Cue, by: float) -> Cue:
    start, *word_times = (round(max(time + by, 0), 3) for time in (cue.start or 0, *cue.word_times))
    return Cue(cue.text, start, None, tuple(word_times))
