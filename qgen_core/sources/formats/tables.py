"""Transcripts with a row for each caption: CSV, Whisper's TSV, a spreadsheet, a table in Word."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from qgen_core.records import Cue, Unspoken
from qgen_core.sources.formats import markup
from qgen_core.sources.formats.common import CLOCK, Unreadable, in_order, seconds, tidy

Row = list[str]
# What a column is for, by its heading. A text's better names come first.
_TEXT_HEADINGS = "english en text subtitles? transcript(?:ion)? captions? sentences? utterance dialog(?:ue)? "
_TEXTS = [re.compile(name) for name in f"{_TEXT_HEADINGS} content speech original words? lines?".split()]
_HEADINGS = {
    "start": re.compile(
        r"(?:start|begin|from|in|onset|offset|time ?(?:stamp|code)?s?)(?: ?(?:time|ms|s|sec\w*|in))*"
    ),
    "end": re.compile(r"(?:end|stop|to|out|time ?code out)(?: ?(?:time|ms|s|sec\w*))*"),
    "duration": re.compile(r"dur(?:ation)?(?: ?(?:ms|s|sec\w*))?"),
    "speaker": re.compile(r"(?:speaker|name|character|who|person|role|voice)(?: ?(?:name|id|label))?"),
    "translation": re.compile(r".*translation.*|german|french|spanish|italian|russian|chinese|japanese|l1"),
    "number": re.compile(r"id|index|no|number|row"),
}
_AMOUNT = re.compile(r"(\d{1,9}(?:[.,]\d+)?) ?(ms|s|sec)?")
_TIME = re.compile(rf"\[?({CLOCK})\]?(?: ?(?:-->|[-–]) ?({CLOCK})\]?)?")
_ASIDES: tuple[Unspoken, ...] = ("translation", "unclear")
_MOST_TITLE_LINES = 10
_DELIMITERS = "\t;,|"


class _Table(NamedTuple):
    """`titles` counts the rows above it, and `columns` gives each role's place."""

    delimiter: str
    titles: int
    has_headings: bool
    columns: dict[str, int]


def has_headings(text: str) -> bool:
    return _headed(text) is not None


def has_times(text: str) -> bool:
    return _unheaded(text) is not None


def read(text: str) -> list[Cue]:
    table = _headed(text) or _unheaded(text)
    assert table, "only a table is read"
    delimiter, titles, is_headed, columns = table
    rows = list(_rows(text, delimiter))
    heading = rows[titles] if is_headed else []
    width = max(len(heading), max(columns.values()) + 1)
    if columns["text"] == width - 1:  # commas in the last column are often left unquoted
        rows = [[*row[: width - 1], f"{delimiter} ".join(filter(None, row[width - 1 :]))] for row in rows]
    named = [
        {role: row[place] for role, place in columns.items() if place < len(row)}
        for row in rows[titles:]
        if row != heading
    ]
    above = [Cue(tidy(" ".join(row)), unspoken="heading") for row in rows[:titles]]
    return above + cues_of(named)


def cues_of(rows: Sequence[dict[str, str]]) -> list[Cue]:
    """The cues of rows that have a `text`, and perhaps its times, its speaker and a translation."""
    unit = _unit(rows)
    voices, cues = markup.Voices(), []
    start = 0.0 if any(row.get("start") for row in rows) else None
    for row in rows:
        end = None
        if written := row.get("start"):
            span = _TIME.fullmatch(written)
            start = _seconds(span[1] if span else written, unit)
            if ending := row.get("end") or (span and span[2]):
                end = _seconds(ending, unit)
            elif row.get("duration"):
                end = start + _seconds(row["duration"], unit)
        if said := tidy(markup.without_markup(row.get("text", ""))):
            said = tidy(voices.mark(row.get("speaker", "")) + said)
            times = [_seconds(time, unit) for time in row.get("word_starts", "").split()]
            times = times[:1] * said.startswith(">> ") + times
            cues += [
                Cue(tidy(row.get("speaker", "")), start, end, unspoken="speaker"),
                Cue(said, start, end, tuple(times) if len(times) == len(said.split()) else ()),
            ]
        cues += [Cue(tidy(row.get(kind, "")), start, end, unspoken=kind) for kind in _ASIDES]
    cues = [cue for cue in cues if cue.text]
    return cues if start is None else in_order(cues)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # Whisper's TSV quotes nothing, so a line of speech may open with a quotation mark that never closes.
    is_quoted = (
        delimiter != "\t"
        or '""' in text
        or bool(re.search(r'(?:^|\t)"[^"]{0,500}(?:"\t|[\t\n][^"\t]*"$)', text, re.M))
    )
    try:
        for row in csv.reader(
            io.StringIO(text),
            delimiter=delimiter,
            skipinitialspace=True,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        ):
            if any(cell.strip(" -:") for cell in row):
                yield [cell.strip() for cell in row]
    except csv.Error:  # a cell of over 128 KB: no table, or one with a quotation mark too few
        yield [text]


