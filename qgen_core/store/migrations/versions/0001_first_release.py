"""The first release's tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TEXT, INTEGER, BOOLEAN, BYTES = sa.Text(), sa.Integer(), sa.Boolean(), sa.LargeBinary()
MOMENT = sa.DateTime(timezone=True)


def create(name: str, keys: dict[str, Any], /, *others: sa.schema.SchemaItem, **required: Any) -> None:
    keys = {"owner": TEXT, **keys}
    op.create_table(
        name,
        *(sa.Column(key, kind, primary_key=True, autoincrement=False) for key, kind in keys.items()),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *others,
    )


def child_of(parent: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["owner", column], [f"{parent}.owner", f"{parent}.id"], ondelete="CASCADE")


def upgrade() -> None:
    create(
        "quizzes",
        {"id": TEXT},
        revision=INTEGER,
        title=TEXT,
        purpose=TEXT,
        level=TEXT,
        gap_count=INTEGER,
        recording_id=TEXT,
        updated_at=MOMENT,
    )
    create("quiz_parts", {"quiz_id": TEXT, "name": TEXT}, child_of("quizzes", "quiz_id"), value=TEXT)
    create(
        "edits",
        {"quiz_id": TEXT, "key": TEXT},
        sa.Column("undo", sa.JSON),
        child_of("quizzes", "quiz_id"),
        revision=INTEGER,
        name=TEXT,
    )
    create("recordings", {"id": TEXT}, suffix=TEXT, complete=BOOLEAN, added_at=MOMENT)
    create(
        "recording_chunks",
        {"recording_id": TEXT, "number": INTEGER},
        child_of("recordings", "recording_id"),
        data=BYTES,
    )
    create("lessons", {"id": TEXT}, title=TEXT, added_at=MOMENT, pairs=TEXT)
    create(
        "decisions",
        {"lesson_id": TEXT, "number": INTEGER},
        sa.Column("decision", TEXT),
        child_of("lessons", "lesson_id"),
        edit_key=TEXT,
    )
    create(
        "model_versions",
        {"number": INTEGER},
        created_at=MOMENT,
        pair_count=INTEGER,
        changes=sa.JSON(),
        checksum=TEXT,
        damaged=BOOLEAN,
        weights=BYTES,
    )
    create("learning_states", {}, live_version=INTEGER, paused=BOOLEAN, learned_from=TEXT, warning=TEXT)
    create(
        "jobs",
        {"id": TEXT},
        kind=TEXT,
        title=TEXT,
        state=TEXT,
        progress=sa.Float(),
        message=TEXT,
        quiz_id=TEXT,
        video=TEXT,
        attempt=INTEGER,
        created_at=MOMENT,
        heard_at=MOMENT,
    )
    op.create_index("jobs_by_state", "jobs", ["state"])
