"""When a missed word should come back. The FSRS cards are worked out afresh from the answers each time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler

from qgen_core.answers.accepted import comparable
from qgen_core.classes.results import KNOWN_SHARE
from qgen_core.exercise.frozen import AnyItem
from qgen_core.exercise.kinds.match import MatchItem

MOST_WORDS = 15
# The least share right for each rating. One student's is all or nothing, which is Good or Again.
_RATINGS = ((KNOWN_SHARE, Rating.Good), (0.5, Rating.Hard), (0.0, Rating.Again))
# Lessons are days apart, so there are no steps of minutes.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Meeting:
    """A time that a word was asked, and the share who got it right."""

    assignment_id: str
    item: AnyItem
    when: datetime
    share: float


def word_of(item: AnyItem) -> str:
    """What the item teaches, or nothing if that is not a word."""
    if isinstance(item, MatchItem):
        return item.word
    return item.answer if hasattr(item, "gap_id") else ""


def due(meetings: Iterable[Meeting], by: datetime) -> list[Meeting]:
    """The latest miss of each word that is due, or was missed when last asked. The least known come first."""
    cards: dict[str, Card] = {}
    latest: dict[str, Meeting] = {}
    misses: dict[str, Meeting] = {}
    for meeting in sorted(meetings, key=lambda meeting: meeting.when):
        if word := comparable(word_of(meeting.item)):
            rating = next(rating for least, rating in _RATINGS if meeting.share >= least)
            card = cards.get(word) or Card(card_id=0)
            cards[word], _ = _SCHEDULER.review_card(card, rating, meeting.when.astimezone(UTC))
            latest[word] = meeting
            misses |= {word: meeting} if meeting.share < KNOWN_SHARE else {}
    wanted = [word for word, miss in misses.items() if cards[word].due <= by or miss is latest[word]]
    wanted.sort(key=lambda word: (_SCHEDULER.get_card_retrievability(cards[word], by), latest[word].share))
    return [misses[word] for word in wanted]
