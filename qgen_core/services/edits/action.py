"""What an action is, and the look-ups that all of them share.

An action names things by their stable ids and is applied to the latest revision, so edits from two tabs
add up. It raises `Conflict` only when the very thing it is about has changed.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from qgen_core.errors import Conflict
from qgen_core.records import Gap, Quiz, Sentence
from qgen_core.wording import one_line


class Action(ABC):
    # How the Undo button names it.
    label: ClassVar[str]
    # How much the decisions that it makes count in training.
    weight: ClassVar[float] = 1.0

    @abstractmethod
    def apply(self, quiz: Quiz) -> Quiz: ...


def changed_meanwhile(thing: str) -> Conflict:
    return Conflict(f"That {thing} had changed in the meantime. Look at it as it is now and try again.")


def find_gap(quiz: Quiz, gap_id: str) -> Gap:
    """A gap that has lost its words is found too, as it keeps the teacher's decisions until it is placed."""
    for gap in quiz.gaps + quiz.unanchored:
        if gap.id == gap_id:
            return gap
    raise changed_meanwhile("gap")


def find_sentence(quiz: Quiz, sentence_id: str, seen_text: str | None = None) -> Sentence:
    if sentence_id in quiz.transcript.positions:
        sentence = quiz.transcript.sentence(sentence_id)
        if seen_text is None or one_line(seen_text) == one_line(sentence.text):
            return sentence
    raise changed_meanwhile("sentence")


def with_gap(quiz: Quiz, changed: Gap) -> Quiz:
    gaps, unanchored = (
        tuple(changed if gap.id == changed.id else gap for gap in some)
        for some in (quiz.gaps, quiz.unanchored)
    )
    return replace(quiz, gaps=gaps, unanchored=unanchored)


def with_sentences(quiz: Quiz, old: list[Sentence], new: list[Sentence]) -> Quiz:
    """The quiz with a run of sentences replaced."""
    sentences, first = quiz.transcript.sentences, quiz.transcript.positions[old[0].id]
    changed = (*sentences[:first], *new, *sentences[first + len(old) :])
    return replace(quiz, transcript=replace(quiz.transcript, sentences=changed))


def accepted(gap: Gap) -> Gap:
    return replace(gap, state="accepted") if gap.state == "suggested" else gap


def undescribed(gap: Gap) -> Gap:
    """The gap without what the models said of it, so that they describe it again."""
    return replace(gap, description=None)
