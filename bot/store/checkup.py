"""Whether the bot could use a database, found out without creating or upgrading it."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import Connection, exc, make_url, text

from bot.store import files, schema
from bot.store.application import Owner, owner
from bot.store.database import Backend, backend_for, opening
from engine.base.model import Refusal


async def examine(address: str) -> tuple[str, Owner]:
    """Where the database is and what the next start will do to it, and whose it is."""
    url = make_url(address)
    backend = backend_for(url)
    try:
        with opening(backend):
            if url.get_backend_name() == "sqlite":
                path = Path.cwd() / (url.database or "")
                name = f"SQLite, {path}"
                is_current, whose = _of_file(path)
            else:
                name = f"PostgreSQL, {backend.name}"
                is_current, whose = await _of_server(backend)
    finally:
        await backend.close()
    if is_current is None:
        return f"{name}. It is new: the bot will set it up when it starts.", whose
    if not is_current:
        return f"{name}. The bot will upgrade it when it starts.", whose
    return f"{name}. It is up to date.", whose


def _contents(db: Connection) -> tuple[bool | None, Owner]:
    """Whether it is up to date, or None if it is new, and whose it is."""
    return (schema.is_current(db), owner(db)) if schema.revision_of(db) else (None, Owner())


def _of_file(path: Path) -> tuple[bool | None, Owner]:
    folder = next(each for each in path.parents if each.exists())
    if not folder.is_dir():
        raise Refusal(f"{folder} is a file, so it cannot hold the database. Check DATABASE_URL.")
    for each in (folder, path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if each.exists() and not os.access(each, os.R_OK | os.W_OK):
            raise Refusal(
                f"This user cannot write to {each}. Give it to the user who runs the bot, or "
                "choose another place with DATABASE_URL."
            )
    if not path.exists():
        return None, Owner()
    try:
        with files.inspecting(path) as db:
            if db.scalar(text("PRAGMA quick_check(1)")) == "ok":
                return _contents(db)
    except exc.DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_CORRUPT:
            raise
    raise Refusal(f"{path} is damaged. Stop the bot, and restore a backup.")


async def _of_server(backend: Backend) -> tuple[bool | None, Owner]:
    async with backend.read() as db:
        if await db.scalar(text("SHOW transaction_read_only")) == "on":
            raise Refusal(f"{backend.name} is read-only. Give DATABASE_URL the primary server.")
        is_current, whose = await db.run_sync(_contents)
        revision = await db.run_sync(schema.revision_of)
        may_create = await db.scalar(text("SELECT has_schema_privilege(current_schema, 'CREATE')"))
    if revision != schema.REVISION and not may_create:
        raise Refusal(
            f"This user cannot create tables in {backend.name}. Make it the database's owner: "
            "ALTER DATABASE name OWNER TO user."
        )
    return is_current, whose
