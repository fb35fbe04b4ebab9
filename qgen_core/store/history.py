"""What became of each edit of a quiz, and the way back and forward through them."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select

from qgen_core.store import parts
from qgen_core.store.scope import Scope
from qgen_core.store.tables import edits

Direction = Literal["undo", "redo"]
OPPOSITE: dict[Direction, Direction] = {"undo": "redo", "redo": "undo"}
# Parts of a quiz by name, with None for one that is absent.
Patch = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """An edit that can be undone or redone. `revision` is the quiz's when it was last done or undone."""

    key: str
    name: str
    revision: int


class History(Scope):
    def note(self, quiz_id: str, step: Step, undo: Patch | None = None, refusal: str = "") -> None:
        """After an edit that has an `undo`, nothing can be redone."""
        if undo:
            self._forget(quiz_id, "redo")
        row = {"quiz_id": quiz_id, **vars(step), "undo": _written(undo) if undo else None, "refusal": refusal}
        self._insert(edits, [row])

    def outcome(self, quiz_id: str, key: str) -> str | None:
        """Why the edit was refused: "" if it was not, and None if it has never arrived."""
        row = self._row(select(edits.c.refusal).where(edits.c.quiz_id == quiz_id, edits.c.key == key))
        return row.refusal if row else None

    def steps(self, quiz_id: str, direction: Direction, most: int | None = None) -> list[Step]:
        """In the order in which they would be taken."""
        query = select(*edits.c["key", "name", "revision"]).order_by(edits.c.revision.desc()).limit(most)
        rows = self._rows(query.where(edits.c.quiz_id == quiz_id, edits.c[direction].is_not(None)))
        return [Step(*row) for row in rows]

    def patch(self, quiz_id: str, key: str, direction: Direction) -> Patch:
        (texts,) = self._row(select(edits.c[direction]).where(edits.c.quiz_id == quiz_id, edits.c.key == key))
        return {name: None if text is None else parts.from_json(name, text) for name, text in texts.items()}

    def note_taken(self, quiz_id: str, step: Step, direction: Direction, way_back: Patch) -> None:
        values = {direction: None, OPPOSITE[direction]: _written(way_back), "revision": step.revision}
        self._update(edits, edits.c.quiz_id == quiz_id, edits.c.key == step.key, **values)

    def start_afresh(self, quiz_id: str) -> None:
        for direction in OPPOSITE:
            self._forget(quiz_id, direction)

    def _forget(self, quiz_id: str, direction: Direction) -> None:
        self._update(edits, edits.c.quiz_id == quiz_id, edits.c[direction].is_not(None), **{direction: None})


def _written(patch: Patch) -> dict[str, str | None]:
    return {name: None if part is None else parts.to_json(name, part) for name, part in patch.items()}
