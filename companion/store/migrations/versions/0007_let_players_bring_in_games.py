"""Let players bring in games, and a file correct one."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for table in ("imports", "uploads"):
        op.add_column(table, sa.Column("sender", sa.String, nullable=False, server_default=""))
    op.add_column("imported_games", sa.Column("replaced", sa.JSON(none_as_null=True)))
