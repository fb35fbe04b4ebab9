"""YouTube's own formats: json3, and timed-text XML in its three versions."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element

from qgen_core.records import Cue
from qgen_core.sources.formats.common import (
    FETCH_AGAIN,
    XML_PROLOGUE,
    Unreadable,
    in_order,
    parse_xml,
    timed_cue,
)
from qgen_core.sources.formats.markup import without_markup

XML_SIGNATURE = re.compile(XML_PROLOGUE + r"<(?:transcript|timedtext)[\s>/]", re.S)


def is_json3(text: str) -> bool:
    return text.startswith("{") and ('"wireMagic"' in text or '"tStartMs"' in text)


def read_json3(text: str) -> list[Cue]:
    try:
        return in_order(_event_cue(event) for event in json.loads(text).get("events", ()))
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Unreadable(f"its JSON is damaged or cut short. {FETCH_AGAIN}") from error


def read_xml(text: str) -> list[Cue]:
    root = parse_xml(text)
    try:
        return in_order(_element_cue(element) for element in root.iter() if element.tag in ("text", "p"))
    except (ValueError, OverflowError) as error:
        raise Unreadable(f"its timing is damaged. {FETCH_AGAIN}") from error


def _event_cue(event: dict[str, Any]) -> Cue:
    segments = [
        (int(segment.get("tOffsetMs", 0)), segment.get("utf8", "")) for segment in event.get("segs", ())
    ]
    return _cue(segments, int(event.get("tStartMs", 0)), int(event.get("dDurationMs", 0)))


def _element_cue(element: Element) -> Cue:
    segments = [(0, element.text or "")]
    for child in element:
        text = "\n" if child.tag == "br" else "".join(child.itertext())
        segments.append((int(child.get("t", segments[-1][0])), text + (child.tail or "")))
    if "start" in element.attrib:  # the first version counts in seconds
        start, duration = (round(float(element.get(name, 0)) * 1000) for name in ("start", "dur"))
        return _cue(segments, start, duration)
    return _cue(segments, int(element.get("t", 0)), int(element.get("d", 0)))


def _cue(segments: list[tuple[int, str]], start_ms: int, duration_ms: int) -> Cue:
    pieces = [((start_ms + offset) / 1000, without_markup(text)) for offset, text in segments]
    return timed_cue(pieces, start_ms / 1000, (start_ms + duration_ms) / 1000)
