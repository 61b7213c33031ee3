"""SQLite: one queued writer, and readers that never wait for it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.base.outage import Unavailable, Unconfirmed
from bot.store import files, schema
from engine.base.model import Refusal

log = logging.getLogger(__name__)

LOCK_WAIT = 10
"""Seconds to wait for another program's lock."""
QUEUE_WAIT = 30
READERS = 2
_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
_INSTANT = "Connection.cursor", "Cursor.close"
_NEVER_WRITTEN = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE


class SQLite:
    shared = False

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self.name = str(path)
        self._writer = _engine(self._path, pool_size=1)
        self._reader = _engine(
            self._path,
            pool_size=READERS,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
        )
        self._turn = asyncio.Lock()
        self._readers = 0
        self._grip: files.Grip | None = None

    async def open(self) -> None:
        files.create(self._path)
        await self._take_up(self._revision())

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        if not self._in_place():
            async with self._our_turn():
                await self._recover()
        self._readers += 1
        try:
            async with self._reader.connect() as db:
                yield db
        finally:
            self._readers -= 1

    hold = read  # there is no other process to lock out

    @asynccontextmanager
    async def write(self, lock: int | None) -> AsyncIterator[AsyncConnection]:
        """Every write holds the whole file, which covers any `lock`."""
        async with self._our_turn():
            await self._recover()
            async with self._transaction() as db:
                yield db
            # A deleted file takes writes without complaint for as long as it is open.
            if not self._in_place():
                raise Unconfirmed(f"{self._path} went away during a write")

    async def close(self) -> None:
        try:
            if not self._in_place():
                await self._let_go()
        finally:
            await self._disconnect()

    @asynccontextmanager
    async def _our_turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(QUEUE_WAIT):
                await self._turn.acquire()
        except TimeoutError:
            raise Unavailable(f"earlier writes took over {QUEUE_WAIT} seconds") from None
        try:
            yield
        finally:
            self._turn.release()

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writer.connect() as db:
            await db.begin()
            # Straight to the driver, this is one trip to its thread instead of three.
            driver: Any = (await db.get_raw_connection()).driver_connection
            await driver.execute_fetchall("BEGIN IMMEDIATE")
            yield db
            try:
                await db.commit()
            except DBAPIError as error:
                await driver.rollback()
                certain = getattr(error.orig, "sqlite_errorcode", None) in _NEVER_WRITTEN
                raise (Unavailable if certain else Unconfirmed)(str(error.orig)) from None

    def _in_place(self) -> bool:
        return self._grip is not None and self._grip.is_in_place()

    def _revision(self) -> str | None:
        engine = create_engine(
            "sqlite://", creator=lambda: files.look_at(self._path), poolclass=NullPool
        )
        with engine.connect() as db:
            return schema.revision_of(db)

    async def _take_up(self, revision: str | None) -> None:
        files.make_private(self._path)
        if revision not in (None, schema.REVISION):
            backup = files.dated(self._path, "before-upgrade")
            await asyncio.to_thread(files.back_up, self._path, backup)
            log.info("Upgrading the database. A copy of it as it was is in %s.", backup)
        async with self._transaction() as db:
            if revision != schema.REVISION:
                await db.run_sync(schema.migrate)
        self._grip = files.Grip(self._path)

    async def _recover(self) -> None:
        """Carries on with whichever of our databases is in place. It never starts an empty one."""
        if self._in_place():
            return
        await self._let_go()
        try:
            if not self._path.exists() or not (revision := self._revision()):
                raise Unavailable(f"there is no database at {self._path}")
            await self._take_up(revision)
        except (OSError, Refusal) as error:
            raise Unavailable(str(error)) from None
        finally:
            if not self._grip:
                await self._disconnect()
        log.warning("Carrying on with the database that is now at %s.", self._path)

    async def _let_go(self) -> None:
        if not self._grip:
            return
        try:
            rescued = await asyncio.to_thread(self._grip.rescue)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"{self._path} is gone, and cannot be rescued: {error}") from None
        log.error(
            "%s was deleted, moved or replaced. All that it held is saved in %s.",
            self._path,
            rescued,
        )
        while self._readers:  # noqa: ASYNC110 (an event would cost every read, for this rare case)
            await asyncio.sleep(0.01)
        await self._disconnect()

    async def _disconnect(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
        if self._grip:
            self._grip.close()
            self._grip = None


class _Driver(aiosqlite.Connection):
    """Makes and closes cursors in place, which halves a statement's trips to its thread."""

    _is_idle = True
    """After a call that failed or was cancelled, the thread may still be using the connection."""

    async def _execute(self, fn: Any, *args: Any, **kwargs: Any) -> Any:
        if self._is_idle and getattr(fn, "__qualname__", "") in _INSTANT:
            return fn()
        self._is_idle = False
        result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        self._is_idle = True
        return result


def _engine(path: Path, **options: Any) -> AsyncEngine:
    address = f"{path.as_uri()}?mode=rw"  # which creates no file
    connect = partial(
        sqlite3.connect, address, timeout=LOCK_WAIT, uri=True, check_same_thread=False
    )

    async def start() -> aiosqlite.Connection:
        driver = _Driver(connect, iter_chunk_size=64)
        driver._thread.daemon = True  # or one that is left open would keep the process alive
        return await driver

    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        async_creator=start,
        hide_parameters=True,
        max_overflow=0,
        pool_reset_on_return=None,  # closing a connection has already ended its transaction
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # we begin our own transactions
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
