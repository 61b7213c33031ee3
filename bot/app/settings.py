"""What the host chooses, read from the environment or from `.env` in the working folder."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Self
from unicodedata import normalize

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from engine.base.model import Refusal

ENV_FILE = Path(".env")
_ENCODING = "utf-8-sig"  # Notepad may begin the file with a byte order mark
_COMMENT = re.compile(r"^\W*;.*|#.*")
_WORD = re.compile(r"[^\W_]+")
_SHELL_WORDS = ("export", "set", "setx", "env")
_DATABASE_ADDRESS = re.compile(r"\b(sqlite|postgres)[\w+]*:/")

HOW_TO_GET_A_TOKEN = """\
To get a token:
  1. Open https://discord.com/developers/applications and make a New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Save it in a file named .env in this folder, as one line:
       DISCORD_TOKEN=the-token
A DISCORD_TOKEN in the environment wins over the file. `orgturn try` needs no token."""

_BAD_SHARDS = (
    "SHARD_COUNT is the number of shards in all, and SHARD_IDS lists this process's, counting "
    "from 0. Write them like SHARD_COUNT=4 and SHARD_IDS=0,1, or unset both to run one process."
)


class Environment(BaseSettings):
    """Settings come in parts, so that a mistake in one does not hide the others."""

    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def load(cls) -> Self:
        try:
            loaded = cls()
        except ValidationError:  # only the shard settings are not plain text
            raise Refusal(_BAD_SHARDS) from None
        except UnicodeError:
            raise Refusal(
                f"{ENV_FILE.absolute()} is not UTF-8 text. Save it again with the encoding "
                "UTF-8: in Notepad, that is beside the Save button under Save As."
            ) from None
        except OSError as error:
            raise Refusal(f"Cannot read {ENV_FILE.absolute()}: {error.strerror}.") from None
        _refuse_lines_meant_for(set(cls.model_fields) - loaded.model_fields_set)
        return loaded


class Storage(Environment):
    """All that a command needs if it does not talk to Discord."""

    database_url: str = Field("", repr=False)  # it may hold a password

    @field_validator("database_url")
    @classmethod
    def _usable_url(cls, given: str) -> str:
        default = user_data_path("orgturn", appauthor=False) / "orgturn.db"
        try:
            url = make_url(given.strip() or URL.create("sqlite", database=str(default)))
        except (ArgumentError, ValueError):
            raise Refusal(_bad_url("is not a URL", default)) from None
        kind = url.get_backend_name()
        if kind in ("postgresql", "postgres"):
            if given.count("@") > 1:  # the rest of the password would be shown as the host
                raise Refusal("DATABASE_URL has more than one @. In a password, write it as %40.")
            return url.set(drivername="postgresql").render_as_string(hide_password=False)
        if kind != "sqlite":
            raise Refusal(_bad_url(f"is for {kind}, not SQLite or PostgreSQL", default))
        if not url.database or url.database == ":memory:":
            raise Refusal(_bad_url("names no file, so campaigns would be lost", default))
        if not url.database.isprintable():
            raise Refusal(
                "DATABASE_URL has an invisible character in its path. Type it again with no "
                "quotation marks: between them, \\n and \\t in a Windows path are not letters."
            )
        return url.set(database=str(Path(url.database).expanduser())).render_as_string()

    @property
    def database_file(self) -> Path | None:
        url = make_url(self.database_url)
        return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


class Login(Environment):
    discord_token: SecretStr = SecretStr("")

    @field_validator("discord_token")
    @classmethod
    def _usable_token(cls, given: SecretStr) -> SecretStr:
        token = given.get_secret_value().strip()
        if not token:
            raise Refusal(_no_token())
        if not re.fullmatch(r"[A-Za-z0-9._-]+", token):
            raise Refusal(
                "DISCORD_TOKEN holds a space, a quotation mark or another stray character. "
                f"Paste the token alone.\n\n{HOW_TO_GET_A_TOKEN}"
            )
        return SecretStr(token)


class Sharding(Storage):
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    """The shards that this process serves. Without it, all of them."""

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return sorted({int(n) for n in given.split(",")}) if isinstance(given, str) else given

    @model_validator(mode="after")
    def _usable_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise Refusal(_BAD_SHARDS)
        if self.database_file and len(self.shard_ids) != self.shard_count:
            raise Refusal(
                "SHARD_IDS leaves some shards to other processes, and they cannot share SQLite. "
                "Give them all one PostgreSQL DATABASE_URL, or unset SHARD_IDS."
            )
        return self


class Settings(Sharding, Login):
    """All that the bot needs."""


def _refuse_lines_meant_for(unset: set[str]) -> None:
    """Skipping a mistyped DATABASE_URL would start the bot on an empty database."""
    lines = ENV_FILE.read_text(_ENCODING).split("\n") if ENV_FILE.is_file() else []
    for number, line in enumerate(lines, 1):
        if meant := _meant_for(line, unset):
            raise Refusal(
                f"Line {number} of {ENV_FILE.absolute()} seems meant for {meant.upper()}, but "
                f"does not set it. Write it as {meant.upper()}=value, with no quotation marks, "
                "or put # before it."
            )


def _meant_for(line: str, settings: set[str]) -> str | None:
    """A line is known by its first words, however they are joined, or by a database's address."""
    line = _COMMENT.sub("", normalize("NFKC", line).lower())
    if "database_url" in settings and _DATABASE_ADDRESS.search(line):
        return "database_url"
    words = [word for word in _WORD.findall(line) if word not in _SHELL_WORDS]
    names = {setting.replace("_", ""): setting for setting in settings}
    for length in range(1, min(len(words), 4)):  # at least one word is left to be the value
        if close := get_close_matches("".join(words[:length]), names, cutoff=0.85):
            return names[close[0]]
    return None


def _no_token() -> str:
    if ENV_FILE.is_file():
        cause = f"{ENV_FILE.absolute()} has no line DISCORD_TOKEN=... with a token in it."
    else:
        cause = f"DISCORD_TOKEN is not set, and there is no {ENV_FILE.absolute()}."
    if Path(f"{ENV_FILE}.txt").is_file():
        cause += " There is a .env.txt, as Notepad names it: rename that to .env."
    return f"{cause}\n\n{HOW_TO_GET_A_TOKEN}"


def _bad_url(fault: str, default: Path) -> str:
    return (
        f"DATABASE_URL {fault}. Write it like sqlite:///orgturn.db or "
        f"postgresql://user:password@host/orgturn, or unset it to use {default}."
    )
