"""Any table as a spreadsheet in which text stays text."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qgen_core.exports.formulas import guard

_WIDEST_COLUMN = 50


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


def csv_text(table: Table) -> str:
    text = io.StringIO()
    text.write(",".join(table.columns) + "\r\n")
    # Quoted, so that a spreadsheet which also splits at ";" cannot start a cell, or a formula, in mid-text.
    cells = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return text.getvalue()


def workbook(sheets: Mapping[str, Table]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for row in (table.columns, *table.rows):
            sheet.append(list(row))
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            longest = max(len(str(cell.value)) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 2, _WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # openpyxl would store a leading "=" as a formula
    book.save(file)
    return file.getvalue()
