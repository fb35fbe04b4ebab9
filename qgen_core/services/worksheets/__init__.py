"""Old worksheets as training pairs. The format is recognised by content."""

import re
from dataclasses import replace
from typing import NamedTuple

from qgen_core.errors import QGenError
from qgen_core.records import Level, Pair, Purpose
from qgen_core.services.worksheets import jsonl, keyed, marks, passages, table
from qgen_core.sources import documents, limits
from qgen_core.sources.repairs import repaired
from qgen_core.wording import counted


class Worksheet(NamedTuple):
    """`notes` tell of what was guessed or passed over."""

    pairs: list[Pair]
    notes: tuple[str, ...]


def read(data: bytes, name: str, purpose: Purpose, level: Level | None, encoding: str = "") -> Worksheet:
    """`purpose` and `level` go to the pairs that have none of their own."""
    decoded = documents.text_of(data, name, encoding, emphasis=marks.EMPHASIS)
    notes = decoded.notes
    if re.match(r"\s*\{(?!\{)", decoded.text) or name.lower().endswith((".jsonl", ".ndjson", ".json")):
        pairs = jsonl.read_pairs(decoded.text, name, _check_example)  # whose offsets a repair would move
    elif table.is_table(plain := marks.without_emphasis(text := repaired(decoded.text))):
        pairs = table.read_pairs(plain, name)
    else:
        limits.check_word_count(len(text.split()), name)
        lines = marks.lines_of(text)
        pairs, unanswered = passages.read_pairs(keyed.filled(lines) or marks.marked(lines, name))
        for pair in pairs:
            limits.check_sentence_length(pair.text, name)
        if unanswered and not pairs:
            raise QGenError(
                f"{name} has blanks, but no answers for them. Add a list headed “Answer key”, numbered like "
                "the questions, or write each answer in its place between stars: She *gave up*."
            )
        if unanswered:
            notes += (
                f"No answer was found for {counted(len(unanswered), 'sentence')}, such as “{unanswered[0]}”",
            )
    limits.check_paragraphs([pair.text for pair in pairs], name)
    if not any(pair.gaps or pair.rejected for pair in pairs):
        raise QGenError(
            f"{name} has no gaps to learn from. Put stars round each gap (She *gave up*.), or bring a sheet "
            "with blanks and an answer key, or a file that QGen exported."
        )
    pairs = [replace(pair, purpose=pair.purpose or purpose, level=pair.level or level) for pair in pairs]
    return Worksheet(pairs, notes)


def _check_example(pair: Pair) -> None:
    limits.check_sentence_length(pair.text, "the text")
    for start, end in pair.gaps + pair.rejected:
        cuts = (pair.text[place - 1 : place + 1] for place in (start, end) if pair.text[place:][:3] != "n't")
        if any(len(cut) == 2 and cut.isascii() and cut.isalpha() for cut in cuts):
            raise QGenError(
                f"[{start}, {end}] marks “{pair.text[start:end][:80]}”, which cuts a word in two. "
                "Offsets count every character from 0, spaces too, and the end is not included."
            )
