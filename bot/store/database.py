"""The database, whichever kind it is: a way to read, a way to write, and one way to fail."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, Self, TypeVar

from sqlalchemy import URL, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.outage import TurnedAway, Unavailable, has_saved
from engine.base.model import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[AsyncConnection, P], Awaitable[T]]
Borrowed = AbstractAsyncContextManager[AsyncConnection]

# The classes of SQLSTATE for a lost connection, a lack of resources and a server that is stopping.
_OUTAGE_STATES = ("08", "53", "57")
_SQLITE_BUGS = sqlite3.IntegrityError, sqlite3.ProgrammingError, sqlite3.DataError


class NotReady(Refusal):
    """The database is down or locked, as it may be for a while after the machine starts."""


class Backend(Protocol):
    shared: bool
    name: str
    """This is shown in messages, so it holds no password."""

    async def open(self) -> None: ...
    def read(self) -> Borrowed: ...
    def hold(self) -> Borrowed: ...
    def write(self, lock: int | None) -> Borrowed: ...
    async def close(self) -> None: ...


class Database:
    """`read` and `write` raise `Unavailable` while it is locked, full or gone."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.shared = backend.shared
        """Whether other processes may be using it."""

    @classmethod
    async def open(cls, address: str) -> Self:
        """Create the tables if need be, or bring them up to date."""
        backend = backend_for(make_url(address))
        try:
            with opening(backend):
                await backend.open()
        except BaseException:
            await backend.close()
            raise
        return cls(backend)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def read(self) -> Borrowed:
        return _noticing_outages(self._backend.read())

    async def query(self, query: Query[P, T], *args: P.args, **options: P.kwargs) -> T:
        """One of the store's queries, on a connection of its own."""
        async with self.read() as db:
            return await query(db, *args, **options)

    def hold(self) -> Borrowed:
        """A connection from a pool of its own, so it may keep a lock long. The caller commits."""
        return _noticing_outages(self._backend.hold())

    @asynccontextmanager
    async def write(self, *, lock: int | None = None) -> AsyncIterator[AsyncConnection]:
        """A transaction. Others may run beside it, so it must lock what it decides by.

        A row is locked by loading it for update. Where there is no row yet, give a Discord id as
        the `lock`: writes that give the same one take turns.
        """
        async with _noticing_outages(self._backend.write(lock)) as db:
            yield db
        has_saved.set(True)

    async def close(self) -> None:
        await self._backend.close()


def backend_for(url: URL) -> Backend:
    if url.get_backend_name() == "sqlite":
        from bot.store.sqlite import SQLite

        return SQLite(Path(url.database or ""))
    if not find_spec("asyncpg"):
        raise Refusal(
            "DATABASE_URL is for PostgreSQL, whose driver is not installed. "
            "Install orgturn with its `postgres` extra, or run: pip install asyncpg"
        )
    from bot.store.postgres import PostgreSQL

    return PostgreSQL(url)


@contextmanager
def opening(backend: Backend) -> Iterator[None]:
    """Turns a failure to open the database into a refusal that says what to check."""
    try:
        yield
    except (OSError, sqlite3.Error, exc.DBAPIError, Unavailable) as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        why = str(cause) or "it did not answer"
        problem = f"Cannot open the database {backend.name}: {why}. Check DATABASE_URL"
        # A pooler lets us in while its server is down, and fails the first query.
        dropped = (getattr(cause, "sqlstate", None) or "").startswith(_OUTAGE_STATES)
        silent = isinstance(cause, Unavailable | TimeoutError | ConnectionError)
        if dropped or (silent and not isinstance(cause, TurnedAway)):
            raise NotReady(f"{problem}, and that its server is running.") from None
        if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise NotReady(f"{problem}, and close any program that has it open.") from None
        raise Refusal(f"{problem}.") from None


@asynccontextmanager
async def _noticing_outages(connection: Borrowed) -> AsyncIterator[AsyncConnection]:
    try:
        async with connection as db:
            yield db
    except (exc.IntegrityError, exc.ProgrammingError, exc.DataError, *_SQLITE_BUGS):
        raise  # a bug, which waiting will not mend
    except exc.DBAPIError as error:
        # PostgreSQL's messages may quote a row. SQLite's do not.
        code = getattr(error.orig, "sqlstate", None)
        raise Unavailable(f"PostgreSQL error {code}" if code else str(error.orig)) from None
    except sqlite3.Error as error:
        raise Unavailable(str(error)) from None
    except (exc.TimeoutError, TimeoutError, ConnectionError):
        raise Unavailable("it did not answer") from None
