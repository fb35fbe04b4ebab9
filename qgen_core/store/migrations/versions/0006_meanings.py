"""A teacher's own meanings and translations are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "meanings",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("owner", "word", "sense")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("meaning", "translation")),
        sa.Column("chosen_in", sa.JSON, nullable=False),
    )
