"""Actions that decide which words are blanked."""

from dataclasses import dataclass, replace
from uuid import uuid4

from qgen_core.errors import QGenError
from qgen_core.records import Gap, Quiz, overlap
from qgen_core.services.edits.action import (
    Action,
    accepted,
    changed_meanwhile,
    find_gap,
    find_sentence,
    undescribed,
    with_gap,
)
from qgen_core.services.edits.anchors import follower


@dataclass(frozen=True)
class AddGap(Action):
    """`words` is the text that the teacher saw at the span. The editor may choose the `gap_id`.

    Given the `old_text` that they saw, the gap finds its words in a sentence that was corrected since.
    """

    label = "add a gap"
    sentence_id: str
    start: int
    end: int
    words: str
    gap_id: str = ""
    old_text: str | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        new = _new_gap(quiz, self)
        if new.id in quiz.gap_ids:
            raise changed_meanwhile("gap")
        for gap in quiz.gaps:
            if collide(gap, new) and gap.span == new.span:
                return with_gap(quiz, accepted(gap))
        return _place(quiz, new)


@dataclass(frozen=True)
class Accept(Action):
    label = "accept a gap"
    gap_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        return with_gap(quiz, accepted(find_gap(quiz, self.gap_id)))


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
        refused = tuple(gap for gap in quiz.gaps if gap.id == self.gap_id and self._is_barred(gap))
        return replace(_without(quiz, self.gap_id), rejected=quiz.rejected + refused)

    def _is_barred(self, gap: Gap) -> bool:
        return gap.state != "added"


@dataclass(frozen=True)
class TooHard(Reject):
    """The gap is never offered again, whoever chose it, but the models do not learn that it was a bad one."""

    label = "remove a gap as too hard"

    def _is_barred(self, gap: Gap) -> bool:
        return True


@dataclass(frozen=True)
class Move(Action):
    """Move, extend or shrink a gap, or put one that lost its words on others. The fields are as in `AddGap`.

    Only a move right off its words leaves the teacher's answers behind, and rejects a suggestion.
    """

    label = "move a gap"
    gap_id: str
    sentence_id: str
    start: int
    end: int
    words: str
    old_text: str | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        old, new = find_gap(quiz, self.gap_id), _new_gap(quiz, self)
        rest = _without(quiz, old.id)
        carried = replace(
            undescribed(old), sentence_id=new.sentence_id, start=new.start, end=new.end, answer=new.answer
        )
        if old in quiz.unanchored:
            return _place(rest, replace(carried, state="added", suggestion=None))
        if collide(old, new):
            return _place(rest, accepted(old if old.span == new.span else carried))
        if old.state != "added":
            rest = replace(rest, rejected=(*rest.rejected, replace(old, id=new_gap_id())))
        return _place(rest, new)


def collide(one: Gap, other: Gap) -> bool:
    return one.sentence_id == other.sentence_id and overlap(one.span, other.span)


def new_gap_id() -> str:
    return f"g{uuid4().hex[:12]}"


def _new_gap(quiz: Quiz, asked: AddGap | Move) -> Gap:
    sentence, words = find_sentence(quiz, asked.sentence_id), asked.words
    seen = sentence if asked.old_text is None else replace(sentence, text=asked.old_text)
    if not 0 <= asked.start < asked.end <= len(seen.text) or seen.text[asked.start : asked.end] != words:
        raise changed_meanwhile("sentence")
    if not any(character.isalnum() for character in words):
        raise QGenError(f"“{words}” has no word in it. Choose a word or a phrase to blank.")
    start, answer = asked.start + len(words) - len(words.lstrip()), words.strip()
    gap = Gap(asked.gap_id or new_gap_id(), sentence.id, start, start + len(answer), answer, state="added")
    if followed := gap if seen == sentence else follower([seen], [sentence])(gap):
        return followed
    raise changed_meanwhile("sentence")


def _without(quiz: Quiz, gap_id: str) -> Quiz:
    return replace(
        quiz,
        gaps=tuple(gap for gap in quiz.gaps if gap.id != gap_id),
        unanchored=tuple(gap for gap in quiz.unanchored if gap.id != gap_id),
    )


def _place(quiz: Quiz, new: Gap) -> Quiz:
    """The new gap takes the place of suggestions, and of gaps that it covers whole.

    A rejection stays beneath it, and holds again if the gap goes.
    """
    for gap in quiz.gaps:
        if collide(gap, new) and gap.state != "suggested" and not new.start <= gap.start < gap.end <= new.end:
            raise QGenError(
                f"“{new.answer}” runs into the gap “{gap.answer}”. Change or remove that gap first."
            )
    return replace(quiz, gaps=(*(gap for gap in quiz.gaps if not collide(gap, new)), new))
