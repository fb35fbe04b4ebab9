"""The fullest sheet of an Excel workbook, as tab-separated text."""

import csv
import io
from itertools import islice
from typing import IO, Any

import openpyxl

from qgen_core.sources import limits

_MOST_SHEETS = 10
_MOST_COLUMNS = 40


def text_of(file: IO[bytes], name: str) -> str:
    sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[:_MOST_SHEETS]
    return max((_sheet_text(sheet, name) for sheet in sheets), key=lambda text: len(text.strip()))


def _sheet_text(sheet: Any, name: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    sheet.reset_dimensions()  # some programs claim a million rows
    for row in islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), limits.MAX_WORDS):
        filled = [place for place, value in enumerate(row) if value is not None]
        writer.writerow(row[: filled[-1] + 1] if filled else ())
        limits.check_unpacked_size(text.tell(), name)  # one stored string can fill every cell
    return text.getvalue()
