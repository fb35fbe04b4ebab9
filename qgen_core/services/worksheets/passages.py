"""Lines with marked gaps become sentences, without the numbers and hints that belong to the exercise."""

import re
from collections.abc import Iterator
from itertools import accumulate

from qgen_core.captions.sentences import split_prose
from qgen_core.records import Pair, Span
from qgen_core.services.worksheets.marks import CLOSE, OPEN
from qgen_core.sources.blanks import BLANK
from qgen_core.sources.formats import furniture
from qgen_core.sources.repairs import with_whole_words
from qgen_core.wording import one_line

_ITEM_MARK = re.compile(
    r"^(?:\(?(?:\d{1,3}|[a-z])[.)] |\d{1,3}(?:[.)]| )(?=[A-Z][a-z ]|\ue000[A-Z])|[-•–] |#+ "
    r"|Q ?\d{1,3}[.:)] |::[^:]{0,60}:: ?)"
)
_HINT = r"\((?:[^()\s]{1,30}(?:[ /,]{1,3}[^()\s]{1,30}){0,3}|\w?(?: ?_)+[\w _]*)\)"
_EXERCISE_MARKS = re.compile(
    rf"(?<={CLOSE}) ?(?:{_HINT}|\[[a-z ]{{1,30}}\])|(?:{_HINT} ?|\[\d{{1,3}}\] ?)(?={OPEN})"
    rf"|(?<=[.?!]) (?:{_HINT}|[A-Z]{{3,}})$| {_HINT}(?=[.?!]?$)|\[\d+(?::\d\d)+\] ?"
    r"|(?:^|(?<=[.?!] ))\d+(?::\d\d)+ (?=[A-Z\ue000])"
)
_SPEAKER = re.compile(r"^(?:[A-Z]|[A-Z][a-z]{1,15}): (?=[A-Z\ue000])")
_GAP = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
_CONTEXT_CHARACTERS = 500


def read_pairs(lines: list[str]) -> tuple[list[Pair], list[str]]:
    """A pair for each sentence that has a gap, with the others as context, and the sentences left blank."""
    aside = furniture.find(lines)
    lines = [line for place, line in enumerate(lines) if place not in aside or OPEN in line]
    sentences = [sentence for paragraph in _paragraphs(lines) for sentence in _sentences(paragraph)]
    unanswered = dict.fromkeys(text for text, _ in sentences if re.search(BLANK, text))
    texts = ["", *("" if text in unanswered else text for text, _ in sentences), ""]
    pairs = [
        Pair(text, gaps, before=texts[n][-_CONTEXT_CHARACTERS:], after=texts[n + 2][:_CONTEXT_CHARACTERS])
        for n, (text, gaps) in enumerate(sentences)
        if gaps and text not in unanswered
    ]
    return pairs, [text[:80] for text in unanswered]


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Each line, with wrapped ones joined again."""
    held: list[str] = []
    for line in [*map(one_line, lines), ""]:
        words = _ITEM_MARK.sub("", line)
        if held and not (words == line and _continues(held[-1], line)):
            text = one_line(with_whole_words("\n".join(held)))
            yield _SPEAKER.sub("", _EXERCISE_MARKS.sub("", text)) if OPEN in text else text
            held = []
        if re.search(r"\w", words):
            held.append(words)


def _continues(previous: str, line: str) -> bool:
    unfinished = not previous.rstrip(f"{CLOSE}\"”'’)").endswith((".", "?", "!", ":"))
    return unfinished and (line.lstrip(f"{OPEN}(")[:1].islower() or previous.endswith(","))


def _sentences(paragraph: str) -> Iterator[tuple[str, tuple[Span, ...]]]:
    pieces = _GAP.split(paragraph)
    # Bold type often takes in the full stop.
    for n in range(1, len(pieces), 2):
        if (answer := pieces[n].rstrip(".,;?!")) and "." not in answer:
            pieces[n], pieces[n + 1] = answer, pieces[n][len(answer) :] + pieces[n + 1]
    # Positions are counted without spaces, so that stray ones cannot move them.
    ends = list(accumulate(len(piece.replace(" ", "")) for piece in pieces))
    gaps = dict(zip(ends[::2], ends[1::2], strict=False))
    passed = 0
    for sentence in split_prose(re.sub(" (?=[.,?!]+(?: |$))", "", "".join(pieces))):
        offsets = [offset for offset, character in enumerate(sentence) if character != " "]
        found = ((offset, gaps.get(passed + index, 0) - passed) for index, offset in enumerate(offsets))
        yield (
            sentence,
            tuple((start, offsets[end - 1] + 1) for start, end in found if 0 < end <= len(offsets)),
        )
        passed += len(offsets)
