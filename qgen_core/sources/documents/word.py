"""A Word document's text: a line for each paragraph, and for each row of a table."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

import docx
from docx.oxml.ns import qn

_PARAGRAPH, _ROW, _CELL, _RUN = map(qn, ("w:p", "w:tr", "w:tc", "w:r"))
# Tracked deletions, and the copy of each text box that is kept for old versions of Word.
_UNSEEN = "//w:del | //w:moveFrom | //*[local-name()='Fallback'] | //w:r[w:rPr/w:vanish]"
_EMPHASES = tuple(map(qn, ("w:b", "w:u", "w:highlight")))
_OFF = ("0", "false", "off", "none")


def text_of(file: IO[bytes], emphasis: tuple[str, str]) -> str:
    body = docx.Document(file).element.body
    for unseen in body.xpath(_UNSEEN):
        unseen.getparent().remove(unseen)
    return "\n".join(_Reader(emphasis).lines(body))


class _Reader:
    def __init__(self, emphasis: tuple[str, str]) -> None:
        self._emphasis = emphasis
        self._items: Counter[object] = Counter()

    def lines(self, element: Any) -> Iterator[str]:
        for child in element:
            if child.tag == _PARAGRAPH:
                yield self._paragraph(child)
                yield from self.lines(child)  # its text boxes
            elif child.tag == _ROW:
                cells = [list(self.lines(cell)) for cell in child.iterchildren(_CELL)]
                if all(len(cell) <= 1 for cell in cells):
                    yield "\t".join("".join(cell) for cell in cells)
                else:  # a table that only lays out the page
                    yield from (line for cell in cells for line in cell)
            else:
                yield from self.lines(child)

    def _paragraph(self, paragraph: Any) -> str:
        runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        text = ""
        for is_emphasised, group in groupby(runs, _is_emphasised):
            words = "".join(run.text for run in group)
            text += words.join(self._emphasis) if is_emphasised and words.strip() else words
        return self._number(paragraph) + text if text.strip() else ""

    def _number(self, paragraph: Any) -> str:
        """Word stores which list an item is in, and not its number."""
        properties = paragraph.pPr
        if properties is not None and properties.numPr is not None and properties.numPr.numId is not None:
            if properties.numPr.ilvl is not None and properties.numPr.ilvl.val:
                return "• "
            which = properties.numPr.numId.val
        else:
            which = "ListNumber" in (paragraph.style or "") and paragraph.style
        self._items[which] += 1
        return f"{self._items[which]}. " if which else ""


def _is_emphasised(run: Any) -> bool:
    return run.style == "Strong" or any(
        mark.tag in _EMPHASES and mark.get(qn("w:val")) not in _OFF
        for mark in (() if run.rPr is None else run.rPr)
    )
