"""The statements of every order and resolve, which on SQLite go straight to the driver.

Through SQLAlchemy each takes three or four trips to the driver's thread, and this way it takes one.
SQLAlchemy still writes the SQL, but converts no values, so SQLite gives 0 and 1 for booleans.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.base.model import Values

Query = Select[*tuple[Any, ...]]


async def read(db: AsyncConnection, query: Query, values: Values) -> list[Values]:
    if db.dialect.name != "sqlite":
        return [dict(row) for row in (await db.execute(query, values)).mappings()]
    rows = await (await driver_of(db)).execute_fetchall(_sql(query), values)
    return [dict(zip(query.selected_columns.keys(), row, strict=True)) for row in rows]


async def write(db: AsyncConnection, statement: Insert | Update, rows: Sequence[Values]) -> None:
    """The rows must all have the same keys."""
    if db.dialect.name != "sqlite":
        await db.execute(statement, rows)
    else:
        await (await driver_of(db)).executemany(_sql(statement, *rows[0]), rows)


async def driver_of(db: AsyncConnection) -> Any:
    return (await db.get_raw_connection()).driver_connection


@cache
def _sql(statement: Query | Insert | Update, *keys: str) -> str:
    """The statement must be a constant, as it is kept for ever."""
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=keys))
