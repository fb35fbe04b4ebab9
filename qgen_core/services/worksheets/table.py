"""QGen's own CSV and Excel table, also after a spreadsheet has saved it again."""

import csv
import io
import re
from collections import defaultdict
from itertools import islice

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.errors import QGenError
from qgen_core.exports import unguard
from qgen_core.records import Pair, Span
from qgen_core.sources import limits
from qgen_core.wording import one_line

_MOST_TITLE_LINES = 20
_BLANK = re.compile(r"_{3,}")
# A spreadsheet rewrites what it takes for a number, a date, a truth value or a formula.
_RETYPED = re.compile(r"[^a-z]*\d.*|[A-Z][a-z]{2}-\d+|(?i:true|false)|[A-Z]{4,10}|#[A-Z]+[?!]|Err:\d+")


def is_table(text: str) -> bool:
    return _header(text) is not None


def read_pairs(text: str, name: str) -> list[Pair]:
    header = _header(text)
    assert header, "only a table is read"
    position, delimiter = header
    lines = list(io.StringIO(text, newline=None))
    reader = csv.reader(lines[position:], delimiter=delimiter, skipinitialspace=True)
    gaps: dict[str, list[Span]] = defaultdict(list)
    try:
        columns = [cell.lower() for cell in _cells(next(reader), delimiter)]
        for cells in (_cells(cells, delimiter) for cells in reader):
            row = dict(zip(columns, cells, strict=False))
            question, answer = row.get("question", ""), row.get("answer", "")
            if (question or answer) and question.lower() != "question":
                if len(cells) < len(columns) and "sentence" in columns:  # its empty cells were lost
                    later = cells[columns.index("answer") + 1 :]
                    row["sentence"] = next((cell for cell in later if _filling(question, cell)), "")
                sentence = row.get("sentence") or answer.join(_BLANK.split(question, maxsplit=1))
                limits.check_sentence_length(max(sentence, question, key=len), "the row")
                if _RETYPED.fullmatch(answer) and not re.search(
                    rf"(?<!\w){re.escape(answer)}(?!\w)", sentence
                ):
                    answer = _filling(question, sentence) or answer
                gaps[sentence].append(_locate(question, answer, sentence, gaps[sentence]))
    except (csv.Error, QGenError) as error:
        raise QGenError(f"{name}, line {position + reader.line_num}: {error}") from error
    return [Pair(sentence, tuple(sorted(set(spans)))) for sentence, spans in gaps.items()]


def _cells(row: list[str], delimiter: str) -> list[str]:
    """A spreadsheet that expects another delimiter puts a whole row in one cell, less its outer quotes."""
    if row and delimiter in row[0] and not any(cell.strip(";\t ") for cell in row[1:]):
        whole = row[0].rstrip(";\t")
        whole = f'"{whole}"' if re.match(rf'[^"]*"[{delimiter}]"', whole) else whole
        row = next(csv.reader([whole], delimiter=delimiter))
    return [one_line(unguard(cell)) for cell in row]


def _filling(question: str, sentence: str) -> str:
    """The words of the sentence that stand between those on either side of the question's blank."""
    before, _, after = _BLANK.sub("\n", question, count=1).partition("\n")
    lead, trail = before.rpartition(HIDDEN)[2], after.partition(HIDDEN)[0]
    opening, closing = "^" * (lead == before), "$" * (trail == after)
    found = re.search(f"{opening}{re.escape(lead)}(.+?){re.escape(trail)}{closing}", sentence)
    return found[1] if found else ""


def _header(text: str) -> tuple[int, str] | None:
    """The position of the line that names the columns, and what separates them."""
    for position, line in enumerate(islice(io.StringIO(text, newline=None), _MOST_TITLE_LINES)):
        for delimiter in ",;\t|":
            if {"question", "answer"} <= {
                one_line(cell).strip('" ').lower() for cell in line.split(delimiter)
            }:
                return position, delimiter
    return None


def _locate(question: str, answer: str, sentence: str, known: list[Span]) -> Span:
    """Where the question's blank is in the sentence. Other gaps hide words, unless they are `known`."""
    ends = dict(known)
    for blank in _BLANK.finditer(question):
        *earlier, lead = question[: blank.start()].split(HIDDEN)
        trail = question[blank.end() :].partition(HIDDEN)[0]
        cursor = 0
        for piece in earlier:
            hidden = sentence.find(piece, cursor) + len(piece)
            cursor = ends.get(hidden, hidden + 1)
        found = sentence.find(lead + answer + trail, cursor)
        if answer and found >= 0:
            return found + len(lead), found + len(lead) + len(answer)
    raise QGenError(
        f"the answer “{answer}” does not fill a blank in “{question[:80]}” to make that row's sentence. "
        "Correct the row or delete it."
    )
