from pathlib import Path

import pytest
from platformdirs import user_data_path
from sqlalchemy import make_url

from bot.app.settings import Settings
from engine.base.model import Refusal

TOKEN = "aB1.c-D.e_F"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def refusal():
    with pytest.raises(Refusal) as caught:
        Settings.load()
    assert TOKEN not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\n",
        f"  DISCORD_TOKEN = {TOKEN}  \n\n",
        f'discord_token=" {TOKEN}\u00a0"  # mine',
        f"EDITOR=vi\nexport DISCORD_TOKEN='{TOKEN}'\nDATABASE_URL=\n",
    ],
)
def test_a_token_is_read_however_the_file_was_typed(env_file, text):
    env_file.write_bytes(text.encode())
    settings = Settings.load()
    assert settings.discord_token.get_secret_value() == TOKEN
    assert TOKEN not in repr(settings)


def test_the_environment_wins_over_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}")
    for given, used in (("other\n", "other"), ("", TOKEN)):
        monkeypatch.setenv("DISCORD_TOKEN", given)
        assert Settings.load().discord_token.get_secret_value() == used


def test_no_token_says_where_it_looked_and_how_to_get_one(env_file):
    assert f"there is no {env_file}" in refusal()
    assert "Reset Token" in refusal()


def test_the_example_file_lacks_only_the_token(env_file):
    example = (Path(__file__).parents[3] / ".env.example").read_text()
    env_file.write_text(example)
    assert "has no line DISCORD_TOKEN" in refusal()
    env_file.write_text(example.replace("TOKEN=", f"TOKEN={TOKEN}").replace("# DATA", "DATA"))
    assert Settings.load().database_url == "sqlite:///orgturn.db"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".env", f"DISCORD_TOKEN={TOKEN}".encode("utf-16"), "not UTF-8"),
        (".env", f"# café\nDISCORD_TOKEN={TOKEN}".encode("cp1252"), "not UTF-8"),
        (".env.txt", f"DISCORD_TOKEN={TOKEN}".encode(), "rename that to .env"),
        (".env", TOKEN.encode(), "has no line DISCORD_TOKEN"),
        (".env", f"DISCORD_TOKEN=Bot {TOKEN}".encode(), "a space"),
        (".env", f"DISCORD_TOKEN=“{TOKEN}”".encode(), "quotation mark"),
    ],
)
def test_a_file_that_cannot_work_is_refused_with_the_cause(name, content, cause):
    Path(name).write_bytes(content)
    assert cause in refusal()


@pytest.mark.parametrize(
    ("given", "file"),
    [
        ("", user_data_path("orgturn", appauthor=False) / "orgturn.db"),
        (" sqlite:///my games.db ", Path("my games.db")),
        ("sqlite+aiosqlite:///~/games.db", Path.home() / "games.db"),
    ],
)
def test_the_database_is_a_file(env_file, given, file):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL='{given}'")
    assert Path(make_url(Settings.load().database_url).database) == file


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("games.db", "not a URL"),
        ("sqlite://games.db", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        (r'"sqlite:///C:\bots\new.db"', "no quotation marks"),
        (f"mysql://gm:{TOKEN}@localhost/games", "mysql, not SQLite"),
        (f"postgresql://gm:a@{TOKEN}@localhost/games", "%40"),
    ],
)
def test_a_database_that_would_not_keep_campaigns_is_refused(env_file, given, cause):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL={given}")
    assert cause in refusal()


@pytest.mark.parametrize(
    "line",
    [
        "DATABASE_URL: sqlite:///games.db",
        "DATABASE_URL sqlite:///games.db",
        'DATABASE_URL="sqlite:///games.db',
        "DATABSE_URL=sqlite:///games.db",
        "DATABASE-URL=sqlite:///games.db",
        "DATABASE URL=games.db",
        "Data base.url = games.db",
        "DATABASE\\_URL=games.db",
        "\uff24ATABASE_URL\uff1dgames.db",
        "DB=sqlite:///games.db",
        "ORGTURN_DATABASE_URL=postgres://gm@localhost/games",
        "psql 'postgresql://gm@localhost/games'",
        "EDITOR=vi DATABASE_URL=sqlite:///games.db",
        "\u200bDATABASE_URL=sqlite:///games.db",
        "set DATABASE_URL=sqlite:///games.db",
        "$env:DATABASE_URL = 'sqlite:///games.db'",
    ],
)
def test_a_mistyped_line_does_not_start_an_empty_database(env_file, line):
    env_file.write_bytes(f"DISCORD_TOKEN={TOKEN}\r\n{line}\r\n".encode())
    assert f"Line 2 of {env_file} seems meant for DATABASE_URL" in refusal()


@pytest.mark.parametrize("line", ["SHARD-COUNT=2", "shard count: 2", "export SHARDCOUNT=2"])
def test_any_mistyped_setting_is_named(env_file, line):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\n{line}")
    assert "seems meant for SHARD_COUNT" in refusal()


def test_a_line_that_was_put_aside_is_no_mistake(env_file):
    aside = "# SHARD_COUNT=2\nSHARD_IDS=''  # later\nDATABASE_URL2=sqlite:///old.db"
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=sqlite:///new.db\n{aside}")
    assert Settings.load().database_file == Path("new.db")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_a_postgresql_url_keeps_its_password_and_never_shows_it(env_file, scheme):
    rest = "://gm:hush%40hush@localhost/games?sslmode=require"
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL={scheme}{rest}")
    assert Settings.load().database_url == f"postgresql{rest}"
    assert "hush" not in repr(Settings.load())


def test_a_process_serves_the_shards_that_it_is_given(env_file):
    shards = "SHARD_COUNT=4\nSHARD_IDS=3, 1"
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=postgresql:///games\n{shards}")
    assert (Settings.load().shard_count, Settings.load().shard_ids) == (4, [1, 3])


@pytest.mark.parametrize(
    ("shards", "cause"),
    [
        ("SHARD_COUNT=two", "SHARD_COUNT=4"),
        ("SHARD_COUNT=0", "SHARD_COUNT=4"),
        ("SHARD_IDS=0", "SHARD_COUNT=4"),
        ("SHARD_COUNT=2\nSHARD_IDS=0-1", "SHARD_IDS=0,1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,2", "counting from 0"),
        ("SHARD_COUNT=2\nSHARD_IDS=1", "cannot share SQLite"),
    ],
)
def test_shards_that_cannot_work_are_refused(env_file, shards, cause):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\n{shards}")
    assert cause in refusal()
