"""Which of a student's responses counts, whether it is right, and what they are told of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qgen_core.answers.accepted import is_among, variants
from qgen_core.classes.records import Assignment, Response, Sitting
from qgen_core.exercise import Item

TRIES = 2


@dataclass(frozen=True)
class Answer:
    """`right` is None for an open question, and `text` for a wrong answer in unknown words."""

    text: str | None
    right: bool | None


@dataclass(frozen=True)
class Feedback:
    """All that a student may know of an item so far. After "right" or "wrong" it cannot be changed."""

    text: str = ""
    state: Literal["", "saved", "try again", "right", "wrong"] = ""
    answer: str = ""
    reason: str = ""

    @property
    def is_final(self) -> bool:
        return self.state in ("right", "wrong")


def marked(item: Item, text: str | None, assignment: Assignment) -> Answer:
    """By the item's own `mark`, and the answers that the teacher has accepted since."""
    if text is None:
        return Answer(None, False)
    text = next((option for option in item.options if item.lettered and item.is_option(text, option)), text)
    since = (each.answer for each in assignment.accepted if each.number == item.number)
    return Answer(text, any(is_among(text, variants(answer)) for answer in since) or item.mark(text))


def counted_answer(item: Item, sitting: Sitting, assignment: Assignment) -> Answer | None:
    """What the teacher entered; or else the first try in practice, and the last word in a test."""
    tries = sitting.to(item.number, "phone")
    first_counts = assignment.mode == "practice" and bool(item.accepted)
    counted = sitting.to(item.number, "teacher") or (tries[:1] if first_counts else tries[-1:])
    return marked(item, counted[-1].text, assignment) if counted and counted[-1].text != "" else None


def practice_feedback(item: Item, tries: Sequence[Response], assignment: Assignment) -> Feedback:
    if not tries:
        return Feedback()
    last = marked(item, tries[-1].text, assignment)
    text = last.text or ""
    if last.right is None:
        return Feedback(text, "saved")
    if last.right:
        return Feedback(text, "right", reason=item.reason)
    return (
        Feedback(text, "try again")
        if len(tries) < TRIES
        else Feedback(text, "wrong", item.answer, item.reason)
    )


def feedback(item: Item, sitting: Sitting, assignment: Assignment) -> Feedback:
    """A test's key waits until it is closed, as others may still be writing."""
    if assignment.mode == "practice" and not assignment.closed:
        return practice_feedback(item, sitting.to(item.number, "phone"), assignment)
    answer = counted_answer(item, sitting, assignment) or Answer("", item.mark(""))
    text = answer.text or ""
    if answer.right is None or not (sitting.handed_in or assignment.closed):
        return Feedback(text, "saved" if text else "")
    if not assignment.closed:
        return Feedback(text, "right" if answer.right else "wrong")
    return (
        Feedback(text, "right", "", item.reason)
        if answer.right
        else Feedback(text, "wrong", item.answer, item.reason)
    )
