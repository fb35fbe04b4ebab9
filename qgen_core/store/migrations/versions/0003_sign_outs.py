"""Sign-ins that were ended are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table("sign_outs", *(sa.Column(name, sa.Text, primary_key=True) for name in ("owner", "id")))
