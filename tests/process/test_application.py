"""A database belongs to one Discord application, until `orgturn move` hands it to another."""

import pytest

from bot.services.retention import AWAITED
from tests.process.test_run import ending

OTHER_APPLICATION = 1234


@pytest.fixture
async def played(discord):
    """A bot has run a campaign with one player, and is stopped."""
    bot = await discord.start()
    await discord.gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
    await discord.gm.slash("gm assign", org="Lantern Guild", player=discord.person("ana"))
    await discord.delivered()
    await bot.stop()
    discord.requests.clear()
    return discord


async def contents(discord):
    tables = ("application", "campaigns", "outbox", "people")
    return [await discord.sql(f"SELECT * FROM {table}") for table in tables]


@pytest.mark.parametrize("command", ["run", "check"])
async def test_another_applications_token_is_refused_and_nothing_is_touched(played, command):
    assert await played.sql("SELECT id FROM application") == [(played.application_id,)]
    await played.sql(f"UPDATE application SET id = {OTHER_APPLICATION}")
    before = await contents(played)
    printed = await ending(await played.spawn(command), 2)
    assert f"belongs to application {OTHER_APPLICATION}" in printed
    assert "orgturn move" in printed
    assert {request.method for request in played.requests} == {"GET"}
    assert await contents(played) == before


async def test_a_move_asks_first_and_then_the_new_bot_plays_on(played, tmp_path):
    await played.sql(f"UPDATE application SET id = {OTHER_APPLICATION}")
    before = await contents(played)
    declines = tmp_path / "declines.py"
    declines.write_text(
        "import io, sys\nfrom bot.cli import app\nsys.stdin = io.StringIO('n')\napp(['move'])"
    )
    assert "take over" in await ending(await played.spawn(script=declines), 1)
    assert await contents(played) == before

    assert "now belong" in await ending(await played.spawn("move", "--yes"), 0)
    assert await contents(played) == [[(played.application_id,)], before[1], [], []]
    assert "already belong" in await ending(await played.spawn("move", "--yes"), 0)
    await played.start()
    assert "Lantern Guild" in await played.person("ana").slash("declare")


@pytest.mark.parametrize(
    ("id_is_stored", "removed_at", "afterwards"),
    [(True, None, AWAITED), (True, 1000, 1000), (False, 1000, AWAITED)],
)
async def test_a_move_waits_for_every_server_but_one_known_to_have_left(
    played, id_is_stored, removed_at, afterwards
):
    await played.sql("DELETE FROM application")
    if id_is_stored:
        await played.sql(f"INSERT INTO application VALUES ({OTHER_APPLICATION})")
    await played.sql(f"UPDATE campaigns SET guild_id = 77, removed_at = {removed_at or 'NULL'}")
    printed = await ending(await played.spawn("move", "--yes"), 0)
    assert ("discord.com/channels/77" in printed) == (afterwards == AWAITED)
    assert await played.sql("SELECT removed_at FROM campaigns") == [(afterwards,)]
