"""PostgreSQL: many writers, in any number of processes, kept apart by its locks."""

import re
import ssl
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

import asyncpg
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.base.outage import TurnedAway, Unavailable, Unconfirmed
from bot.store import schema
from bot.store.postgres_url import connect_arguments

CONNECTIONS = 5
"""How many are kept for reading. As many again are kept for writing."""
HOLDS = 24
"""The most connections that may hold a lock for long, as while messages are sent."""
_MIGRATION_LOCK = 0  # no other lock is 0
_ADVISORY_LOCK = text("SELECT pg_advisory_xact_lock(:lock)")
# The classes of SQLSTATE for a wrong login, database, privilege or setting.
_BAD_SETUP_STATES = ("28", "3D", "42", "22", "0A", "55P02")
# Poolers give one code to every failure, so only their words tell these from an outage.
_BAD_SETUP_WORDS = re.compile(
    "authentication failed|no such (database|user)|user not found|not allowed"
    "|unsupported (startup|options)|SSL required|rejected SSL upgrade",
    re.IGNORECASE,
)
# These are set in each transaction, as a pooler refuses them at login and shares its sessions.
_SET_TIMEOUTS = """SELECT set_config('lock_timeout', '10s', true),
    -- A machine that loses power must not keep its locks for ever.
    set_config('tcp_keepalives_idle', '30', true),
    set_config('tcp_keepalives_interval', '10', true),
    set_config('tcp_keepalives_count', '3', true)"""


class PostgreSQL:
    shared = True

    def __init__(self, url: URL) -> None:
        self.name = f"{url.database or url.username} on {url.host or 'this machine'}"
        self._address = connect_arguments(url)
        self._writer = _engine(self._address, "READ COMMITTED")
        self._reader = _engine(self._address, "AUTOCOMMIT")
        self._holder = _engine(self._address, "READ COMMITTED", most=HOLDS)

    async def open(self) -> None:
        # A migration, ours or another process's, may take longer than any query should.
        untimed = _engine(self._address, "READ COMMITTED", timeout=None)
        try:
            async with untimed.begin() as db:
                await db.exec_driver_sql("SET LOCAL lock_timeout = 0")
                await db.execute(_ADVISORY_LOCK, {"lock": _MIGRATION_LOCK})
                if not await db.run_sync(schema.is_current):
                    await db.run_sync(schema.migrate)
        finally:
            await untimed.dispose()

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._reader.connect()

    def hold(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._holder.connect()

    @asynccontextmanager
    async def write(self, lock: int | None) -> AsyncIterator[AsyncConnection]:
        async with self._writer.connect() as db:
            if lock is not None:
                await db.execute(_ADVISORY_LOCK, {"lock": lock})
            yield db
            try:
                await db.commit()
            except (DBAPIError, OSError):
                raise Unconfirmed("PostgreSQL did not confirm a commit") from None

    async def close(self) -> None:
        for engine in self._holder, self._reader, self._writer:
            await engine.dispose()


def _engine(
    address: dict[str, Any], isolation: str, *, most: int = CONNECTIONS, timeout: int | None = 30
) -> AsyncEngine:
    async def connect() -> Any:
        try:
            return await asyncpg.connect(
                **address,
                command_timeout=timeout,
                server_settings={"application_name": "orgturn"},
                statement_cache_size=0,  # a pooler's next session would lack a named statement
            )
        except (
            OSError,
            ValueError,
            asyncpg.PostgresError,
            asyncpg.InterfaceError,
            asyncpg.TargetServerAttributeNotMatched,
        ) as error:
            raise _classified(error) from None

    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        hide_parameters=True,
        pool_size=CONNECTIONS,
        max_overflow=most - CONNECTIONS,
        pool_pre_ping=True,  # or the first order after a restart of PostgreSQL would fail
        isolation_level=isolation,
    )
    if isolation != "AUTOCOMMIT":
        event.listen(engine.sync_engine, "begin", _set_timeouts)
    return engine


def _set_timeouts(db: Connection) -> None:
    db.exec_driver_sql(_SET_TIMEOUTS)


def _classified(error: Exception) -> Unavailable:
    """Why a connection failed: something that the host must mend, or something that may pass."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return TurnedAway(
            f"its certificate cannot be verified ({error.verify_message}). Use the host name that "
            "your provider gives, and name its root certificate with sslrootcert=FILE"
        )
    if (
        isinstance(error, ValueError)
        or type(error) is ssl.SSLError  # its subclasses are for a connection that dropped
        or (getattr(error, "sqlstate", None) or "").startswith(_BAD_SETUP_STATES)
        or _BAD_SETUP_WORDS.search(str(error))
    ):
        return TurnedAway(str(error))
    return Unavailable(str(error) or "it did not answer")
