"""An undone edit can be redone, and a refused one is remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("edits", sa.Column("redo", sa.JSON(none_as_null=True)))
    op.add_column("edits", sa.Column("refusal", sa.Text, nullable=False, server_default=""))
