"""Recognises a text that already has gaps: an old worksheet, and no source for a new one."""

import re

from qgen_core.errors import QGenError

BLANK = r"_(?: ?_){2,}+|[.…]{5,}+|…{2,}+"
# A line to write one's name on is no gap.
FORM_FIELD = rf"(?i:\b(?:name|date|class|group|score|mark|teacher|student)\b[ :]*)(?:{BLANK})(?: ?/ ?\d+)?"
_GAP = re.compile(rf"{FORM_FIELD}|(?P<gap>{BLANK})")
_MANY_GAPS = 5
_WORDS_TO_A_GAP = 40


class HasGaps(QGenError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"“{name}” already has gaps, so it is a worksheet and not a text to make one from. "
            "Bring the whole text, or let QGen learn from these gaps under Your style (qgen learn)."
        )


def refuse_a_worksheet(text: str, name: str) -> None:
    worded = (line for line in text.split("\n") if re.search(r"[^\W_]{2}", line))  # not a ruled line
    # Dots also trail off, and lead to page numbers.
    gaps = sum(
        bool(found["gap"]) and ("_" in found[0] or bool(re.match(r" ?[a-z(]", line[found.end() :][:2])))
        for line in worded
        for found in _GAP.finditer(line)
    ) + text.count("{{c1::")
    if gaps >= _MANY_GAPS or (gaps and gaps * _WORDS_TO_A_GAP >= len(text.split())):
        raise HasGaps(name)
