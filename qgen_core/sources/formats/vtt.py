"""VTT, SRT and SBV, which differ only in how they write times.

webvtt-py follows the standard, and so skips without a word what people and converters really write: commas,
missing milliseconds, a blank line too many or too few. The text is made standard first.
"""

import re

import webvtt
from webvtt.models import Timestamp

from qgen_core.records import Cue
from qgen_core.sources.formats import markup
from qgen_core.sources.formats.common import CLOCK, Unreadable, in_order, seconds
from qgen_core.sources.repeats import without_highlights

# Word processors turn the arrow's hyphens into a dash.
_ARROW = r"(?:[-–—] ?){1,3}(?:>|&gt;)|→"
_SBV_COMMA = r",(?=\s?\d+:\d+:\d+\.\d)"
_TIMING = re.compile(
    rf"(?:\d+\s+)?(-?{CLOCK})\s*(?:{_ARROW}|{_SBV_COMMA})\s*(-?(?>{CLOCK}))"
    r"(?![\d:]|(?<!\d{3})\w|[a-z.,]\w*[\d,.]\d)(.*)"
)
_BROKEN_TIMING = re.compile(rf"\S{{0,9}}\d:\S{{1,20}} ?(?:{_ARROW})|\S{{0,20}} ?(?:{_ARROW}) ?\d+:\d\S*$")
_SRT_LIKE = re.compile(r"\d\d:\S{5,12} --> \d\d:\S+$")
_SETTINGS = re.compile(r"(?:align|line|position|region|size|vertical|[XY][12]):\S*")
_NOT_SPEECH = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$|WEBVTT")


def recognises(text: str) -> bool:
    return text[:6].upper() == "WEBVTT" or any(
        _TIMING.match(line.strip()) or _SRT_LIKE.match(line) for line in text.split("\n", 50)[:50]
    )


def read(text: str) -> list[Cue]:
    voices = markup.Voices()
    standard, strays = _standard(text)
    marked_up = []
    for caption in webvtt.from_string(standard).captions:
        start, end = (time.in_milliseconds() / 1000 for time in (caption.start_time, caption.end_time))
        marked_up.append((caption.raw_text, markup.cue(voices.mark_tags(caption.raw_text), start, end)))
    return in_order([*without_highlights(marked_up), *strays])


def _standard(text: str) -> tuple[str, list[Cue]]:
    """Standard WebVTT, in which every spoken line belongs to the timing above it, and the stray numbers."""
    lines = [line.strip() for line in text.split("\n")]
    is_vtt = lines[0].upper().startswith("WEBVTT")
    timings = {number: timing for number, line in enumerate(lines) if (timing := _TIMING.match(line))}
    identifiers = _identifiers(lines, list(timings), is_vtt)
    standard = ["WEBVTT"]
    strays = []
    is_speech, moment = False, 0.0
    for number, line in enumerate(lines):
        if timing := timings.get(number):
            start, end = (
                Timestamp.from_seconds(0 if t[0] == "-" else seconds(t)) for t in timing.groups()[:2]
            )
            standard += ["", f"{start} --> {end}", *_words_after_timing(timing[3], is_vtt)]
            is_speech, moment = True, end.in_milliseconds() / 1000
        elif is_vtt and _NOT_SPEECH.match(line) and not lines[number - 1]:
            is_speech = False
        elif _BROKEN_TIMING.match(line):
            if not any(lines[number + 1 : number + 2]):  # no words hang on it
                continue
            raise Unreadable(
                f"line {number + 1} has a broken time, “{line[:60]}”. "
                "Write it like 00:01:02,500 --> 00:01:05,000."
            )
        elif is_speech and line and number not in identifiers:
            is_set_apart = not lines[number - 1] and "-->" not in standard[-1]
            if line.isdecimal() and (is_set_apart or line == lines[number - len(lines) + 1]) and identifiers:
                strays.append(Cue(line, moment, unspoken="number"))  # of a cue that was deleted
            else:
                standard.append(line.replace("-->", "--&gt;"))
    return "\n".join(standard), strays


def _identifiers(lines: list[str], timings: list[int], is_vtt: bool) -> set[int]:
    """The lines that name or number a cue. Where cues are not numbered, a line of digits is speech."""
    above = []
    for timing in timings:
        line = timing - 1
        while line > 0 and not lines[line]:
            line -= 1
        above.append(line)
    is_numbered = sum(line >= 0 and lines[line].isdecimal() for line in above) > len(timings) / 2
    return {
        line
        for line, timing in zip(above, timings, strict=True)
        if (is_numbered and lines[line].isdecimal())
        or (line == timing - 1 and not lines[line - 1] and (is_vtt or lines[line].rstrip(".").isdecimal()))
    }


def _words_after_timing(rest: str, is_vtt: bool) -> list[str]:
    """Pasting can put a cue's text on its timing's line, where VTT has only settings."""
    words = "" if is_vtt else _SETTINGS.sub("", rest).strip(" \t,")
    return [words.replace("-->", "--&gt;")] if words else []
