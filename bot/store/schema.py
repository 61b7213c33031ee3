"""Which version of the tables and campaigns a database has, and bringing it up to date."""

from sqlalchemy import Connection, inspect, text

from bot.store import outdated
from engine.base.model import Refusal

REVISION = "0003"
"""The last migration, so that an ordinary start need not load Alembic to find it."""


def revision_of(db: Connection) -> str | None:
    """None for a database with no tables yet. One from a newer orgturn is refused."""
    if not inspect(db).has_table("alembic_version"):
        return None
    found: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found > REVISION:
        raise Refusal(
            f"The database is from a newer orgturn: its tables are version {found}, and this "
            f"orgturn knows {REVISION}. Nothing was changed. Upgrade orgturn to use it."
        )
    return found


def is_current(db: Connection) -> bool:
    """Whether its tables and its campaigns are both as this orgturn writes them."""
    return revision_of(db) == REVISION and not outdated.versions(db)


def migrate(db: Connection) -> None:
    """The caller holds one transaction, so a failure leaves the database as it was."""
    if revision_of(db) != REVISION:
        _migrate_tables(db)
    outdated.upgrade_all(db)


def _migrate_tables(db: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "migrations:")
    command.upgrade(config, "head")
