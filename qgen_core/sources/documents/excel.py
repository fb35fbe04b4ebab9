"""The first sheet of an Excel workbook that has anything in it, as tab-separated text."""

import csv
import io
from typing import IO

import openpyxl

from qgen_core.sources import limits

_MOST_COLUMNS = 40


def text_of(file: IO[bytes], name: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        for row in sheet.iter_rows(max_row=limits.MAX_WORDS, max_col=_MOST_COLUMNS, values_only=True):
            filled = [place for place, value in enumerate(row) if value is not None]
            writer.writerow(row[: filled[-1] + 1] if filled else ())
            limits.check_unpacked_size(text.tell(), name)  # one stored string can fill every cell
        if text.getvalue().strip():
            break
    return text.getvalue()
