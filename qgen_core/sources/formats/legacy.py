"""SAMI, MicroDVD, MPL2 and TMP, which pysubs2 reads."""

import re

import pysubs2

from qgen_core.records import Cue
from qgen_core.sources.formats.common import FETCH_AGAIN, XML_PROLOGUE, Unreadable, in_order, tidy

_SIGNATURES = {
    "sami": re.compile(XML_PROLOGUE + r"<sami[\s>]", re.I | re.S),
    "microdvd": re.compile(r"(?:\{DEFAULT\}.*\n)?\{ *\d+ *\} *\{ *\d* *\}"),
    "mpl2": re.compile(r"\[\d+\]\[\d+\]"),
    "tmp": re.compile(r"\d{1,2}:\d\d:\d\d:[^\d\s]"),
}
_STATED_FRAME_RATE = re.compile(r"\{[01]\}\{[01]\} *([1-9]\d(?:[.,]\d+)?) *\n")
_USUAL_FRAME_RATE = 23.976


def format_of(text: str) -> str:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(text)), "")


def read(text: str) -> list[Cue]:
    kind, frame_rate = format_of(text), _USUAL_FRAME_RATE
    if stated := _STATED_FRAME_RATE.match(text):
        text, frame_rate = text[stated.end() :], float(stated[1].replace(",", "."))
    if kind == "sami":  # pysubs2 would run the languages' paragraphs together, and drop an unclosed last one
        text = re.sub(r"(?=<p[\s>])", "<br>", text, flags=re.I) + "</sami>"
    try:
        events = pysubs2.SSAFile.from_string(re.sub(r"(?<=\d\})\{\}", "{0}", text), kind, fps=frame_rate)
    except (ValueError, KeyError, OverflowError) as error:
        raise Unreadable(f"one of its times is damaged. {FETCH_AGAIN}") from error
    # SAMI and TMP have no ends, and pysubs2's guess at them is shorter than slow speech.
    return in_order(
        Cue(
            tidy(event.plaintext),
            max(event.start, 0) / 1000,
            None if kind in ("sami", "tmp") else event.end / 1000,
        )
        for event in events
    )


def notes(text: str) -> tuple[str, ...]:
    if format_of(text) != "microdvd" or _STATED_FRAME_RATE.match(text):
        return ()
    return (
        f"These subtitles count frames and do not say how many make a second. QGen took {_USUAL_FRAME_RATE}, "
        "so clips may drift from their sentences.",
    )
