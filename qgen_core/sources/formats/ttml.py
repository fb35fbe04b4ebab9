"""TTML and DFXP. pysubs2 knows neither ticks, frames, `dur` nor nested divisions, which broadcasters use."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from qgen_core.records import Cue
from qgen_core.sources.formats.common import (
    FETCH_AGAIN,
    XML_PROLOGUE,
    Unreadable,
    in_order,
    parse_xml,
    seconds,
    timed_cue,
)
from qgen_core.sources.formats.markup import without_markup

SIGNATURE = re.compile(XML_PROLOGUE + r"<(?:\w+:)?tt[\s>]", re.S)
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t|)")
_FRAMES = re.compile(r"(\d+:\d+:\d+):(\d+)(?:\.\d+)?")
Units = dict[str, float]


def read(text: str) -> list[Cue]:
    root = parse_xml(text)
    try:
        units = _units(root)
        return in_order(cue for body in root.iter("body") for cue in _cues(body, 0, 0, units))
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Unreadable(f"its timing is damaged. {FETCH_AGAIN}") from error


def _units(root: Element) -> Units:
    """The seconds in each unit of time."""
    numerator, denominator = map(int, root.get("frameRateMultiplier", "1 1").split())
    frame = denominator / numerator / float(root.get("frameRate", 30))
    tick = frame if root.get("frameRate") else 1
    if "tickRate" in root.attrib:
        tick = 1 / int(root.attrib["tickRate"])
    return {"h": 3600, "m": 60, "s": 1, "": 1, "ms": 0.001, "f": frame, "t": tick}


def _time(expression: str, units: Units) -> float:
    expression = expression.strip()
    if offset := _OFFSET.fullmatch(expression):
        return round(float(offset[1]) * units[offset[2]], 3)
    if frames := _FRAMES.fullmatch(expression):
        return round(seconds(frames[1]) + int(frames[2]) * units["f"], 3)
    return seconds(expression)


def _interval(element: Element, outer_start: float, outer_end: float, units: Units) -> tuple[float, float]:
    """An element's times count from its parent's start."""
    start = outer_start + _time(element.get("begin", "0s"), units)
    if "end" in element.attrib:
        end = outer_start + _time(element.attrib["end"], units)
        if outer_end and end > outer_end + 0.001:  # many writers count from the video's start instead
            return start - outer_start, end - outer_start
        return start, end
    return start, start + _time(element.attrib["dur"], units) if "dur" in element.attrib else outer_end


def _cues(element: Element, outer_start: float, outer_end: float, units: Units) -> Iterator[Cue]:
    start, end = _interval(element, outer_start, outer_end, units)
    if element.tag == "p":
        pieces = list(_pieces(element, start, end, units))
        # A paragraph may leave its timing to its spans.
        start = min((moment for moment, piece in pieces if piece.strip()), default=start)
        end = end or max((_interval(span, 0, 0, units)[1] for span in element), default=0)
        yield timed_cue(pieces, start, end)
    elif element.tag in ("body", "div"):
        for child in element:
            yield from _cues(child, start, end, units)


def _pieces(element: Element, start: float, end: float, units: Units) -> Iterator[tuple[float, str]]:
    yield start, _flowed(element.text)
    moment = start
    for child in element:
        if child.tag == "br":
            yield moment, "\n"
        elif child.tag == "span":
            moment, span_end = _interval(child, start, end, units)
            yield from _pieces(child, moment, span_end, units)
        yield moment, _flowed(child.tail)


def _flowed(text: str | None) -> str:
    return without_markup(re.sub(r"\s+", " ", text or ""))
