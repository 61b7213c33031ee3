"""Facts as events, a journal that stores each thing once, versions of rulesets, and letters."""

import zlib

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from bot.store import version_1
from bot.store.progress import Progress, upgrading
from engine.base import patches

revision = "0003"
down_revision = "0002"

_UNCHANGED = "campaign_id", "revision", "kind", "turn", "title", "once", "schedule", "same_seed"
_STATE = sa.text("SELECT state FROM campaigns WHERE id = :id")
_SAVE = sa.text("UPDATE campaigns SET state = :state, system = :system WHERE id = :id")
_REVISIONS = sa.text("SELECT revision FROM old_journal WHERE campaign_id = :id ORDER BY revision")
_ENTRY = sa.text("SELECT * FROM old_journal WHERE campaign_id = :id AND revision = :revision")


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("system", sa.Text, nullable=False, server_default=""))
    version = sa.Column("system_version", sa.Integer, nullable=False, server_default="1")
    op.add_column("campaigns", version)
    op.create_index("ix_campaigns_system", "campaigns", ["system", "system_version"])

    op.drop_index("ix_journal_turn")
    op.drop_index("ix_journal_once")
    op.rename_table("journal", "old_journal")
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    journal = op.create_table(
        "journal",
        sa.Column("campaign_id", sa.Text, owner, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("once", sa.Text),
        sa.Column("schedule", sa.Text),
        sa.Column("same_seed", sa.Boolean),
        sa.Column("record", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "revision"),
        sa.Index("ix_journal_turn", "campaign_id", "turn"),
        sa.Index("ix_journal_once", "campaign_id", "once", unique=True),
    )
    db = op.get_bind()
    progress = Progress(db.scalar(sa.text("SELECT count(*) FROM old_journal")))
    for game_id in db.scalars(sa.text("SELECT id FROM campaigns")).all():
        with upgrading(game_id):
            _convert(db, journal, game_id, progress)
    op.drop_table("old_journal")
    _add_letters()


def _add_letters() -> None:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "letters",
        sa.Column("campaign_id", sa.Text, owner, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("writer", sa.Text, nullable=False),
        sa.Column("readers", sa.Text, nullable=False),
        sa.Column("hidden", sa.Text, nullable=False),
        sa.Column("reported", sa.Boolean, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("once", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Index("ix_letters_turn", "campaign_id", "turn", "writer"),
        sa.Index("ix_letters_reported", "campaign_id", "reported", "turn"),
        sa.Index("ix_letters_once", "campaign_id", "once", unique=True),
    )


def _convert(db: sa.Connection, journal: sa.Table, game_id: str, progress: Progress) -> None:
    """One row is read at a time, as a campaign's old journal may not fit in memory."""
    game = {"id": game_id}
    state = version_1.campaign(from_json(db.scalar(_STATE, game)))
    db.execute(_SAVE, game | {"state": to_json(state).decode(), "system": state["system"]})
    revisions, world = db.scalars(_REVISIONS, game).all(), None
    for number in revisions:
        row = db.execute(_ENTRY, {"id": game_id, "revision": number}).mappings().one()
        after = from_json(row["state"])
        before = from_json(row["orders"]) | {"world": world or after["world"]}
        entry, world = version_1.entry(before, from_json(row["facts"]), after), after["world"]
        # A campaign that was restored from an edited export is not as its last entry left it.
        if number == revisions[-1] and (edits := patches.between(state["world"], world)):
            entry["patch"] = edits + entry.get("patch", ())
        record = zlib.compress(to_json(entry.pop("facts")) + b"\n" + to_json(entry))
        db.execute(journal.insert(), {key: row[key] for key in _UNCHANGED} | {"record": record})
        progress.advance()
