"""Any table as a spreadsheet in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from qgen_core.exports.formulas import guard


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    text.write(",".join(columns) + "\r\n")
    # Quoted, so that a spreadsheet which also splits at ";" cannot start a cell, or a formula, in mid-text.
    cells = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return text.getvalue()
