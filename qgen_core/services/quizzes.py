"""The library, and the work on one quiz: suggesting, editing and exporting."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qgen_core.difficulty.insights import Profile
from qgen_core.records import Picker, Quiz, Settings, Span
from qgen_core.services import merging, school
from qgen_core.services.editing import Editing
from qgen_core.services.edits import SetDetails
from qgen_core.services.learning import Learning
from qgen_core.services.settings import checked
from qgen_core.services.sources import Sources
from qgen_core.services.staging import opened_like
from qgen_core.services.words import Words
from qgen_core.store import Store
from qgen_core.store.quizzes import Summary
from qgen_core.store.scope import new_id

if TYPE_CHECKING:
    from qgen_core.exports import Export, ExportSetup


class Quizzes(Editing):
    def __init__(self, store: Store, sources: Sources, learning: Learning) -> None:
        super().__init__(store)
        self._sources = sources
        self._learning = learning
        self._words = Words(store)

    def library(self) -> list[Summary]:
        return self._store.quizzes.library()

    def get(self, quiz_id: str) -> Quiz:
        return self._store.quizzes.get(quiz_id)

    def revision(self, quiz_id: str) -> int:
        return self._store.quizzes.revision(quiz_id)

    def add(self, quiz: Quiz, recording: Path | None = None) -> Quiz:
        """Keep a quiz that was made outside the library."""
        if recording:
            video = replace(quiz.transcript.video, recording_id=self._store.recordings.add_file(recording))
            quiz = replace(quiz, transcript=replace(quiz.transcript, video=video))
        return self._store.quizzes.add(quiz)

    def copy(self, quiz_id: str) -> Quiz:
        quiz = self.get(quiz_id)
        return self._store.quizzes.add(SetDetails(title=f"{quiz.transcript.video.title} (copy)").apply(quiz))

    def delete(self, quiz_id: str) -> None:
        """What the models learned from the quiz stays in the log."""
        self._store.delete_quiz(quiz_id)

    def hand_to(self, quiz_id: str, address: str) -> None:
        """Put a copy, with its recording, in a colleague's library."""
        quiz = self.get(quiz_id)
        colleague = Store(self._store.database, school.owner_at(address))
        if recording := self._sources.recording(quiz):
            colleague.recordings.add_file(recording)
        colleague.quizzes.add(quiz)

    def suggest(self, quiz_id: str, settings: Settings | None = None) -> Quiz:
        """As after an edit, call `describe` next. The teacher need not wait for that to see the gaps."""
        from qgen_core import lessons

        quiz = self.get(quiz_id)
        asked = merging.with_settings(quiz, checked(settings or quiz.settings))
        suggested = lessons.choose_apart(asked, self._learning.models())
        with self._store.writing():
            saved = self.get(quiz_id)
            latest = opened_like(saved, quiz)
            merged = merging.with_suggestions(latest, suggested)
            merged = merging.with_changed_settings(merged, quiz.settings, latest.settings)
            if latest.gap_ids or latest.stages:
                return self._store.quizzes.save(
                    opened_like(merged, saved), key=new_id(), undo_name="suggest gaps"
                )
            self._history.start_afresh(quiz_id)  # the first gaps make the quiz, and are no edit of it
            return self._store.quizzes.save(merged)

    def describe(self, quiz_id: str) -> Quiz:
        """Give new and changed gaps their level, alternatives and distractors."""
        quiz = self.get(quiz_id)
        if quiz.is_described:
            return quiz
        from qgen_core import pipeline

        waiting = {
            id: own for id, own in quiz.gap_quizzes.items() if not all(gap.description for gap in own.gaps)
        }
        described = {id: pipeline.describe(own, self._learning.models()) for id, own in waiting.items()}
        with self._store.writing():
            latest = self.get(quiz_id)
            for id, own in latest.gap_quizzes.items():
                if id in described:
                    latest = latest.with_gaps_of(id, merging.with_descriptions(own, described[id]))
            return self._store.quizzes.save(latest)

    def picks(self, quiz: Quiz) -> dict[str, dict[Picker, Span]]:
        from qgen_core import pipeline

        return pipeline.picks(quiz, self._learning.models())

    def structures(self, quiz: Quiz) -> dict[str, int]:
        from qgen_core import pipeline

        return pipeline.structures_in(quiz, self._learning.models())

    def profile(self, quiz: Quiz) -> Profile:
        from qgen_core import pipeline

        return pipeline.profile(quiz.part, self._learning.models())

    def export(self, quiz_id: str, format: str, setup: ExportSetup | None = None) -> Export:
        from qgen_core import exports

        quiz = self.describe(quiz_id)
        return self.export_unsaved(
            quiz, format, replace(setup or exports.ExportSetup(), recording=self._sources.recording(quiz))
        )

    def export_unsaved(self, quiz: Quiz, format: str, setup: ExportSetup) -> Export:
        from qgen_core import exports

        meanings = self._words.meanings(quiz) if format == "anki" else {}
        return exports.export(quiz, format, replace(setup, meanings=meanings))
