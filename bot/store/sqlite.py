"""SQLite: one queued writer, and readers that never wait for it.

An open file can still be read and written after it is deleted or replaced. So each write checks,
before and after, that the file is in place. Reads use the open file until a write finds it gone.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.base.outage import Unavailable, Unconfirmed
from bot.store import direct, files, schema
from engine.base.model import Refusal

log = logging.getLogger(__name__)

LOCK_WAIT = 10
"""Seconds to wait for another program's lock."""
QUEUE_WAIT = 30
"""Seconds to wait for our own earlier writes."""
READERS = 2
_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
_NEVER_WRITTEN = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE


class SQLite:
    shared = False

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self.name = str(path)
        self._writer = _engine(self._path, connections=1)
        self._reader = _engine(
            self._path, READERS, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )
        event.listen(self._reader.sync_engine, "do_connect", self._refuse_another_file)
        self._write_lock = asyncio.Lock()
        self._readers = 0
        self._file: files.OpenFile | None = None

    async def open(self) -> None:
        files.create(self._path)
        await self._connect(self._revision())

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        if not self._file or self._file.is_lost:
            async with self._queued():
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
        async with self._queued():
            await self._recover()
            async with self._transaction() as db:
                yield db
            if not self._in_place():
                raise Unconfirmed(f"{self._path} went away during a write")

    async def close(self) -> None:
        try:
            if not self._in_place():
                await self._rescue()
        finally:
            await self._disconnect()

    @asynccontextmanager
    async def _queued(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(QUEUE_WAIT):
                await self._write_lock.acquire()
        except TimeoutError:
            raise Unavailable(f"earlier writes took over {QUEUE_WAIT} seconds") from None
        try:
            yield
        finally:
            self._write_lock.release()

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writer.connect() as db:
            await db.begin()
            # Straight to the driver, this is one trip to its thread instead of three.
            driver = await direct.driver_of(db)
            await driver.execute_fetchall("BEGIN IMMEDIATE")
            yield db
            try:
                await db.commit()
            except DBAPIError as error:
                await driver.rollback()
                certain = getattr(error.orig, "sqlite_errorcode", None) in _NEVER_WRITTEN
                raise (Unavailable if certain else Unconfirmed)(str(error.orig)) from None

    def _in_place(self) -> bool:
        return self._file is not None and self._file.check()

    def _refuse_another_file(self, *_: object) -> None:
        """A new connection would apply the old file's write-ahead log to the one in its place."""
        if not self._in_place():
            raise Unavailable(f"{self._path} was deleted, moved or replaced")

    def _revision(self) -> str | None:
        with files.inspecting(self._path) as db:
            return schema.revision_of(db)

    async def _connect(self, revision: str | None) -> None:
        with files.inspecting(self._path) as found:
            is_current = schema.is_current(found)
        files.make_private(self._path)
        if revision and not is_current:
            backup = files.dated(self._path, "before-upgrade")
            await asyncio.to_thread(files.back_up, self._path, backup)
            log.info("Upgrading the database. A copy of it as it was is in %s.", backup)
        async with self._transaction() as db:
            if not is_current:
                await db.run_sync(schema.migrate)
        self._file = files.OpenFile(self._path)

    async def _recover(self) -> None:
        """Rescues a lost file, and opens the one that is now in its place, but never a new one."""
        if self._in_place():
            return
        await self._rescue()
        try:
            if not self._path.exists() or not (revision := self._revision()):
                raise Unavailable(f"there is no database at {self._path}")
            await self._connect(revision)
        except (OSError, Refusal) as error:
            raise Unavailable(str(error)) from None
        finally:
            if not self._file:
                await self._disconnect()
        log.warning("Carrying on with the database that is now at %s.", self._path)

    async def _rescue(self) -> None:
        if not self._file:
            return
        try:
            rescued = await asyncio.to_thread(self._file.rescue)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"{self._path} is gone, and cannot be rescued: {error}") from None
        log.error("%s was deleted, moved or replaced. Its data is in %s.", self._path, rescued)
        while self._readers:  # noqa: ASYNC110 (an event would cost every read, for this rare case)
            await asyncio.sleep(0.01)
        await self._disconnect()

    async def _disconnect(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
        if self._file:
            self._file.close()
            self._file = None


def _engine(path: Path, connections: int, **options: Any) -> AsyncEngine:
    existing_file = {"uri": "true", "mode": "rw"}  # without which SQLite would create an empty one
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=path.as_uri(), query=existing_file),
        connect_args={"timeout": LOCK_WAIT},
        hide_parameters=True,
        pool_size=connections,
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
