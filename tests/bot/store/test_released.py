"""Databases as released versions left them, in mid-turn. `freeze.py` adds to them."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.forms.refs import answer_ref
from bot.model.address import Address
from bot.store import schema, tables
from engine.rulesets import RULESETS
from tests.bot.border import resolve, rows, saved
from tests.bot.scheduled import until
from tests.bot.store.freeze import FROZEN_AT, RELEASED, discord_ids, serving
from tests.harness import Modal

pytestmark = pytest.mark.sqlite


def thaw(dump, ids, path):
    """With the ids of the Discord in which it was played changed to this one's."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(re.sub("|".join(ids), lambda old: str(ids[old[0]]), dump))


def test_every_ruleset_is_frozen_with_todays_tables():
    frozen = {file.name for file in RELEASED.iterdir()}
    assert {f"{schema.REVISION}-{name}.sql.gz" for name in RULESETS} <= frozen


@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.name)
async def test_a_released_database_opens_whole_and_plays_on(file, tmp_path):
    dump = gzip.decompress(file.read_bytes()).decode()
    holds = json.loads(dump.partition("\n")[0].removeprefix("-- "))
    path, thawed = tmp_path / "orgturn.db", tmp_path / "thawed.db"

    async with serving(path, lambda: thawed.exists() and thawed.replace(path)) as server:
        gm, ana, bo = server.gm, server.person("ana"), server.person("bo")
        await until(server, FROZEN_AT)
        thaw(dump, dict(zip(map(str, holds["ids"]), discord_ids(server), strict=True)), thawed)
        await server.restart()

        assert [len(each.messages) for each in (server.channel, ana.dm, bo.dm)] == [1, 1, 1]
        assert await rows(server, tables.outbox) == []
        game = await saved(server)
        assert game.campaign.now == holds["now"]
        first = (await rows(server, tables.journal))[0]
        assert first.title in (await gm.slash("history", turn=1)).text
        panel = await ana.slash("declare")
        assert holds["orders"]
        assert all(order in panel.text for order in holds["orders"])
        assert game.seating.drafts[0].changes == holds["draft"]["changes"]
        assert holds["draft"]["label"] in await (await bo.slash("declare")).choose("📝")

        rules = await gm.slash("gm rules")
        assert all(name in rules for name in holds.get("house", ()))

        letters = await (await gm.slash("gm status")).press("Letters")
        assert letters.text.count("✉️") == len(holds.get("letters", ()))

        assert list(game.campaign.prompts) == holds["prompts"]
        if holds["prompts"]:  # a ruleset need not have any
            prompt = game.campaign.prompts[holds["prompts"][0]].prompt
            dismiss = answer_ref(prompt, len(prompt.answers) - 1)
            screen = await gm.slash("gm status")
            button = Address(game.id, prompt.seat, dismiss)
            if isinstance(form := await screen.press_id(str(button)), Modal):
                form = await form.submit()
            for label in {"Dismiss it", "Confirm"} & set(form.buttons):
                await form.press(label)
            assert len((await saved(server)).campaign.prompts) < len(holds["prompts"])

        await server.wait(seconds=game.seating.schedule.due - server.now.timestamp() + 1)
        played = (await saved(server)).campaign
        assert played.moment > game.campaign.moment
        assert game.campaign.now in server.channel.last
        await (await gm.slash("gm undo")).press("Undo, same dice")
        assert (await saved(server)).campaign.orders == game.campaign.orders
        await resolve(gm)
        assert (await saved(server)).campaign.world == played.world
