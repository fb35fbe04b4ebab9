"""The CSV's table as an Excel workbook, which opens the same in every locale."""

import io

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font

from qgen_core.exercise import Exercise
from qgen_core.exports.setup import ExportSetup
from qgen_core.exports.table import table

_WIDTHS = {"question": 60, "answer": 18, "also_accept": 22, "options": 40, "sentence": 60}
_WIDTHS |= dict.fromkeys(["title", "url", "licence", "practises"], 40)


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    rows, losses = table(exercise)
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "Quiz"
    sheet.freeze_panes = "A2"
    for column, name in enumerate(rows[0], start=1):
        heading = sheet.cell(1, column, name)
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = _WIDTHS.get(name, 11)
        for number, row in enumerate(rows, start=2):
            _style(sheet.cell(number, column, row[name]), name)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue(), losses


def _style(cell: Cell, column: str) -> None:
    cell.alignment = Alignment(vertical="top", wrap_text=column in ("question", "sentence"))
    if isinstance(cell.value, str):
        cell.data_type = "s"  # openpyxl would store a leading "=" as a formula
    if isinstance(cell.value, float):
        cell.value, cell.number_format = round(cell.value, 2), "0.00"
    if column == "url" and cell.value:
        cell.hyperlink = cell.value
