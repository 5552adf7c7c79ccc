"""Count the writes to clubs."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("clubs", sa.Column("version", sa.Integer(), nullable=False, server_default="0"))
