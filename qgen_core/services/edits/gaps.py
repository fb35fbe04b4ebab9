"""Actions that decide which words are blanked."""

from dataclasses import dataclass, replace
from uuid import uuid4

from qgen_core.errors import QGenError
from qgen_core.records import Gap, Quiz, overlap
from qgen_core.services.edits.action import (
    Action,
    accepted,
    changed_elsewhere,
    find_gap,
    find_sentence,
    with_gap,
)


@dataclass(frozen=True)
class AddGap(Action):
    """`words` is the text that the teacher saw at the span. The editor may choose the `gap_id`."""

    label = "add a gap"
    sentence_id: str
    start: int
    end: int
    words: str
    gap_id: str = ""

    def apply(self, quiz: Quiz) -> Quiz:
        new = _new_gap(quiz, self.gap_id or new_gap_id(), self.sentence_id, self.start, self.end, self.words)
        for gap in quiz.gaps:
            if collide(gap, new) and gap.span == new.span:
                return with_gap(quiz, accepted(gap))
        if new.id in quiz.gap_ids:
            raise changed_elsewhere("gap")
        return _place(quiz, new)


@dataclass(frozen=True)
class Accept(Action):
    label = "accept"
    gap_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        return with_gap(quiz, accepted(find_gap(quiz.gaps, self.gap_id)))


@dataclass(frozen=True)
class AcceptAll(Action):
    """`gap_ids` limits it to the suggestions that the teacher saw."""

    label = "accept all"
    weight = 0.3
    gap_ids: tuple[str, ...] | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        seen = quiz.gap_ids if self.gap_ids is None else set(self.gap_ids)
        return replace(quiz, gaps=tuple(accepted(gap) if gap.id in seen else gap for gap in quiz.gaps))


@dataclass(frozen=True)
class Reject(Action):
    """A suggestion is never offered again. The teacher's own gap simply goes."""

    label = "remove a gap"
    gap_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        refused = tuple(gap for gap in quiz.gaps if gap.id == self.gap_id and gap.state != "added")
        return replace(_without(quiz, self.gap_id), rejected=quiz.rejected + refused)


@dataclass(frozen=True)
class TooHard(Reject):
    """As `Reject`, but the models do not learn that the gap was a bad one."""

    label = "remove a gap as too hard"


@dataclass(frozen=True)
class Move(Action):
    """Move, extend or shrink a gap. Only a move right off a suggestion rejects it."""

    label = "move a gap"
    gap_id: str
    sentence_id: str
    start: int
    end: int
    words: str

    def apply(self, quiz: Quiz) -> Quiz:
        old = find_gap(quiz.gaps + quiz.unanchored, self.gap_id)
        new = _new_gap(quiz, old.id, self.sentence_id, self.start, self.end, self.words)
        rest = _without(quiz, old.id)
        if old in quiz.gaps and (old.sentence_id, old.span) == (new.sentence_id, new.span):
            return with_gap(quiz, accepted(old))
        if old in quiz.unanchored or old.state == "added":
            return _place(rest, new)
        if collide(old, new):
            return _place(rest, replace(new, state="accepted", suggestion=old.suggestion))
        return _place(replace(rest, rejected=(*rest.rejected, replace(old, id=new_gap_id()))), new)


def collide(one: Gap, other: Gap) -> bool:
    return one.sentence_id == other.sentence_id and overlap(one.span, other.span)


def new_gap_id() -> str:
    return f"g{uuid4().hex[:12]}"


def _new_gap(quiz: Quiz, gap_id: str, sentence_id: str, start: int, end: int, words: str) -> Gap:
    text = find_sentence(quiz, sentence_id).text
    if not 0 <= start < end <= len(text) or text[start:end] != words:
        raise changed_elsewhere("sentence")
    if not any(character.isalnum() for character in words):
        raise QGenError(f"“{words}” has no word in it. Choose a word or a phrase to blank.")
    start += len(words) - len(words.lstrip())
    return Gap(gap_id, sentence_id, start, start + len(words.strip()), words.strip(), state="added")


def _without(quiz: Quiz, gap_id: str) -> Quiz:
    return replace(
        quiz,
        gaps=tuple(gap for gap in quiz.gaps if gap.id != gap_id),
        unanchored=tuple(gap for gap in quiz.unanchored if gap.id != gap_id),
    )


def _place(quiz: Quiz, new: Gap) -> Quiz:
    """The new gap takes the place of suggestions, rejections and gaps that it covers whole."""
    for gap in quiz.gaps:
        if collide(gap, new) and gap.state != "suggested" and not new.start <= gap.start < gap.end <= new.end:
            raise QGenError(
                f"“{new.answer}” runs into the gap “{gap.answer}”. Change or remove that gap first."
            )
    return replace(
        quiz,
        gaps=(*(gap for gap in quiz.gaps if not collide(gap, new)), new),
        rejected=tuple(gap for gap in quiz.rejected if not collide(gap, new)),
    )
