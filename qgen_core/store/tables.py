"""The schema. Every row has an owner. A change here needs a new file in migrations/versions/."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()


class Moment(sa.TypeDecorator[datetime]):
    """A time that comes back in UTC, though SQLite keeps no zone."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> datetime:
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def _key(name: str, kind: Any = sa.Text) -> sa.Column:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any = sa.Text) -> sa.Column:
    return sa.Column(name, kind, nullable=False)


def _belongs_to(parent: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["owner", column], [f"{parent}.owner", f"{parent}.id"], ondelete="CASCADE")


def _table(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    return sa.Table(name, metadata, _key("owner"), *columns)


# What the library shows. The quiz itself is in quiz_parts.
quizzes = _table(
    "quizzes",
    _key("id"),
    _column("revision", sa.Integer),
    _column("title"),
    _column("purpose"),
    _column("level"),
    _column("gap_count", sa.Integer),
    _column("recording_id"),
    _column("updated_at", Moment),
)

# One row of JSON for each sentence, gap and so on, so that an edit writes only what it changed.
quiz_parts = _table(
    "quiz_parts", _key("quiz_id"), _key("name"), _column("value"), _belongs_to("quizzes", "quiz_id")
)

# `undo` holds the parts as they were, if the edit can be undone. Once it is, `redo` holds the way back.
edits = _table(
    "edits",
    _key("quiz_id"),
    _key("key"),
    _column("revision", sa.Integer),
    _column("name"),
    sa.Column("undo", sa.JSON(none_as_null=True)),
    sa.Column("redo", sa.JSON(none_as_null=True)),
    sa.Column("refusal", sa.Text, nullable=False, server_default=""),
    _belongs_to("quizzes", "quiz_id"),
)

recordings = _table(
    "recordings", _key("id"), _column("suffix"), _column("complete", sa.Boolean), _column("added_at", Moment)
)

recording_chunks = _table(
    "recording_chunks",
    _key("recording_id"),
    _key("number", sa.Integer),
    _column("data", sa.LargeBinary),
    _belongs_to("recordings", "recording_id"),
)

# A reviewed quiz (it has the quiz's id, and outlives it) or an imported worksheet with its `pairs`.
example_sets = _table(
    "example_sets", _key("id"), _column("title"), _column("added_at", Moment), _column("pairs")
)

# Append-only. A row without a `decision` says that its edit was undone; a redo logs it again.
decisions = _table(
    "decisions",
    _key("set_id"),
    _key("number", sa.Integer),
    _column("edit_key"),
    sa.Column("decision", sa.Text),
    _belongs_to("example_sets", "set_id"),
)

# A teacher's own choice, wording and translation of a word's sense.
meanings = _table(
    "meanings",
    _key("word"),
    _key("sense"),
    _column("meaning"),
    _column("translation"),
    _column("chosen_in", sa.JSON),
)

model_versions = _table(
    "model_versions",
    _key("number", sa.Integer),
    _column("created_at", Moment),
    _column("pair_count", sa.Integer),
    _column("changes", sa.JSON),
    _column("checksum"),
    _column("damaged", sa.Boolean),
    _column("weights", sa.LargeBinary),
)

learning_states = _table(
    "learning_states",
    _column("live_version", sa.Integer),
    _column("paused", sa.Boolean),
    _column("learned_from"),
    _column("warning"),
)

jobs = _table(
    "jobs",
    _key("id"),
    _column("kind"),
    _column("title"),
    _column("state"),
    _column("progress", sa.Float),
    _column("message"),
    _column("quiz_id"),
    _column("video"),
    sa.Column("settings", sa.Text, nullable=False, server_default="null"),
    _column("attempt", sa.Integer),
    _column("created_at", Moment),
    _column("heard_at", Moment),
    sa.Index("jobs_by_state", "state"),
)

# A digest of each sign-in that was ended before its time.
sign_outs = _table("sign_outs", _key("id"))

# In the tables from here on, `value` is a record of qgen_core.classes.records, as JSON.
classes = _table("classes", _key("id"), _column("value"))

students = _table(
    "students",
    _key("id"),
    *map(_column, ("class_id", "link", "device", "value")),
    _belongs_to("classes", "class_id"),
    sa.Index("students_by_link", "link", unique=True),
    sa.Index("students_by_class", "class_id", "device"),
)

assignments = _table(
    "assignments",
    _key("id"),
    *map(_column, ("class_id", "link", "recording_id", "value", "published")),
    _belongs_to("classes", "class_id"),
    sa.Index("assignments_by_link", "link", unique=True),
)

# One student's answers to one assignment.
sittings = _table(
    "sittings",
    _key("assignment_id"),
    _key("student_id"),
    *map(_column, ("class_id", "value")),
    _belongs_to("assignments", "assignment_id"),
    _belongs_to("students", "student_id"),
    sa.Index("sittings_by_student", "student_id"),
)

# How many deleted students got each gap right. It outlives the assignment's class.
kept_counts = _table("kept_counts", _key("assignment_id"), _column("value"))

# The random ids of deleted classes and students, so that no backup brings them back.
deletions = _table("deletions", _key("id"))
