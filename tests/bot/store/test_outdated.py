"""A ruleset whose next version renames a rating, an order's field and an event's field."""

import json
from dataclasses import replace
from typing import Annotated, Literal

import pytest
from pydantic import Field
from sqlalchemy import event

from bot.export.restoring import unpack
from bot.services import seats, turns, undo
from bot.services.coordinator import Coordinator
from bot.store import games, journal, order_authors, outdated, records, whole_campaign
from bot.store.checkup import examine
from bot.store.database import Database
from engine.api.aims import Option
from engine.api.facts import GM, Event
from engine.api.org import Org
from engine.api.ruleset import Sheet, Upgrade
from engine.api.wording import Wording, Words
from engine.api.world import World
from engine.base.model import Refusal
from engine.forms.fields import OrgRef
from engine.forms.form import Form, Move, Pass
from engine.play import absence, acts
from engine.play.campaign import Change, _wording, event_kinds
from engine.play.filed import orders_adapter
from engine.rulesets import RULESETS
from tests.bot.export.files import export_of
from tests.bot.store.converted import everything
from tests.engine.every_feature import BAKERS, DICE, EVERY_FEATURE, MASONS, Rules, founded
from tests.engine.moves import file


class Guild(Org):
    pennies: Annotated[int, Field(ge=0)]
    hands: int
    patron: OrgRef | None


class Town(World[Rules, Guild]): ...


class Steal(Move):
    label, hint = "Steal", "Take a penny."
    action: Literal["steal"] = "steal"
    victim: OrgRef
    bribe: int = 0
    bonus: int = 0


class Said(Event, kind="said"):
    saying: str


WORDING = Wording()


@WORDING.of
def _said(event: Said, _):
    return Words([event.saying])


def renamed(old, new):
    return lambda table: {new if key == old else key: each for key, each in table.items()}


def in_pennies(world):
    for org in world["orgs"].values():
        org["pennies"] = 12 * org.pop("coins")
    return world


SECOND = replace(
    EVERY_FEATURE,
    org=Guild,
    world=Town,
    orders=[Steal, Pass],
    wording=WORDING,
    sheet=lambda known: Sheet({"Pennies": known.own.pennies}, {}),
    order_forms=lambda *_: [Form(Steal, first="victim"), Form(Pass)],
    review=lambda *_: (),
    options=lambda *_: [Option(Pass(), 0, "")],
    resolve=lambda town, *_: replace(EVERY_FEATURE.settle(town, town), world=town.next_turn()),
    upgrades=[Upgrade(in_pennies, renamed("target", "victim"), renamed("text", "saying"))],
)


@pytest.fixture
def release(monkeypatch):
    """Lists a version of the ruleset, with nothing remembered of another, as in a new process."""

    def forget():
        for cached in (orders_adapter, _wording, event_kinds, games._campaign):
            cached.cache_clear()

    yield lambda ruleset: (monkeypatch.setitem(RULESETS, ruleset.name, ruleset), forget())
    forget()


@pytest.fixture
def game(release):
    """It has events in prompts and in an exposure, and orders filed, standing and set aside."""
    release(replace(EVERY_FEATURE, options=lambda *_: [Option(Pass(), 0, "")]))
    game = turns.new_game(Change(founded().but(pace="turn"), []), guild_id=1, channel_id=2, gm=3)
    seats.seat(game, 3, BAKERS)
    for day in range(3):
        stealing = file(game.campaign, "steal", target=MASONS, bribe=day % 2)
        game.campaign = absence.keep_filed(stealing, BAKERS)
        turns.resolve(game)
        if day == 0:
            secret = next(iter(game.campaign.prompts))
            turns.record(
                game, "act", acts.answer(game.campaign, MASONS, secret, 0, {}, DICE, gm=True)
            )
    game.campaign = file(game.campaign, "steal", target=MASONS)
    undo.take_back(game, [game.entries.pop()], 3, reroll=False)
    assert game.campaign.deferred and game.campaign.prompts and game.campaign.locks
    return game


