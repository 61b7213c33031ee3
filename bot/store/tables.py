"""The tables as they are today. Times are Unix seconds, and documents are JSON text."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _campaign_id(*, primary_key: bool) -> sa.Column[str]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.Text, owner, nullable=False, primary_key=primary_key)


campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("channel_id", sa.BigInteger, index=True),
    sa.Column("seed", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("seating", sa.Text, nullable=False),
    sa.Column("wake_at", sa.BigInteger, index=True),
    sa.Column("ended", sa.Text),
    sa.Column("removed_at", sa.BigInteger),
    sa.Column("system", sa.Text, nullable=False, server_default=""),
    sa.Column("system_version", sa.Integer, nullable=False, server_default="1"),
    sa.Index("ix_campaigns_system", "system", "system_version"),
    sa.Index(
        "ix_campaigns_running",
        "channel_id",
        unique=True,
        sqlite_where=sa.text("ended IS NULL"),
        postgresql_where=sa.text("ended IS NULL"),
    ),
)

# Everyone whose id a campaign may hold, even after they leave. Rights come only from `seating`.
members = sa.Table(
    "members",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
)

journal = sa.Table(
    "journal",
    metadata,
    _campaign_id(primary_key=True),
    sa.Column("revision", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("once", sa.Text),
    sa.Column("schedule", sa.Text),
    sa.Column("same_seed", sa.Boolean),
    sa.Column("record", sa.LargeBinary, nullable=False),  # as `records.py` packs it
    sa.Index("ix_journal_turn", "campaign_id", "turn"),
    sa.Index("ix_journal_once", "campaign_id", "once", unique=True),
)

letters = sa.Table(
    "letters",
    metadata,
    _campaign_id(primary_key=True),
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

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    _campaign_id(primary_key=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("seat", sa.Text, nullable=False),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("components", sa.Text, nullable=False),
    sa.Column("nonce", sa.Text, nullable=False),
    sa.Column("queued_at", sa.BigInteger, nullable=False),
    sa.Column("unsure", sa.Boolean, nullable=False),
    sa.Column("problem", sa.Text),
    sa.Column("journaled", sa.Boolean, nullable=False),
    sa.Column("notification", sa.Text),
    sa.Index("ix_outbox_campaign", "campaign_id", "id"),
    sqlite_autoincrement=True,
)

# A row to lock while a campaign's messages are sent. It has no foreign key, so that deleting the
# campaign need not wait for Discord.
deliveries = sa.Table("deliveries", metadata, sa.Column("campaign_id", sa.Text, primary_key=True))

# Opening many DMs can get a bot quarantined, so each is opened once.
people = sa.Table(
    "people",
    metadata,
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("dm_channel_id", sa.BigInteger, nullable=False),
)

# One row: the Discord application whose campaigns these are.
application = sa.Table(
    "application", metadata, sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
)
