"""The JSON of Whisper and other speech tools: a list of timed texts, under whichever names they chose.

pysubs2 reads OpenAI's own spelling alone, and drops its word times and its confidence.
"""

import json
import re
from typing import Any

from qgen_core.records import Cue
from qgen_core.sources.formats import prose, tables
from qgen_core.sources.formats.common import FETCH_AGAIN, Unreadable

_KEYS = {
    "text": ("text", "content", "transcript", "sentence", "word"),
    "start": ("start", "start_time", "starttime", "start_ms", "begin", "from", "offset"),
    "end": ("end", "end_time", "endtime", "end_ms", "to"),
    "duration": ("duration", "dur"),
    "speaker": ("speaker", "speaker_name", "speaker_label"),
}
_LISTS = ("segments", "utterances", "chunks", "transcription", "sentences")
_SIGNATURE = re.compile(rf'[\[\s]*\{{.*?"(?:{"|".join(_KEYS["text"])})"\s*:\s*"', re.S | re.I)
# Whisper's own threshold, for a segment's mean log-probability.
_UNSURE = -1.0
Segment = dict[str, Any]


def recognises(text: str) -> bool:
    return bool(_SIGNATURE.match(text))


def read(text: str) -> list[Cue]:
    try:
        document = _parsed(text)
        segments = [{key.lower(): value for key, value in each.items()} for each in _segments(document)]
        if not segments:
            return prose.read(next(document[key] for key in _KEYS["text"] if key in document))
        return tables.cues_of([_row(segment) for segment in segments])
    except (
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        RecursionError,
        StopIteration,
        OverflowError,
    ) as error:
        raise Unreadable(
            f"its JSON is cut short, or in a format that QGen does not know. {FETCH_AGAIN}"
        ) from error


def _parsed(text: str) -> Any:
    is_one_to_a_line = re.match(r"\{.*\}\s*\n\s*\{", text)
    return (
        [json.loads(line) for line in text.split("\n") if line.strip()]
        if is_one_to_a_line
        else json.loads(text)
    )


def _segments(value: Any) -> list[Segment]:
    """The first list of objects that have a text, however deep it lies."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=lambda key: key not in _LISTS)]
    elif not isinstance(value, list):
        return []
    elif value and all(
        isinstance(each, dict) and {*map(str.lower, each)} & {*_KEYS["text"]} for each in value
    ):
        return value
    return next(filter(None, map(_segments, value)), [])


def _row(segment: Segment) -> dict[str, str]:
    # transformers gives a pair, and whisper.cpp an object.
    match segment.get("timestamp", segment.get("timestamps")):
        case [start, end] | {"from": start, "to": end}:
            segment = segment | {"start": start, "end": end}
        case str(start) | int(start) | float(start):
            segment = {"start": start} | segment
    row = {}
    for role, keys in _KEYS.items():
        if (value := next((segment[key] for key in keys if key in segment), None)) is not None:
            row[role] = f"{value:.3f}" if isinstance(value, int | float) and role != "speaker" else str(value)
    starts = (f"{word['start']:.3f}" for word in segment.get("words") or () if "start" in word)
    is_unsure = (segment.get("avg_logprob") or 0) < _UNSURE
    row["unclear" if is_unsure else "text"] = row.pop("text", "")
    return row | {"word_starts": " ".join(starts)}