async def store(game, database_url):
    async with await Database.open(database_url) as database:
        await Coordinator(database, lambda _: None, lambda _: None).start(game)


async def test_a_database_and_an_export_are_both_upgraded_whole(game, release, database_url):
    await store(game, database_url)
    data = export_of(game)
    worlds = [
        game.campaign.world,
        *(e.before.world for e in game.entries[::-1] if e.kind == "resolve"),
    ]

    release(SECOND)
    assert "will upgrade it" in (await examine(database_url))[0]
    async with await Database.open(database_url) as database:
        now = await database.query(games.load, game.id)
        past = await database.query(journal.turn_by_turn, now)
        chapters = await database.query(journal.chapters, now, MASONS, 1, 3)
        (last,) = await database.query(journal.undoable, game.id)
        rows = await database.query(whole_campaign.journal_of, game.id)
    campaign = now.campaign
    assert campaign.system_version == 2
    assert [each.world.orgs[BAKERS].pennies for each in past] == [
        12 * world.orgs[BAKERS].coins for world in worlds
    ]
    assert len({world.orgs[BAKERS].coins for world in worlds}) == 3
    assert campaign.orders_of(BAKERS)["day"].victim == MASONS
    assert last.before.orders_of(BAKERS)["day"].victim == MASONS
    assert campaign.deferred[0].filed[BAKERS]["day"].order.victim == MASONS
    for policies in (campaign.policies, campaign.locks[0].policies, last.before.policies):
        assert next(iter(policies[BAKERS].standing.values()))["victim"] == MASONS
    assert {fact.prompt.secret.saying for fact in campaign.waiting_for(GM)} == {"steals"}
    assert [campaign.words(f).lines[-1] for each in chapters for f in each.facts] == ["steals"] * 3

    restored = unpack(data)
    assert (restored.campaign.world, restored.campaign.prompts) == (
        campaign.world,
        campaign.prompts,
    )
    assert restored.campaign.orders_of(BAKERS) == campaign.orders_of(BAKERS)
    for exported, row in zip(restored.journal, rows, strict=True):
        unsigned = [order_authors.unsigned(half) for half in records.halves(row.record)]
        assert list(map(json.loads, records.halves(exported.record))) == unsigned


async def test_an_upgrade_that_fails_in_the_journal_changes_nothing(game, release, database_url):
    await store(game, database_url)
    before = await everything(database_url)
    (step,) = SECOND.upgrades

    def spoils_exposures(stored):
        return {"kind": "lost"} if stored["kind"] == "exposure" else step.event(stored)

    release(replace(SECOND, upgrades=[replace(step, event=spoils_exposures)]))
    with pytest.raises(Refusal, match="could not be upgraded"):
        await Database.open(database_url)
    assert await everything(database_url) == before


async def test_a_newer_version_is_refused_in_a_database_and_an_export(game, release, database_url):
    await store(game, database_url)
    release(replace(EVERY_FEATURE, upgrades=[Upgrade()]))
    async with await Database.open(database_url) as database:
        newer = await database.query(games.load, game.id)
    data = export_of(replace(newer, entries=game.entries))
    release(EVERY_FEATURE)
    words = "Guilds was saved by a newer orgturn: its data is version 2, and this orgturn knows 1"
    with pytest.raises(Refusal, match=words):
        await Database.open(database_url)
    with pytest.raises(Refusal, match=words):
        unpack(data)


@pytest.mark.sqlite
async def test_an_ordinary_start_reads_an_index_and_no_campaign(database_url):
    def plan(db):
        asked = []
        event.listen(db, "before_cursor_execute", lambda *given: asked.append(given[2]))
        outdated.upgrade_all(db)
        (query,) = asked
        return str(db.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}").all())

    async with await Database.open(database_url) as database, database.read() as db:
        assert "COVERING INDEX ix_campaigns_system" in await db.run_sync(plan)
