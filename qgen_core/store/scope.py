"""The one place where rows are limited to their owner."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from qgen_core.store.database import Database

Condition = sa.ColumnElement[bool]


def new_id() -> str:
    return uuid4().hex


class Scope:
    """Queries on one owner's rows. The stores reach their tables only through these."""

    def __init__(self, database: Database, owner: str) -> None:
        self.database = database
        self.owner = owner

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self.database.reading()

    def writing(self) -> AbstractContextManager[sa.Connection]:
        """A transaction in which nobody else changes this owner's rows."""
        return self.database.writing(self.owner)

    def _rows(self, query: sa.Select) -> Sequence[Any]:
        table = query.selected_columns[0].table
        with self.reading() as connection:
            return connection.execute(query.where(table.c.owner == self.owner)).all()

    def _row(self, query: sa.Select) -> Any:
        return next(iter(self._rows(query.limit(1))), None)

    def _insert(self, table: sa.Table, rows: Iterable[Mapping[str, object]]) -> None:
        if owned := [{**row, "owner": self.owner} for row in rows]:
            with self.writing() as connection:
                connection.execute(table.insert(), owned)

    def _update(self, table: sa.Table, *where: Condition, **values: object) -> bool:
        """Whether any row matched."""
        statement = table.update().where(table.c.owner == self.owner, *where).values(values)
        with self.writing() as connection:
            return connection.execute(statement).rowcount > 0

    def _delete(self, table: sa.Table, *where: Condition) -> None:
        with self.writing() as connection:
            connection.execute(table.delete().where(table.c.owner == self.owner, *where))
