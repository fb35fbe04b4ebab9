"""CSV that Excel and LibreOffice open correctly."""

import csv
import io

from qgen_core.exercise import Exercise
from qgen_core.exports.formulas import guard
from qgen_core.exports.setup import ExportSetup
from qgen_core.exports.table import table


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    rows, losses = table(exercise)
    text = io.StringIO()
    # Quoted, so that a spreadsheet which also splits at ";" cannot start a cell, or a formula, in mid-text.
    text.write(",".join(rows[0]) + "\r\n")
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_cell, row.values()) for row in rows)
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig"), losses


def _cell(value: str | int | float | None) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else guard(str(value))
