"""Keeping a CSV cell from being run as a spreadsheet formula."""

import re

# A cell that already looks guarded is guarded again, so that `unguard` is exact.
_FORMULA = r"(?='*\s*[=+\-@])"


def guard(cell: str) -> str:
    return re.sub(f"^{_FORMULA}", "'", cell)


def unguard(cell: str) -> str:
    """The text that a cell of our own CSV stands for."""
    return re.sub(f"^'{_FORMULA}", "", cell)
