"""What the readers share: clock times, safe XML and the making of cues."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from qgen_core.records import Cue

# [hours:]minutes:seconds[.fraction], with whichever mark the fraction was typed.
CLOCK = r"\d{1,4}:\d{1,2}(?::\d{1,2})?(?:[.,:;]\d{1,7})?"
# The declaration, comments and document type that may come before an XML file's root.
XML_PROLOGUE = r"(?>\s*<\?.*?\?>|\s*<!--.*?-->|\s*<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+\s*"
FETCH_AGAIN = "Download it again, or paste the transcript."
_SLOWEST_CHARACTERS_A_SECOND = 7


class Unreadable(Exception):
    """The message follows “NAME cannot be read:”."""


def seconds(clock: str) -> float:
    parts = re.fullmatch(r"(?:(\d+):)?(\d+):(\d+)(?:\D(\d+))?", clock)
    if parts is None:
        raise Unreadable(f"“{clock}” is not a time. Correct it, or paste the transcript.")
    hours, minutes, whole, fraction = parts.groups("0")
    # Tools that round carelessly write 3,1000 for 4,000.
    second = int(whole) + 1 if fraction == "1000" and "," in clock else float(f"{whole}.{fraction}")
    return int(hours) * 3600 + int(minutes) * 60 + second


def parse_xml(text: str) -> Element:
    """The root of an XML text, with namespaces taken off every name."""
    try:
        root: Element = ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise Unreadable("it declares XML entities, which are not safe to expand. Save it as SRT.") from error
    except ParseError as error:
        raise Unreadable(f"its XML is damaged at line {error.position[0]}. {FETCH_AGAIN}") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def timed_cue(pieces: list[tuple[float, str]], start: float, end: float) -> Cue:
    """A cue from stretches of its text and their starts. Several stretches give it word times."""
    text = "".join(piece for _, piece in pieces)
    times: list[float] = []
    inside_word = False
    for (moment, piece), (following, _) in pairwise([*pieces, (end, "")]):
        if not piece:
            continue
        # A karaoke syllable goes on with the word before it.
        count = len(piece.split()) - (inside_word and not piece[0].isspace())
        times += [round(moment + max(following - moment, 0) * n / count, 3) for n in range(count)]
        inside_word = not piece[-1].isspace()
    is_word_timed = len({moment for moment, piece in pieces if piece.strip()}) > 1
    return Cue(tidy(text), start, end, tuple(times) if is_word_timed else ())


def tidy(text: str) -> str:
    """Single spaces, and no empty lines."""
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))


def in_order(cues: Iterable[Cue]) -> list[Cue]:
    """The cues by their starts. One with no end lasts until the next, or as long as it takes to say."""
    ordered = sorted(cues, key=lambda cue: cue.start or 0)
    starts = sorted({cue.start or 0 for cue in ordered})
    next_starts = dict(pairwise(starts))
    return [_with_end(cue, next_starts.get(cue.start or 0)) for cue in ordered]


def _with_end(cue: Cue, next_start: float | None) -> Cue:
    start = cue.start or 0
    if cue.end is not None and cue.end > start:
        return cue
    end = start + 2 + len(cue.text) / _SLOWEST_CHARACTERS_A_SECOND
    return replace(cue, end=round(min(end, next_start) if next_start else end, 3))
