"""Quizzes, saved a few parts at a time."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import select

from qgen_core.errors import NotFound
from qgen_core.records import Level, Purpose, Quiz
from qgen_core.store import parts
from qgen_core.store.history import Direction, History, Step
from qgen_core.store.scope import Scope, new_id
from qgen_core.store.tables import now, quiz_parts, quizzes

_NAMES_PER_STATEMENT = 5000


@dataclass(frozen=True)
class Summary:
    id: str
    title: str
    purpose: Purpose
    level: Level
    gap_count: int
    updated_at: datetime


class QuizStore(Scope):
    # The quiz in hand and when it was saved, so that a run of clicks does not read it again each time.
    _latest: tuple[datetime | None, Quiz | None] = None, None

    @property
    def history(self) -> History:
        return History(self.database, self.owner)

    def library(self) -> list[Summary]:
        columns = quizzes.c["id", "title", "purpose", "level", "gap_count", "updated_at"]
        return [Summary(*row) for row in self._rows(select(*columns).order_by(quizzes.c.updated_at.desc()))]

    def has(self, quiz_id: str) -> bool:
        return bool(self._row(select(quizzes.c.id).where(quizzes.c.id == quiz_id)))

    def recording_id(self, quiz_id: str) -> str:
        return self._head(quiz_id).recording_id

    def recording_ids(self) -> set[str]:
        return {row.recording_id for row in self._rows(select(quizzes.c.recording_id))}

    def revision(self, quiz_id: str) -> int:
        return self._head(quiz_id).revision

    def get(self, quiz_id: str) -> Quiz:
        with self.reading():
            head = self._head(quiz_id)
            saved_at, quiz = self._latest
            if quiz and (quiz.id, quiz.revision, saved_at) == (quiz_id, head.revision, head.updated_at):
                return quiz
            rows = self._rows(select(*quiz_parts.c["name", "value"]).where(quiz_parts.c.quiz_id == quiz_id))
        found = {name: parts.from_json(name, text) for name, text in rows}
        quiz = parts.put_together(found, quiz_id, head.revision)
        self._latest = head.updated_at, quiz
        return quiz

    def add(self, quiz: Quiz, quiz_id: str = "", saved_at: datetime | None = None) -> Quiz:
        quiz = replace(quiz, id=quiz_id or new_id(), revision=0)
        with self.writing():
            self._insert(quizzes, [{"id": quiz.id, **_head_of(quiz, saved_at or now())}])
            self._insert_parts(quiz.id, parts.take_apart(quiz))
        return quiz

    def delete(self, quiz_id: str) -> None:
        self._delete(quizzes, quizzes.c.id == quiz_id)

    def save(self, quiz: Quiz, *, key: str = "", undo_name: str = "") -> Quiz:
        """Write what changed as the next revision. Call it in the `writing()` in which the quiz was read.

        `key` is noted in the history. The change can be undone if it has an `undo_name`.
        """
        old, new = parts.take_apart(self.get(quiz.id)), parts.take_apart(quiz)
        changed = [name for name in old | new if old.get(name) != new.get(name)]
        if changed:
            quiz = parts.put_together(new, quiz.id, quiz.revision + 1)
            self._write(quiz, changed, new)
        if key:
            undo = {name: old.get(name) for name in changed if undo_name}
            self.history.note(quiz.id, Step(key, undo_name, quiz.revision), undo)
        return quiz

    def take_step(self, quiz_id: str, step: Step, direction: Direction) -> None:
        """Undo or redo an edit, as the next revision. Call it in the `writing()` that found the step."""
        quiz, patch = self.get(quiz_id), self.history.patch(quiz_id, step.key, direction)
        old = parts.take_apart(quiz)
        new = {name: part for name, part in (old | patch).items() if part is not None}
        quiz = parts.put_together(new, quiz_id, quiz.revision + 1)
        self._write(quiz, list(patch), new)
        way_back = {name: old.get(name) for name in patch}
        self.history.note_taken(quiz_id, replace(step, revision=quiz.revision), direction, way_back)

    def _head(self, quiz_id: str) -> Any:
        if head := self._row(select(quizzes).where(quizzes.c.id == quiz_id)):
            return head
        raise NotFound("That quiz is not in your library. It may have been deleted.")

    def _write(self, quiz: Quiz, changed: list[str], new: dict[str, Any]) -> None:
        for start in range(0, len(changed), _NAMES_PER_STATEMENT):
            names = changed[start : start + _NAMES_PER_STATEMENT]
            self._delete(quiz_parts, quiz_parts.c.quiz_id == quiz.id, quiz_parts.c.name.in_(names))
        self._insert_parts(quiz.id, {name: new[name] for name in changed if name in new})
        saved_at = now()
        self._update(quizzes, quizzes.c.id == quiz.id, **_head_of(quiz, saved_at))
        self._latest = saved_at, quiz

    def _insert_parts(self, quiz_id: str, named: dict[str, Any]) -> None:
        rows = (
            {"quiz_id": quiz_id, "name": name, "value": parts.to_json(name, named[name])} for name in named
        )
        self._insert(quiz_parts, rows)


def _head_of(quiz: Quiz, saved_at: datetime) -> dict[str, Any]:
    return {
        "revision": quiz.revision,
        "title": quiz.transcript.video.title,
        "purpose": quiz.settings.purpose,
        "level": quiz.settings.level,
        "gap_count": sum(len(own.gaps) for own in quiz.gap_quizzes.values()),
        "recording_id": quiz.transcript.video.recording_id,
        "updated_at": saved_at,
    }
