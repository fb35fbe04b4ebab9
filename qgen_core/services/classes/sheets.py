"""Reads a class's answers from a spreadsheet: a row for each answer, or a row for each student."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from qgen_core.errors import QGenError
from qgen_core.exports import unguard
from qgen_core.sources import documents
from qgen_core.wording import folded, one_line

LONGEST_ANSWER = 500
_MOST_ANSWERS = 50_000
_MOST_TITLE_LINES = 20
_HEADINGS = {
    "student": ("student", "studentname", "nickname", "name", "pupil", "learner"),
    "number": ("number", "questionnumber", "gap", "question", "item", "no", "nr", "q"),
    "answer": ("answer", "studentanswer", "studentsanswer", "response"),
}
# "3", as a spreadsheet or a teacher may write it: "3.0", "3.", "Q3", "Gap 3", "#3".
_NUMBER = re.compile(r"(?:q|question|gap|no\.?|#)? ?(\d{1,6})(?:[.,]0*|\))?", re.IGNORECASE)
_LAYOUTS = "Give it the columns student, number and answer; or student, and then 1, 2, 3 and so on."


@dataclass(frozen=True)
class Row:
    """`place` says where it was, for a message."""

    place: str
    student: str
    number: int
    answer: str


@dataclass(frozen=True)
class _Layout:
    """The position of each column: `named` by what it holds, or else `numbered` by its question."""

    headings: list[str]
    named: dict[str, int]
    numbered: dict[int, int]


def read_sheet(data: bytes, name: str) -> list[Row]:
    text = documents.text_of(data, name).text
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        lines = (
            (f"{name}, line {reader.line_num}", [one_line(unguard(cell)) for cell in cells])
            for cells in reader
        )
        try:
            layouts = (_layout(cells) for _, cells in islice(lines, _MOST_TITLE_LINES))
            if layout := next(filter(None, layouts), None):
                return _within_limits(list(islice(_rows(lines, layout), _MOST_ANSWERS + 1)), name)
        except csv.Error as error:
            raise QGenError(f"{name}, line {reader.line_num} cannot be read: {error}.") from error
    raise QGenError(f"“{name}” has no headings that QGen knows. {_LAYOUTS}")


def _layout(headings: list[str]) -> _Layout | None:
    names = list(map(folded, headings))
    named = {
        role: names.index(each) for role, known in _HEADINGS.items() for each in known[::-1] if each in names
    }
    if len(named) == len(_HEADINGS):
        return _Layout(headings, named, {})
    numbered = {int(found[1]): at for at, text in enumerate(headings) if (found := _NUMBER.fullmatch(text))}
    return _Layout(headings, named, numbered) if "student" in named and numbered else None


def _rows(lines: Iterator[tuple[str, list[str]]], layout: _Layout) -> Iterator[Row]:
    student, width = "", len(layout.headings)
    for place, cells in lines:
        if not any(cells) or cells == layout.headings:
            continue
        if any(cells[width:]):
            raise QGenError(
                f"{place} has more cells than there are headings. Put its answer in quotation marks."
            )
        cells += [""] * (width - len(cells))
        name = cells[layout.named["student"]]
        if layout.numbered:
            student, answers = name, {number: cells[at] for number, at in layout.numbered.items()}
        else:
            number, answer = cells[layout.named["number"]], cells[layout.named["answer"]]
            if not (number or answer):  # a note below the table, or a name above its answers
                student = name
                continue
            if not (found := _NUMBER.fullmatch(number)):
                raise QGenError(f"{place}: “{number[:40]}” is not the number of a question.")
            student, answers = name or student, {int(found[1]): answer}  # A name is often written only once.
        if any(answers.values()) and not student:
            raise QGenError(f"{place} has no student's name.")
        yield from (Row(place, student, *answer) for answer in answers.items() if student)


def _within_limits(rows: list[Row], name: str) -> list[Row]:
    if len(rows) > _MOST_ANSWERS:
        raise QGenError(f"“{name}” has over {_MOST_ANSWERS:,} answers. Add one class at a time.")
    if not any(row.answer for row in rows):
        raise QGenError(f"“{name}” has no answers under its headings.")
    for row in rows:
        if len(row.answer) > LONGEST_ANSWER:
            raise QGenError(
                f"{row.place} has an answer of over {LONGEST_ANSWER} characters. Check its quotation marks."
            )
    return rows
