"""The append-only log of a teacher's decisions. Rows leave it only when the teacher deletes a lesson."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import TypeAdapter
from sqlalchemy import select

from qgen_core.records import Pair
from qgen_core.store.lessons import Decision, Lesson
from qgen_core.store.scope import Scope
from qgen_core.store.tables import decisions, lessons

_DECISION = TypeAdapter(Decision)
_PAIRS = TypeAdapter(tuple[Pair, ...])


class Log(Scope):
    def lessons(self) -> list[Lesson]:
        """Oldest first."""
        with self.reading():
            heads = self._rows(select(lessons).order_by(lessons.c.added_at, lessons.c.id))
            rows = self._rows(select(decisions).order_by(decisions.c.number))
        undone = {(row.lesson_id, row.edit_key) for row in rows if row.decision is None}
        standing = defaultdict(list)
        for row in rows:
            if (row.lesson_id, row.edit_key) not in undone:
                standing[row.lesson_id].append(_DECISION.validate_json(row.decision))
        for made in standing.values():
            made.sort(key=lambda decision: decision.made_at)  # A restore can append older ones.
        return [
            Lesson(
                head.id, head.title, head.added_at, _PAIRS.validate_json(head.pairs), tuple(standing[head.id])
            )
            for head in heads
        ]

    def add(self, lesson: Lesson) -> bool:
        """Log whatever is new in the lesson, and say whether anything was."""
        keys = {decision.edit_key for decision in lesson.decisions}
        with self.writing():
            is_new = not self._update(lessons, lessons.c.id == lesson.id, title=lesson.title)
            if is_new:
                pairs = _PAIRS.dump_json(lesson.imported_pairs).decode()
                head = {"id": lesson.id, "title": lesson.title, "added_at": lesson.when, "pairs": pairs}
                self._insert(lessons, [head])
            logged = self._logged(lesson.id, keys)
            new = [decision for decision in lesson.decisions if decision.edit_key not in logged]
            self._append(lesson.id, ((made.edit_key, _DECISION.dump_json(made).decode()) for made in new))
        return is_new or bool(new)

    def note_undone(self, lesson_id: str, edit_key: str) -> None:
        with self.writing():
            if self._logged(lesson_id, {edit_key}):
                self._append(lesson_id, [(edit_key, None)])

    def forget(self, lesson_id: str | None) -> None:
        """Delete one lesson, or with None all of them."""
        self._delete(lessons, *([] if lesson_id is None else [lessons.c.id == lesson_id]))

    def _logged(self, lesson_id: str, keys: set[str]) -> set[str]:
        query = select(decisions.c.edit_key).where(decisions.c.lesson_id == lesson_id)
        return {row.edit_key for row in self._rows(query.where(decisions.c.edit_key.in_(keys)))}

    def _append(self, lesson_id: str, entries: Iterable[tuple[str, str | None]]) -> None:
        numbers = select(decisions.c.number).where(decisions.c.lesson_id == lesson_id)
        last = self._row(numbers.order_by(decisions.c.number.desc()))
        self._insert(
            decisions,
            (
                {"lesson_id": lesson_id, "number": number, "edit_key": key, "decision": decision}
                for number, (key, decision) in enumerate(entries, last.number + 1 if last else 1)
            ),
        )
