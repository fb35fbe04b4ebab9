"""Saving a teacher's edits, each exactly once, and undoing and redoing them."""

import logging
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from qgen_core.errors import QGenError, explain
from qgen_core.records import Quiz
from qgen_core.services import edits
from qgen_core.services.decisions import decisions_in
from qgen_core.services.staging import open_stage_id, opened_at
from qgen_core.store import Store
from qgen_core.store.examples import ExampleSet
from qgen_core.store.history import OPPOSITE, Direction, Patch, Step
from qgen_core.store.scope import new_id
from qgen_core.store.tables import now
from qgen_core.wording import one_line

_DIRECTIONS: dict[object, Direction] = {"Undo": "undo", "Redo": "redo"}
_STEPS_IN_VIEW = 30


@dataclass(frozen=True)
class Standing:
    """A quiz with the steps that lead from it, next first, and what they would change, by their revision."""

    quiz: Quiz
    steps: dict[Direction, list[Step]]
    patches: dict[int, Patch]


class Editing:
    """A `key` is any unique id of one click. Sent twice, the click is applied once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._history = store.quizzes.history

    def edit(self, quiz_id: str, action: edits.Action, key: str = "") -> Quiz:
        """Apply and save an action. It needs no models: call `describe` afterwards."""
        with self._store.writing():
            quiz = self._store.quizzes.get(quiz_id)
            if self._history.outcome(quiz_id, key) is not None:
                return quiz
            return self._save(action, key or new_id(), quiz, action.apply(quiz))

    def undo(self, quiz_id: str) -> Quiz:
        return self._take_step(quiz_id, "undo")

    def redo(self, quiz_id: str) -> Quiz:
        return self._take_step(quiz_id, "redo")

    def receive(self, quiz_id: str, *messages: Mapping[str, Any]) -> list[str]:
        """Save the editor's messages in order, and say of each why it was refused, or "".

        Sent again, they have the same outcomes. After an error nothing was stored, so they must be.
        """
        with self._store.writing() if messages else nullcontext():
            return [self._settle(quiz_id, message) for message in messages]

    def standing(self, quiz_id: str, known_revisions: Collection[int] = ()) -> Standing:
        """Patches that the caller knows already are left out."""
        with self._store.reading():
            steps = {each: self._history.steps(quiz_id, each, _STEPS_IN_VIEW) for each in OPPOSITE}
            patches = {
                step.revision: self._history.patch(quiz_id, step.key, direction)
                for direction in steps
                for step in steps[direction]
                if step.revision not in known_revisions
            }
            return Standing(self._store.quizzes.get(quiz_id), steps, patches)

    def _settle(self, quiz_id: str, message: Mapping[str, Any]) -> str:
        quiz, key = self._store.quizzes.get(quiz_id), message["key"]
        if (outcome := self._history.outcome(quiz_id, key)) is not None:
            return outcome
        if direction := _DIRECTIONS.get(message.get("action")):
            refusal = self._step_through(quiz_id, direction, message["edit_key"])
        else:
            try:
                action = edits.parse(message)
                seen = opened_at(quiz, message.get("stage_id", ""))
                changed = action.apply(seen)
            except Exception as error:  # those steps store nothing, and would only fail again
                refusal = one_line(explain(error))
                if not isinstance(error, QGenError):
                    logging.getLogger(__name__).exception("An edit could not be applied")
            else:
                self._save(action, key, seen, changed, open_stage_id(quiz))
                return ""
        self._history.note(quiz_id, Step(key, "", quiz.revision), refusal=refusal)
        return refusal

    def _save(
        self, action: edits.Action, key: str, before: Quiz, changed: Quiz, leave_open: str = ""
    ) -> Quiz:
        after = self._store.quizzes.save(opened_at(changed, leave_open), key=key, undo_name=action.label)
        is_same_stage = open_stage_id(before) in (open_stage_id(changed), "")
        if is_same_stage and (decisions := decisions_in(action, key, before, changed)):
            title = after.transcript.video.title
            self._store.log.add(ExampleSet(after.id, title, now(), decisions=decisions))
        return after

    def _step_through(self, quiz_id: str, direction: Direction, edit_key: str) -> str:
        """Undo or redo the edit that the teacher meant and never another, or say why not."""
        steps = self._history.steps(quiz_id, direction)
        keys = [step.key for step in steps]
        if edit_key in keys[:1]:
            self._take_step(quiz_id, direction)
        elif edit_key in keys:
            return f"A later edit ({steps[0].name}) was made elsewhere. Look at the quiz as it is now first."
        elif direction == "redo" and edit_key not in (s.key for s in self._history.steps(quiz_id, "undo")):
            return "The quiz has changed since that edit was undone."
        return ""

    def _take_step(self, quiz_id: str, direction: Direction) -> Quiz:
        with self._store.writing():
            for step in self._history.steps(quiz_id, direction, 1):
                note = self._store.log.note_undone if direction == "undo" else self._store.log.note_redone
                note(quiz_id, step.key)
                self._store.quizzes.take_step(quiz_id, step, direction)
            return self._store.quizzes.get(quiz_id)
