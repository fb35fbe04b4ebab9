"""Kahoot's spreadsheet: a multiple-choice question in each row, from the ninth."""

import io

from openpyxl import Workbook

from qgen_core.errors import QGenError
from qgen_core.exercise import BLANK, Exercise, Item
from qgen_core.exercise.item import shuffled
from qgen_core.exports import losses
from qgen_core.exports.attribution import credit
from qgen_core.exports.setup import ExportSetup

_LONGEST_QUESTION, _LONGEST_ANSWER, _MOST_ANSWERS = 120, 75, 4
_HEADER_ROW = 8
_HEADERS = (
    f"Question - max {_LONGEST_QUESTION} characters",
    *(f"Answer {number} - max {_LONGEST_ANSWER} characters" for number in range(1, _MOST_ANSWERS + 1)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
)
_SECONDS = 30


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    typed = [item for item in exercise.items if not item.options]
    too_long = [item for item in exercise.items if item.options and len(_options(item)) < 2]
    asked = [item for item in exercise.items if item not in typed + too_long]
    if not asked:
        raise QGenError("Kahoot needs short options to choose from. Add some wrong options in the review.")
    workbook = Workbook()
    sheet = workbook.active
    rows = {2: ("", credit(exercise.video)), _HEADER_ROW: ("", *_HEADERS)}
    rows |= dict(enumerate(map(_row, asked), _HEADER_ROW + 1))
    for number, row in rows.items():
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column, value or None)
            if value and isinstance(value, str):
                cell.data_type = "s"  # openpyxl would store a leading "=" as a formula
    for name, width in zip("BCDEFGH", (70, 28, 28, 28, 28, 14, 14), strict=True):
        sheet.column_dimensions[name].width = width
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue(), [
        *losses.about(typed, "left out, because Kahoot needs wrong options. Add some in the review."),
        *losses.about(
            too_long, f"left out, because Kahoot’s answers have {_LONGEST_ANSWER} characters at most."
        ),
        *losses.about(
            (item for item in asked if _question(item) != _whole_question(item)),
            f"shortened to Kahoot’s {_LONGEST_QUESTION} characters. Check that only one answer still fits.",
        ),
        *["Kahoot’s spreadsheet has no sound. Play the clips from Present."]
        * any(part.listen for part in exercise.parts),
        "Kahoot imports only the questions. Put the credit, from cell B2, in your kahoot’s description.",
    ]


def _row(item: Item) -> tuple:
    options = _options(item)
    right = ",".join(str(number) for number, option in enumerate(options, 1) if option in item.right_options)
    return item.number, _question(item), *options, *[""] * (_MOST_ANSWERS - len(options)), _SECONDS, right


def _options(item: Item) -> list[str]:
    """The right one and up to three others, of those that are short enough."""
    short = [option for option in item.options if len(option) <= _LONGEST_ANSWER]
    right = [option for option in short if option in item.right_options][:1]
    wrong = shuffled((option for option in short if option not in item.right_options), item.number)
    kept = [*right, *wrong[: _MOST_ANSWERS - 1]] if right else []
    return [option for option in short if option in kept]


def _whole_question(item: Item) -> str:
    return item.before + BLANK + item.bracketed_hint + item.after


def _question(item: Item) -> str:
    """Words go from whichever side of the blank is longer."""
    before, after = item.before.split(" "), item.after.split(" ")
    opening = closing = ""
    while True:
        text = opening + " ".join(before) + BLANK + item.bracketed_hint + " ".join(after) + closing
        if len(text) <= _LONGEST_QUESTION or not (before or after):
            return text[:_LONGEST_QUESTION]
        if len(" ".join(before)) > len(" ".join(after)) or not after:
            before, opening = before[1:], "…"
        else:
            after, closing = after[:-1], "…"
