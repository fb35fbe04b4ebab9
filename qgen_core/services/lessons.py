"""Making a quiz into a lesson, and the changes to a lesson that need the models."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from qgen_core.errors import QGenError
from qgen_core.exercise import freeze
from qgen_core.records import Purpose, Quiz, Settings, Shelved, Stage, WordToLearn
from qgen_core.services.edits import stages
from qgen_core.services.learning import Learning
from qgen_core.services.quizzes import Quizzes
from qgen_core.services.settings import checked
from qgen_core.services.words import Words
from qgen_core.store.scope import new_id

if TYPE_CHECKING:
    from qgen_core.lessons import Planner

NewStage = Literal["words", "story", "listening", "focus", "questions"]
HEADINGS: dict[NewStage, str] = {
    "words": "Before watching",
    "story": "First viewing",
    "listening": "Listening",
    "focus": "Language focus",
    "questions": "Questions",
}
# As many as fit both sides of one sheet, with the other stages.
_LISTENING_GAPS, _FOCUS_GAPS = 8, 6
_SENTENCES_A_FOCUS_GAP = 4
_WORDS_OFFERED = 16


class Lessons:
    """Each change is one edit of the quiz, so it can be undone."""

    def __init__(self, quizzes: Quizzes, learning: Learning, words: Words) -> None:
        self._quizzes, self._learning, self._words = quizzes, learning, words

    def planned(self, quiz: Quiz) -> Quiz:
        """A plain quiz as a lesson, which is not saved. Gaps that the teacher has reviewed stay."""
        from qgen_core import lessons

        is_reviewed = any(gap.state != "suggested" for gap in quiz.gaps)
        own: NewStage = "listening" if quiz.settings.purpose == "listening" else "focus"
        if not is_reviewed:
            settings, models = quiz.settings, self._learning.models()
            stretch = settings.time_range or lessons.best_stretch(quiz.transcript, settings.level, models)
            count = min(settings.count, _settings_for(own, quiz).count)
            quiz = replace(quiz, settings=replace(settings, time_range=stretch, count=count))
        planned = tuple(
            Stage(quiz.lesson[0].id, "gaps", HEADINGS[own]) if kind == own else _new_stage(kind, quiz)
            for kind in HEADINGS
            if kind != "questions"
        )
        to_fill = [stage.id for stage in planned if not (stage.is_open and is_reviewed)]
        lesson = self._planner().filled(replace(quiz, stages=planned), to_fill)
        if not freeze(lesson).items:
            raise QGenError(
                "There is too little text here for a lesson. Use a longer video, or more of this one."
            )
        return lesson

    def make(self, quiz_id: str) -> Quiz:
        quiz = self._quizzes.get(quiz_id)
        return quiz if quiz.stages else self._change(quiz_id, "make a lesson", self.planned)

    def add(self, quiz_id: str, kind: NewStage) -> Quiz:
        def added(quiz: Quiz) -> Quiz:
            stage = _new_stage(kind, quiz)
            quiz = stages.AddStage(stage).apply(quiz)
            return quiz if kind == "questions" else self._planner().filled(quiz, [stage.id])

        return self._change(quiz_id, "add a part", added)

    def suggest(self, quiz_id: str, stage_id: str) -> Quiz:
        return self._change(
            quiz_id, "suggest a part again", lambda quiz: self._planner().filled(quiz, [stage_id])
        )

    def set_focus(self, quiz_id: str, stage_id: str, structure: str | None) -> Quiz:
        """With no structure, the stage practises vocabulary. Its old gaps go."""
        purpose: Purpose = "grammar" if structure else "vocabulary"

        def refocused(quiz: Quiz) -> Quiz:
            own = quiz.opened(stages.find_stage(quiz, stage_id).id)
            focus = (structure,) if structure else ()
            settings = replace(own.settings, purpose=purpose, focus=focus, word_list=(), chosen_form=None)
            quiz = quiz.with_gaps_of(stage_id, replace(own, settings=settings, gaps=()))
            return self._planner().filled(quiz, [stage_id])

        return self._change(quiz_id, "change the language focus", refocused)

    def set_stretch(self, quiz_id: str, stretch: tuple[float, float] | None) -> Quiz:
        """Plan every stage again, for this part of the video."""

        def replanned(quiz: Quiz) -> Quiz:
            quiz = replace(quiz, settings=checked(replace(quiz.settings, time_range=stretch)))
            for id, own in quiz.gap_quizzes.items():
                quiz = quiz.with_gaps_of(id, replace(own, settings=replace(own.settings, time_range=stretch)))
            return self._planner().filled(quiz, [stage.id for stage in quiz.lesson])

        return self._change(quiz_id, "change the part of the video", replanned)

    def add_word(self, quiz_id: str, stage_id: str, typed: str) -> Quiz:
        [word, *_] = self._words.look_up(self._quizzes.get(quiz_id).transcript, typed)
        return self._quizzes.edit(quiz_id, stages.SetWord(stage_id, word))

    def set_word(self, quiz_id: str, stage_id: str, word: str, **changes: str) -> Quiz:
        """Change a word's meaning or translation, here and for the lessons to come."""
        quiz = self._quizzes.get(quiz_id)
        changed = replace(stages.find_word(quiz, stage_id, word), **changes)
        self._words.remember(quiz.transcript, changed)
        return self._quizzes.edit(quiz_id, stages.SetWord(stage_id, changed))

    def best_stretch(self, quiz: Quiz) -> tuple[float, float] | None:
        from qgen_core import lessons

        return lessons.best_stretch(quiz.transcript, quiz.settings.level, self._learning.models())

    def structures(self, quiz: Quiz) -> dict[str, int]:
        from qgen_core import lessons

        return lessons.structures_shown(quiz, self._learning.models())

    def _change(self, quiz_id: str, label: str, change: Callable[[Quiz], Quiz]) -> Quiz:
        """The models run outside the store's lock."""
        before = self._quizzes.describe(quiz_id)
        return self._quizzes.edit(quiz_id, stages.Replan(label, before, change(before)))

    def _words_to_teach(self, quiz: Quiz) -> list[WordToLearn]:
        watched = replace(
            quiz.transcript, sentences=tuple(filter(quiz.settings.covers, quiz.transcript.sentences))
        )
        return [word.to_learn for word in self._words.to_teach(watched, quiz.settings.level, _WORDS_OFFERED)]

    def _planner(self) -> Planner:
        from qgen_core import lessons

        return lessons.Planner(self._learning.models(), self._words_to_teach)


def _new_stage(kind: NewStage, quiz: Quiz) -> Stage:
    if kind == "listening" or kind == "focus":
        return Stage(new_id(), "gaps", HEADINGS[kind], shelved=Shelved(_settings_for(kind, quiz)))
    return Stage(new_id(), kind, HEADINGS[kind])


def _settings_for(kind: NewStage, quiz: Quiz) -> Settings:
    """The language focus chooses first, so in a short video it must leave some sentences for the rest."""
    level, stretch = quiz.settings.level, quiz.settings.time_range
    if kind == "listening":
        return Settings("listening", level, _LISTENING_GAPS, time_range=stretch)
    share = math.ceil(len(quiz.transcript.sentences) / _SENTENCES_A_FOCUS_GAP)
    return Settings("grammar", level, min(share, _FOCUS_GAPS), time_range=stretch)
