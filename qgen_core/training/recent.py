"""How much of a teacher's log one style learns from. The rest is kept, but shapes nothing."""

from collections.abc import Sequence
from typing import TypeVar

from qgen_core.records import ClassResult, Overrule, Pair
from qgen_core.sources.limits import MAX_SENTENCE_CHARACTERS, MOST_IN_PARAGRAPHS, PARAGRAPH_CHARACTERS

MOST_RECORDS = 2000

Record = TypeVar("Record", bound=Pair | Overrule | ClassResult)


def recent(records: Sequence[Record]) -> list[Record]:
    """The newest, within one file's limits on long sentences, which a restored log need not have met."""
    kept, room = [], MOST_IN_PARAGRAPHS
    for record in reversed(records):
        length = len(record.text)
        if length > PARAGRAPH_CHARACTERS:
            if length > min(room, MAX_SENTENCE_CHARACTERS):
                continue
            room -= length
        kept.append(record)
    return kept[:MOST_RECORDS][::-1]
