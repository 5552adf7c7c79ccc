"""Remember the other names of players and guests."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, column in (("players", "other_names"), ("clubs", "guest_names")):
        op.add_column(table, sa.Column(column, sa.JSON(), nullable=False, server_default="[]"))
