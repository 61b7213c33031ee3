"""Databases whose facts were sentences, and whose journals held whole campaigns."""

import json
import logging

import pytest

from bot.store import games, journal, progress, whole_campaign
from bot.store.database import Database
from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.play import acts
from tests.bot.store.converted import check_converted, everything, fill, tables_in
from tests.bot.store.freeze import RELEASED

ETHEROLE = RELEASED / "0002-etherole.sql.gz"


@pytest.mark.parametrize("file", sorted(RELEASED.glob("000[12]-*")), ids=lambda file: file.name)
async def test_every_fact_world_order_and_message_is_kept(file, database_url):
    await fill(database_url, old := tables_in(file))
    (game,) = old["campaigns"]
    async with await Database.open(database_url) as database:
        campaign = (await database.query(games.load, game["id"])).campaign
        rows = await database.query(whole_campaign.journal_of, game["id"])

    keys = {"before": "orders", "facts": "facts", "state": "state"}
    entries = [row | {k: json.loads(row[was]) for k, was in keys.items()} for row in old["journal"]]
    check_converted(campaign, rows, json.loads(game["state"]), entries)
    now = await everything(database_url)
    assert {row.components for row in now["outbox"]} == {row["components"] for row in old["outbox"]}
    assert [row.seating for row in now["campaigns"]] == [game["seating"]]


async def test_a_secret_found_before_the_upgrade_can_be_exposed_after_it(database_url):
    await fill(database_url, old := tables_in(ETHEROLE))
    (game,) = old["campaigns"]
    prompts = (fact["prompt"] for fact in json.loads(game["state"])["prompts"].values())
    found = next(each for each in prompts if each["answers"][0]["action"] == "expose")
    async with await Database.open(database_url) as database:
        campaign = (await database.query(games.load, game["id"])).campaign

    (fact,) = acts.answer(campaign, found["seat"], found["id"], 0, {}, Dice(""), gm=False).facts
    secret = found["answers"][0]["values"]
    assert (fact.public, fact.actor) == (True, secret["actor"])
    assert list(campaign.words(fact).lines[1:]) == secret["lines"]


async def test_a_campaign_that_differs_from_its_last_entry_is_undone_to_the_one_before(
    database_url,
):
    old = tables_in(ETHEROLE)
    (game,) = old["campaigns"]
    state = json.loads(game["state"])
    state["world"]["orgs"]["org_1"] |= {"name": "Edited", "projects": []}
    game["state"] = json.dumps(state)
    await fill(database_url, old)
    async with await Database.open(database_url) as database:
        *_, last = await database.query(journal.undoable, game["id"])
    earlier = json.loads(old["journal"][-2]["state"])["world"]
    assert last.before.world == last.before.ruleset.world.model_validate(earlier)


async def test_a_migration_that_fails_midway_leaves_the_database_as_it_was(database_url, caplog):
    old = tables_in(ETHEROLE)
    old["journal"][-1]["facts"] = '["A secret plan"]'
    await fill(database_url, old)
    before = await everything(database_url)
    with pytest.raises(Refusal, match=r"could not be upgraded.*left as it was"):
        await Database.open(database_url)
    assert await everything(database_url) == before
    assert old["campaigns"][0]["id"] in caplog.text
    assert "secret plan" not in caplog.text


async def test_a_long_migration_says_how_far_it_has_got(database_url, monkeypatch, caplog):
    await fill(database_url, old := tables_in(ETHEROLE))
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    with caplog.at_level(logging.INFO, "bot"):
        await (await Database.open(database_url)).close()
    assert f"Upgraded 2 of {len(old['journal'])} journal entries." in caplog.messages
