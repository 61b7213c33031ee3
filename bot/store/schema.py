"""Which version of the tables a database has, and bringing it up to date."""

from sqlalchemy import Connection, inspect, text

from engine.base.model import Refusal

REVISION = "0002"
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


def migrate(db: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "migrations:")
    command.upgrade(config, "head")
