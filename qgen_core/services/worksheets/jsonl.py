"""Training pairs as JSON Lines: one sentence a line."""

import io
import json
import math
from collections.abc import Callable, Iterable
from dataclasses import asdict

from pydantic import TypeAdapter, ValidationError

from qgen_core.errors import QGenError
from qgen_core.records import LEVELS, PURPOSES, Pair
from qgen_core.services.settings import one_of

EXAMPLE = '{"text": "She gave up.", "gaps": [[4, 11]]}'
MAX_CHARACTERS = 20_000
MOST_ATTEMPTS = 1_000_000

_PAIR = TypeAdapter(Pair)
_SPANS = "a list of [start, end] offsets, such as [[4, 11]]"
_RESULTS = "a list with one [right, attempts] for each gap, such as [[14, 25]]"
_EXPECTED = {
    "gaps": _SPANS,
    "rejected": _SPANS,
    "weight": "a number",
    "complete": "true or false",
    "results": _RESULTS,
}


def write_pairs(pairs: Iterable[Pair]) -> bytes:
    fields = (asdict(pair) | {"results": pair.results or None} for pair in pairs)
    lines = ({key: value for key, value in each.items() if value is not None} for each in fields)
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def read_pairs(text: str, name: str, check: Callable[[Pair], None] = lambda pair: None) -> list[Pair]:
    """One pair for each line that is not blank. `check` may refuse a pair for a further reason."""
    pairs = []
    # Not splitlines(), which also cuts at characters that JSON allows inside a string.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        # Files that were joined together can have a byte-order mark on any line.
        if line := line.strip().strip("\ufeff\x1a"):
            try:
                pairs.append(_pair(line))
                check(pairs[-1])
            except QGenError as error:
                raise QGenError(f"{name}, line {number}: {error}") from error
    return pairs


def check_pair(pair: Pair) -> None:
    if len(pair.text) > MAX_CHARACTERS:
        raise QGenError(f"the text has {len(pair.text):,} characters. Put one sentence on each line.")
    if not math.isfinite(pair.weight) or pair.weight < 0:
        raise QGenError(f'"weight" must be a number from 0 up, not {pair.weight:g}.')
    if pair.results and len(pair.results) != len(pair.gaps):
        raise QGenError(
            f'"results" has {len(pair.results)} and "gaps" has {len(pair.gaps)}. It must be {_RESULTS}.'
        )
    for right, attempts in pair.results:
        if not 0 <= right <= attempts <= MOST_ATTEMPTS:
            raise QGenError(
                f'{_shown([right, attempts])} in "results" must be [right, attempts], with right from '
                f"0 to attempts, and attempts up to {MOST_ATTEMPTS:,}."
            )
    for start, end in pair.gaps + pair.rejected:
        if not 0 <= start < end <= len(pair.text) or pair.text[start:end].isspace():
            raise QGenError(
                f"[{start}, {end}] marks no words in {_shown(pair.text)}, which has "
                f"{len(pair.text)} characters. Offsets count characters from 0, and the end is not included."
            )


def _pair(line: str) -> Pair:
    fields = _fields(line)
    if "text" not in fields:
        raise QGenError(f'there is no "text" in {_shown(fields)}. A line looks like {EXAMPLE}')
    for key, choices in (("purpose", PURPOSES), ("level", LEVELS)):
        fields[key] = one_of(choices, fields[key], key) if fields.get(key) else None
    try:
        pair = _PAIR.validate_python(fields)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        raise QGenError(
            f'"{key}" must be {_EXPECTED.get(key, "text")}, not {_shown(fields[key])}.'
        ) from error
    check_pair(pair)
    return pair


def _fields(line: str) -> dict[str, object]:
    try:
        value = json.loads(line, strict=False)
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeError as error:
        raise QGenError(f"{_shown(line)} has half of a character (a lone surrogate). Remove it.") from error
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise QGenError(
            f"“{line[:60]}” is not a JSON object. Put one whole object on each line, like {EXAMPLE}"
        )
    return {key.strip().lower(): field for key, field in value.items() if field is not None}


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:80]}…"
