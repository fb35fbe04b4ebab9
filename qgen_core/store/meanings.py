"""The meanings and translations that a teacher chose or wrote."""

from dataclasses import asdict

from sqlalchemy import select

from qgen_core.records import OwnMeaning
from qgen_core.store.scope import Scope
from qgen_core.store.tables import meanings


class MeaningStore(Scope):
    def all(self) -> list[OwnMeaning]:
        columns = meanings.c["word", "sense", "meaning", "translation", "chosen_in"]
        rows = self._rows(select(*columns).order_by(meanings.c.word, meanings.c.sense))
        return [OwnMeaning(**row._asdict() | {"chosen_in": tuple(row.chosen_in)}) for row in rows]

    def add(self, own: OwnMeaning) -> bool:
        """Unless the teacher has their own for that sense already."""
        with self.writing():
            if self._row(select(meanings.c.word).filter_by(word=own.word, sense=own.sense)):
                return False
            self._insert(meanings, [asdict(own)])
        return True

    def put(self, own: OwnMeaning) -> None:
        with self.writing():
            self._delete(meanings, meanings.c.word == own.word, meanings.c.sense == own.sense)
            self._insert(meanings, [asdict(own)])
