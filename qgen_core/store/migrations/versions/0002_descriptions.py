"""A gap gets a description apart from the teacher's decisions, and the log's "lessons" their own name."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from qgen_core.store.upgrades import gap_from_format_1

revision = "0002"
down_revision = "0001"


def upgraded(name: str, part: str | None) -> str | None:
    is_gap = name.partition(":")[0] in ("gap", "rejected", "unanchored")
    return json.dumps(gap_from_format_1(json.loads(part))) if part and is_gap else part


def rewrite(name: str, key: str, column: sa.ColumnClause, change: Callable[[str, Any], Any]) -> None:
    keys: list[sa.ColumnClause] = [sa.column(each) for each in ("owner", "quiz_id", key)]
    table, connection = sa.table(name, *keys, column), op.get_bind()
    for *place, old in connection.execute(table.select().where(column.is_not(None))).all():
        if (new := change(place[-1], old)) != old:
            here = (each == value for each, value in zip(keys, place, strict=True))
            connection.execute(table.update().where(*here).values({column.name: new}))


def upgrade() -> None:
    op.rename_table("lessons", "example_sets")
    op.execute("ALTER TABLE decisions RENAME COLUMN lesson_id TO set_id")
    rewrite("quiz_parts", "name", sa.column("value"), upgraded)
    rewrite(
        "edits",
        "key",
        sa.column("undo", sa.JSON),
        lambda _, undo: {name: upgraded(name, part) for name, part in undo.items()},
    )
