"""Classes, their students, what they were given and what they answered."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def table(name: str, keys: str, others: str = "", **parents: str) -> None:
    """All its columns are text. `parents` gives the table that a column refers to."""
    op.create_table(
        name,
        *(sa.Column(key, sa.Text, primary_key=True) for key in ("owner", *keys.split())),
        *(sa.Column(column, sa.Text, nullable=False) for column in others.split()),
        *(
            sa.ForeignKeyConstraint(
                ["owner", column], [f"{parent}.owner", f"{parent}.id"], ondelete="CASCADE"
            )
            for column, parent in parents.items()
        ),
    )


def upgrade() -> None:
    table("classes", "id", "value")
    table("students", "id", "class_id link device value", class_id="classes")
    table("assignments", "id", "class_id link recording_id value published", class_id="classes")
    table(
        "sittings",
        "assignment_id student_id",
        "class_id value",
        assignment_id="assignments",
        student_id="students",
    )
    table("kept_counts", "assignment_id", "value")
    table("deletions", "id")
    op.create_index("students_by_link", "students", ["link"], unique=True)
    op.create_index("students_by_class", "students", ["class_id", "device"])
    op.create_index("assignments_by_link", "assignments", ["link"], unique=True)
    op.create_index("sittings_by_student", "sittings", ["student_id"])
