"""Empty databases on the PostgreSQL server that TEST_POSTGRES_URL names, if it is set."""

import os
import secrets
from contextlib import asynccontextmanager

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def empty_postgres():
    """Yields its URL."""
    import asyncpg
    from sqlalchemy import make_url

    name = f"orgturn_test_{secrets.token_hex(8)}"
    admin = await asyncpg.connect(POSTGRES_URL)
    try:
        await admin.execute(f"CREATE DATABASE {name}")
        yield make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    finally:
        await admin.close()
