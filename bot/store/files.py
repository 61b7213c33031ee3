"""SQLite's files, and copies of them. They hold every secret, so only their owner may read them."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, NullPool, create_engine

from engine.base.model import Refusal


def create(path: Path) -> None:
    # SQLite gives its -wal and -shm files the mode of this one.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def make_private(path: Path) -> None:
    """A database that was copied back from a backup is usually readable by all."""
    for suffix in ("", "-wal", "-shm"):
        file = Path(f"{path}{suffix}")
        if file.exists() and file.stat().st_mode & 0o077:
            file.chmod(0o600)


def inspecting(path: Path) -> Connection:
    """A connection that leaves the database as it found it."""
    return create_engine("sqlite://", creator=lambda: _look_at(path), poolclass=NullPool).connect()


def _look_at(path: Path) -> sqlite3.Connection:
    # Closing a writable connection folds a write-ahead log into the file. Where there is no log,
    # a read-only connection leaves a new one behind.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={mode}", uri=True, check_same_thread=False
    )


def dated(path: Path, why: str) -> Path:
    """A free name for a copy, beside the database."""
    stem = f"{path.stem}-{why}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    name, number = path.with_name(f"{stem}.db"), 1
    while name.exists():
        number += 1
        name = path.with_name(f"{stem}-{number}.db")
    return name


def back_up(path: Path, target: Path) -> None:
    """Copies one moment of the database, and holds up no writer."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Check DATABASE_URL.")
    if target.exists():
        raise Refusal(f"{target} already exists. Name a new file for the backup.")
    try:
        with closing(_look_at(path)) as source:
            _copy(source, target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot back up {path} to {target}: {error}.") from None


class OpenFile:
    """Keeps a database open, so that it can be rescued if its files are deleted or replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._names = path, Path(f"{path}-wal")
        self._connection = sqlite3.connect(path, check_same_thread=False)
        self._connection.execute("PRAGMA schema_version").fetchall()  # opens the -wal file too
        self._inodes = self._inodes_on_disk()
        self.is_lost = False
        """Whether any `check` has failed."""

    def check(self) -> bool:
        """Whether the files on disk are still the ones that were opened."""
        try:
            self.is_lost |= self._inodes_on_disk() != self._inodes
        except OSError:
            self.is_lost = True
        return not self.is_lost

    def rescue(self) -> Path:
        # Empty the write-ahead log, or it would be applied to the next file of this name.
        self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        _copy(self._connection, rescued := dated(self._path, "rescued"))
        return rescued

    def close(self) -> None:
        self._connection.close()

    def _inodes_on_disk(self) -> list[int]:
        return [name.stat().st_ino for name in self._names]


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """The copy takes its name only once it is whole."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        create(partial)
        source.execute("VACUUM INTO ?", [str(partial)])
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