def _headed(text: str) -> _Table | None:
    for delimiter in _DELIMITERS:
        for number, row in enumerate(islice(_rows(text[:5000], delimiter), _MOST_TITLE_LINES), 1):
            names = [" ".join(re.findall(r"[a-z1]+", cell.lower())) for cell in row]
            texts = (
                place for pattern in _TEXTS for place, name in enumerate(names) if pattern.fullmatch(name)
            )
            columns = {
                role: place
                for role, pattern in _HEADINGS.items()
                for place, name in reversed(list(enumerate(names)))
                if pattern.fullmatch(name)
            }
            is_heading = all(len(name.split()) <= 4 for name in names) and not row[-1].endswith(
                (".", "?", "!")
            )
            if is_heading and columns and (place := next(texts, None)) is not None:
                return _Table(delimiter, number - 1, True, columns | {"text": place})
    return None


def _unheaded(text: str) -> _Table | None:
    """A table is known by a column of rising times, and its text is in the wordiest column."""
    for delimiter in _DELIMITERS:
        rows = list(islice(_rows(text[:20_000], delimiter), 40))
        titles = len(list(takewhile(lambda row: len(row) < 2 or not any(map(_is_time, row)), rows)))
        rows = rows[titles:] if titles <= min(len(rows) / 2, _MOST_TITLE_LINES) else []
        width = min(map(len, rows), default=0)
        if len(rows) < 2 or width < 2:
            continue
        columns = [[row[place] for row in rows] for place in range(width)]
        numeric = [place for place, cells in enumerate(columns) if _are_times(cells)]
        times = [place for place in numeric if not _counts_rows(columns[place])]
        worded = [place for place in range(width) if place not in numeric and any(columns[place])]
        if not times or not worded or not _rises(columns[times[0]]):
            continue
        wordiest = max(worded, key=lambda place: len(" ".join(columns[place]).split()))
        speakers = [place for place in worded if place < wordiest and _are_names(columns[place])]
        said = next(place for place in worded if place not in speakers)
        roles = dict(zip(("start", "end"), times, strict=False)) | {"text": said}
        if speakers:
            roles["speaker"] = speakers[0]
        if delimiter != "," and worded[-1] > said:
            roles["translation"] = worded[-1]
        return _Table(delimiter, titles, False, roles)
    return None


def _is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell) or _AMOUNT.fullmatch(cell))


def _are_times(cells: Row) -> bool:
    """One bad time does not make a table prose: it is named when the table is read."""
    return sum(map(_is_time, cells)) >= max(2, 0.75 * len(cells))


def _are_names(cells: Row) -> bool:
    return all(len(cell.split()) <= 3 and not cell.endswith((".", "?", "!")) for cell in cells)


def _counts_rows(cells: Row) -> bool:
    return all(map(str.isdecimal, cells)) and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


def _rises(cells: Row) -> bool:
    moments = [
        _seconds(span[1] if (span := _TIME.fullmatch(cell)) else cell, 1) for cell in filter(_is_time, cells)
    ]
    are_years = all(cell.isdecimal() and 1000 < int(cell) < 2100 for cell in cells)
    return sum(a <= b for a, b in pairwise(moments)) >= 0.8 * (len(moments) - 1) and not are_years


def _unit(rows: Sequence[dict[str, str]]) -> float:
    """The seconds in a bare number. Captions that follow one another by hundreds count milliseconds."""
    cells = (row.get(role, "") for row in rows for role in ("start", "end"))
    amounts = sorted(
        {_seconds(cell, 1) for cell in cells if (found := _AMOUNT.fullmatch(cell)) and not found[2]}
    )
    steps = [later - earlier for earlier, later in pairwise(amounts)]
    return 0.001 if steps and median(steps) >= 100 else 1


def _seconds(written: str, unit: float) -> float:
    if amount := _AMOUNT.fullmatch(written):
        return round(float(amount[1].replace(",", ".")) * {None: unit, "ms": 0.001}.get(amount[2], 1), 3)
    if clock := re.fullmatch(
        rf"\[?({CLOCK})\]?( AM)?", written
    ):  # a spreadsheet shows 0:00:05 as 12:00:05 AM
        return seconds(clock[1]) % (12 * 3600) if clock[2] else seconds(clock[1])
    raise Unreadable(f"“{written[:40]}” is not a time. Write it like 1:02.5, or paste the text alone.")
