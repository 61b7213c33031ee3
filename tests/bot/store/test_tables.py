"""The store uses nothing that PostgreSQL lacks."""

from sqlalchemy import Integer, create_mock_engine
from sqlalchemy.dialects import postgresql

from bot.store import tables

POSTGRESQL = postgresql.dialect()


def test_the_schema_compiles_for_postgresql():
    written = []
    engine = create_mock_engine(
        "postgresql://", lambda ddl, *_: written.append(str(ddl.compile(dialect=POSTGRESQL)))
    )
    tables.metadata.create_all(engine, checkfirst=False)
    assert sum("CREATE TABLE" in each for each in written) == len(tables.metadata.tables)
    assert "".join(written).count("SERIAL") == 1, "Only the outbox numbers its own rows."


def test_ids_and_times_get_64_bits_which_only_sqlite_gives_unasked():
    narrow = {
        column.name
        for table in tables.metadata.tables.values()
        for column in table.columns
        if type(column.type) is Integer
    }
    assert narrow == {"revision", "turn", "system_version"}
