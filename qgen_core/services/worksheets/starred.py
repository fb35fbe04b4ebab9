"""Text with stars round its gaps: She *gave up*."""

import re
from collections.abc import Iterator
from itertools import accumulate

from qgen_core.captions.sentences import split_prose
from qgen_core.errors import QGenError
from qgen_core.records import Pair, Span
from qgen_core.wording import one_line

_ITEM_MARK = re.compile(r"^(?:\(?(?:\d{1,3}|[a-z])[.)]|[-•–]|\*(?= [^*]*(?:\*[^*]+\*[^*]*)*$)) ")
_GAP = re.compile(r"\*{1,2}([^*]+)\*{1,2}")
# H5P writes further answers and a tip inside the stars: *colour/color:a tip*.
_EXTRAS = re.compile(r"[/:](?!\d).*")


def read_pairs(text: str, name: str) -> list[Pair]:
    """A pair for each sentence that has a gap. The others serve as context."""
    sentences: list[tuple[str, tuple[Span, ...]]] = []
    for number, paragraph in _paragraphs(text):
        if "*" in _GAP.sub("", paragraph):
            raise QGenError(
                f"{name}, line {number}: a star has no partner in “{paragraph[:80]}”. "
                "Put one on each side of a gap, like *this*."
            )
        sentences += _sentences(paragraph)
    texts = ["", *(text for text, _ in sentences), ""]
    return [
        Pair(text, gaps, before=texts[position], after=texts[position + 2])
        for position, (text, gaps) in enumerate(sentences)
        if gaps
    ]


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each line and its number, with wrapped lines joined again."""
    first, held = 0, list[str]()
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        words = _ITEM_MARK.sub("", line)
        if held and not (words == line and _continues(held[-1], line)):
            yield first, " ".join(held)
            held = []
        if re.search(r"\w", words):
            first = first if held else number
            held.append(words)
    if held:
        yield first, " ".join(held)


def _continues(previous: str, line: str) -> bool:
    unfinished = not previous.rstrip("*\"”'’)").endswith((".", "?", "!", ":"))
    return unfinished and (line.lstrip("*")[:1].islower() or previous.endswith(","))


def _sentences(paragraph: str) -> Iterator[tuple[str, tuple[Span, ...]]]:
    pieces = _GAP.split(paragraph)
    pieces[1::2] = (_EXTRAS.sub("", answer) or answer for answer in pieces[1::2])
    # Positions are counted without spaces, so that stray ones inside the stars cannot move them.
    ends = list(accumulate(len(piece.replace(" ", "")) for piece in pieces))
    gaps = dict(zip(ends[::2], ends[1::2], strict=False))
    passed = 0
    for sentence in split_prose(one_line("".join(pieces))):
        offsets = [offset for offset, character in enumerate(sentence) if character != " "]
        found = ((offset, gaps.get(passed + index, 0) - passed) for index, offset in enumerate(offsets))
        yield (
            sentence,
            tuple((start, offsets[end - 1] + 1) for start, end in found if 0 < end <= len(offsets)),
        )
        passed += len(offsets)
