"""The append-only log of a teacher's decisions. Rows leave it only when the teacher deletes a set of them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

from pydantic import TypeAdapter
from sqlalchemy import select

from qgen_core.records import Pair
from qgen_core.store.examples import Decision, ExampleSet
from qgen_core.store.scope import Scope
from qgen_core.store.tables import decisions, example_sets

_DECISION = TypeAdapter(Decision)
_PAIRS = TypeAdapter(tuple[Pair, ...])


class Log(Scope):
    def titles(self) -> dict[str, str]:
        return dict(self._rows(select(*example_sets.c["id", "title"]).order_by(example_sets.c.added_at)))

    def example_sets(self, only: str | None = None) -> list[ExampleSet]:
        """Oldest first: all of them, or the one with that id."""
        sets = select(example_sets).order_by(example_sets.c.added_at, example_sets.c.id)
        logged = select(decisions).order_by(decisions.c.number)
        if only is not None:
            sets, logged = sets.where(example_sets.c.id == only), logged.where(decisions.c.set_id == only)
        with self.reading():
            heads, rows = self._rows(sets), self._rows(logged)
        undone_at = {(row.set_id, row.edit_key): row.number for row in rows if row.decision is None}
        standing = defaultdict(list)
        for row in rows:
            if row.number > undone_at.get((row.set_id, row.edit_key), 0):
                standing[row.set_id].append(_DECISION.validate_json(row.decision))
        for made in standing.values():
            made.sort(key=lambda decision: decision.made_at)  # A restore can append older ones.
        return [
            ExampleSet(
                head.id, head.title, head.added_at, _PAIRS.validate_json(head.pairs), tuple(standing[head.id])
            )
            for head in heads
        ]

    def add(self, examples: ExampleSet) -> bool:
        """Log whatever is new in the set, and say whether anything was."""
        keys = {decision.edit_key for decision in examples.decisions}
        with self.writing():
            is_new = not self._update(example_sets, example_sets.c.id == examples.id, title=examples.title)
            if is_new:
                pairs = _PAIRS.dump_json(examples.imported_pairs).decode()
                head = {"id": examples.id, "title": examples.title, "added_at": examples.when, "pairs": pairs}
                self._insert(example_sets, [head])
            logged = self._logged(examples.id, keys)
            new = [decision for decision in examples.decisions if decision.edit_key not in logged]
            self._append(examples.id, ((made.edit_key, _DECISION.dump_json(made).decode()) for made in new))
        return is_new or bool(new)

    def note_undone(self, set_id: str, edit_key: str) -> None:
        with self.writing():
            if self._logged(set_id, {edit_key}):
                self._append(set_id, [(edit_key, None)])

    def note_redone(self, set_id: str, edit_key: str) -> None:
        query = select(decisions.c.decision).order_by(decisions.c.number)
        with self.writing():
            rows = self._rows(query.where(decisions.c.set_id == set_id, decisions.c.edit_key == edit_key))
            first_made = takewhile(bool, (row.decision for row in rows))
            self._append(set_id, ((edit_key, decision) for decision in first_made))

    def forget(self, set_id: str | None) -> None:
        """Delete one set, or with None all of them."""
        self._delete(example_sets, *([] if set_id is None else [example_sets.c.id == set_id]))

    def _logged(self, set_id: str, keys: set[str]) -> set[str]:
        query = select(decisions.c.edit_key).where(decisions.c.set_id == set_id)
        return {row.edit_key for row in self._rows(query.where(decisions.c.edit_key.in_(keys)))}

    def _append(self, set_id: str, entries: Iterable[tuple[str, str | None]]) -> None:
        numbers = select(decisions.c.number).where(decisions.c.set_id == set_id)
        last = self._row(numbers.order_by(decisions.c.number.desc()))
        self._insert(
            decisions,
            (
                {"set_id": set_id, "number": number, "edit_key": key, "decision": decision}
                for number, (key, decision) in enumerate(entries, last.number + 1 if last else 1)
            ),
        )
