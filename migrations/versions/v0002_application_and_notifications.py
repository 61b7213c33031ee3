"""A database's application, the line that a message shows a phone, and more for undo to go by."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "application", sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
    )
    op.add_column("journal", sa.Column("schedule", sa.Text))
    op.add_column("journal", sa.Column("same_seed", sa.Boolean))
    op.add_column("outbox", sa.Column("notification", sa.Text))
    # A message with no line goes silently, and those already queued were meant to be noticed.
    op.execute("UPDATE outbox SET notification = 'News of your campaign'")
