"""A transcription remembers the purpose, level and count that it was started for."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("settings", sa.Text, nullable=False, server_default="null"))
