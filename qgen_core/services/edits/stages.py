"""Actions on the stages of a lesson."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from qgen_core.errors import QGenError
from qgen_core.records import OwnQuestion, Quiz, Shelved, Stage, WordToLearn
from qgen_core.services.edits.action import Action, changed_meanwhile, find_sentence
from qgen_core.wording import one_line

MOST_STAGES = 12
MOST_ENTRIES = 26  # one for each letter
MOST_CHARACTERS = 600

T = TypeVar("T")


def find_stage(quiz: Quiz, stage_id: str) -> Stage:
    for stage in quiz.lesson:
        if stage.id == stage_id:
            return stage
    raise changed_meanwhile("part")


def find_word(quiz: Quiz, stage_id: str, spelling: str) -> WordToLearn:
    for word in find_stage(quiz, stage_id).words:
        if word.word == spelling:
            return word
    raise changed_meanwhile("word")


class _LessonAction(Action):
    # Gaps come and go with their stage, which says nothing of them.
    weight = 0.0


@dataclass(frozen=True)
class OpenStage(_LessonAction):
    """Make a stage's gaps the ones that are reviewed."""

    label = "review another part"
    stage_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        return quiz.opened(find_stage(quiz, self.stage_id).id)


@dataclass(frozen=True)
class Replan(_LessonAction):
    """Take what the models made of the quiz, unless it was edited while they ran."""

    name: str
    before: Quiz
    after: Quiz

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.name

    def apply(self, quiz: Quiz) -> Quiz:
        if quiz.revision != self.before.revision:
            raise changed_meanwhile("lesson")
        return self.after


@dataclass(frozen=True)
class AddStage(_LessonAction):
    label = "add a part"
    stage: Stage

    def apply(self, quiz: Quiz) -> Quiz:
        if len(quiz.lesson) >= MOST_STAGES:
            raise QGenError(f"A lesson has {MOST_STAGES} parts at most. Remove one first.")
        named = (
            replace(stage, heading=quiz.settings.purpose.capitalize()) if not quiz.stages else stage
            for stage in quiz.lesson
        )
        return _with_one_open(replace(quiz, stages=(*named, self.stage)))


@dataclass(frozen=True)
class RemoveStage(_LessonAction):
    label = "remove a part"
    stage_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        removed = find_stage(quiz, self.stage_id)
        others = tuple(stage for stage in quiz.lesson if stage.id != removed.id)
        if not others:
            raise QGenError(
                "This is the lesson’s only part. To be rid of it, delete the quiz in the Library."
            )
        if removed.is_open:
            quiz = replace(quiz, **vars(Shelved(quiz.settings)))
        return _with_one_open(replace(quiz, stages=others))


@dataclass(frozen=True)
class MoveStage(_LessonAction):
    """`by` is -1 for one place earlier, and 1 for one later."""

    label = "move a part"
    stage_id: str
    by: int

    def apply(self, quiz: Quiz) -> Quiz:
        stages = list(quiz.lesson)
        place = stages.index(find_stage(quiz, self.stage_id))
        stages.insert(max(place + self.by, 0), stages.pop(place))
        return replace(quiz, stages=tuple(stages))


@dataclass(frozen=True)
class _StageAction(_LessonAction):
    stage_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        return quiz.with_stage(self.changed(find_stage(quiz, self.stage_id), quiz))

    @abstractmethod
    def changed(self, stage: Stage, quiz: Quiz) -> Stage: ...


@dataclass(frozen=True)
class SetStageText(_StageAction):
    """Whatever is None is left alone."""

    label = "change a part’s wording"
    heading: str | None = None
    instructions: str | None = None
    rule: str | None = None

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        return replace(
            stage,
            heading=stage.heading if self.heading is None else _tidied(self.heading),
            instructions=stage.instructions if self.instructions is None else _tidied(self.instructions),
            rule=stage.rule if self.rule is None else _tidied(self.rule),
        )


@dataclass(frozen=True)
class SetWrongWords(_StageAction):
    """Ask a listening stage's gaps as "correct the wrong word", or as gaps again."""

    label = "change the listening task"
    is_on: bool

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        if not stage.has_gaps:
            raise changed_meanwhile("part")
        return replace(stage, kind="wrong_words" if self.is_on else "gaps")


@dataclass(frozen=True)
class SetWord(_StageAction):
    """Add a word, or change the one with the same spelling."""

    label = "change a word to learn"
    word: WordToLearn

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        new = WordToLearn(**{name: _tidied(text) for name, text in vars(self.word).items()})
        if not new.word:
            raise QGenError("Type the word first.")
        old = next((word for word in stage.words if word.word.lower() == new.word.lower()), None)
        return replace(stage, words=_replaced(stage.words, old, new))


@dataclass(frozen=True)
class RemoveWord(_StageAction):
    label = "remove a word to learn"
    word: str

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        return replace(stage, words=tuple(word for word in stage.words if word.word != self.word))


@dataclass(frozen=True)
class PickSentence(_StageAction):
    """Put a sentence among those to order, or take it out."""

    label = "change the sentences to order"
    sentence_id: str
    is_picked: bool

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        others = tuple(id for id in stage.sentence_ids if id != self.sentence_id)
        if self.is_picked:
            others = _replaced(others, None, find_sentence(quiz, self.sentence_id).id)
        return replace(stage, sentence_ids=others)


@dataclass(frozen=True)
class SetQuestion(_StageAction):
    """Put `new` in the place of `old`. With no `old` it is added; with no `new`, `old` is removed."""

    label = "change a question"
    old: OwnQuestion | None
    new: OwnQuestion | None

    def changed(self, stage: Stage, quiz: Quiz) -> Stage:
        if self.old and self.old not in stage.questions:
            raise changed_meanwhile("question")
        new = self.new and OwnQuestion(
            _tidied(self.new.prompt),
            _tidied(self.new.answer),
            tuple(filter(None, map(_tidied, self.new.wrong_options))),
        )
        if new and not new.prompt:
            raise QGenError("Type the question first.")
        if new and new.wrong_options and not new.answer:
            raise QGenError("A question with wrong options needs its right answer too.")
        return replace(stage, questions=_replaced(stage.questions, self.old, new))


def _with_one_open(quiz: Quiz) -> Quiz:
    waiting = [stage for stage in quiz.stages if stage.has_gaps]
    is_settled = not waiting or any(stage.is_open for stage in waiting)
    return quiz if is_settled else quiz.opened(waiting[0].id)


def _replaced(entries: Sequence[T], old: T | None, new: T | None) -> tuple[T, ...]:
    place = len(entries) if old is None else entries.index(old)
    if place >= MOST_ENTRIES:
        raise QGenError(f"A part holds {MOST_ENTRIES} at most. Add another part for the rest.")
    return (*entries[:place], *([] if new is None else [new]), *entries[place + 1 :])


def _tidied(typed: str) -> str:
    if len(text := one_line(typed)) > MOST_CHARACTERS:
        raise QGenError(f"That has {len(text):,} characters. The most is {MOST_CHARACTERS}.")
    return text
