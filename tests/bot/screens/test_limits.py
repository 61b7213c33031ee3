"""Every screen and form of every ruleset fits Discord, in the largest campaign.

None of them runs that campaign's rules on the event loop, where every server would wait for it.
"""

import threading
import traceback
from dataclasses import replace
from functools import cache

import pytest

from bot.model import requests
from bot.model.address import Address
from bot.model.seating import Player as Seated
from bot.services import turns
from bot.services.coordinator import Coordinator
from bot.store.database import Database
from engine.api.facts import GM, PUBLIC
from engine.base.names import digest
from engine.play import acts, autopilot, orders
from engine.play.campaign import Change
from engine.rulesets import RULESETS
from tests.bot.house_limits import etherole_with_house, most_dice
from tests.bot.screens.crawler import Crawler
from tests.bot.screens.limits import check_message
from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player
from tests.example import smugglers

THE_GM, PLAYER = 9 * 10**18, 8 * 10**18
ORG = "org_1"
RULES = "sheet", "slots", "order_forms", "review", "odds", "options", "resolve", "gm_forms"

WITH_HOUSE = "etherole, with a house system"
HOUSE_SYSTEMS = {WITH_HOUSE: etherole_with_house, "most dice": most_dice}


@pytest.fixture(params=[*RULESETS, smugglers.RULESET.name, *HOUSE_SYSTEMS])
def name(request, monkeypatch):
    monkeypatch.setitem(RULESETS, smugglers.RULESET.name, smugglers.RULESET)
    return request.param


@cache
def played(name):
    """After a turn in which every org gave orders, with all but one org's filed for the next."""
    largest = HOUSE_SYSTEMS.get(name) or kit_of(RULESETS[name]).largest
    founded = Change(largest(), [])
    game = turns.new_game(founded, guild_id=1, channel_id=10**18, gm=THE_GM)
    game.seed, player = name, Player(name)
    orgs = list(game.campaign.world.orgs)
    seated = [Seated(user=PLAYER + number, org=org) for number, org in enumerate(orgs)]
    game.seating = game.seating.but(players=tuple(seated))
    game.campaign = autopilot.set_piloted(game.campaign, (), game.dice)
    for org in orgs:
        game.campaign = player.fill_slots(game.campaign, org, gm=True)
    turns.resolve(game)
    for org in list(game.campaign.world.orgs)[1:]:
        game.campaign = player.fill_slots(game.campaign, org, gm=True)
    return game


@pytest.fixture
async def database(name, database_url):
    database = await Database.open(database_url)
    await Coordinator(database, lambda _: None, lambda _: None).start(played(name))
    yield database
    await database.close()


@pytest.fixture
def on_the_loop(name, database, monkeypatch):
    """The lines of the bot from which a rule has been run on the event loop."""
    callers, ruleset = set(), played(name).campaign.ruleset

    def watched(rule):
        def run(*args):
            if threading.current_thread() is threading.main_thread():
                stack = traceback.extract_stack()
                callers.update(each.line for each in stack if "/bot/cogs/" in each.filename)
            return rule(*args)

        return run

    rules = {key: watched(getattr(ruleset, key)) for key in RULES}
    monkeypatch.setitem(RULESETS, ruleset.name, replace(ruleset, **rules))
    return callers


def test_every_report_fits(name):
    game = played(name)
    assert {queued.user for queued in game.outgoing} == {None, *game.seating.people}
    for queued in game.outgoing:
        check_message(queued.components)


async def test_everything_that_a_player_can_reach_fits(name, database, on_the_loop):
    game, crawler = played(name), Crawler(database, PLAYER)
    await crawler.crawl(game, Address(game.id, ORG), Address(game.id, PUBLIC, requests.History()))

    assert not on_the_loop, "Pass these to Game.compute."
    assert {"open", "withdraw", "sheet", "standings", "history", "help"} <= crawler.answered.keys()
    slot = next(slot for slot in orders.slots(game.campaign, ORG) if not slot.gm_only)
    for key, forms in [
        (slot.key, orders.forms(game.campaign, ORG, slot.key)),
        ("", acts.forms(game.campaign, ORG)),
    ]:
        usable = (form for form in forms if not form.first or form.question(form.first).choices)
        assert not [f.label for f in usable if (ORG, key, digest(f.key)) not in crawler.offered]
        if any(question.key != form.first for form in forms for question in form.asked(gm=False)):
            assert crawler.answered["send"]


async def test_everything_that_the_gm_can_reach_fits(name, database, on_the_loop):
    game, crawler = played(name), Crawler(database, THE_GM)
    await crawler.crawl(game, Address(game.id, GM), Address(game.id, GM, requests.Rulings()))

    assert not on_the_loop, "Pass these to Game.compute."
    assert {
        "open",
        "send",
        "ready",
        "resolve",
        "seat",
        "settings",
        "rules",
    } <= crawler.answered.keys()
    if game.campaign.world.house.actions:
        assert {digest("change_track"), digest("change_action")} <= crawler.asked
    forms = acts.forms(game.campaign, GM)
    assert not [f.label for f in forms if (GM, "", digest(f.key)) not in crawler.offered]


@pytest.mark.parametrize("name", ["custom", WITH_HOUSE])
async def test_the_forms_for_the_last_track_and_the_last_action_fit(name, database, on_the_loop):
    game, crawler = played(name), Crawler(database, THE_GM, avoiding={"home"})
    world = game.campaign.world
    tracks, actions = (
        dict([*each.items()][:-1]) for each in (world.house.tracks, world.house.actions)
    )
    gone = world.house.tracks.keys() - tracks.keys()
    actions = {k: e.renamed(lambda key: None if key in gone else key) for k, e in actions.items()}
    world = world.with_house(world.house.but(tracks=tracks, actions=actions))
    game = replace(game, campaign=game.campaign.but(world=world, orders={}))
    await crawler.crawl(game, Address(game.id, GM, requests.ShowRules()))

    assert not on_the_loop, "Pass these to Game.compute."
    assert crawler.answered["template"]
    assert {digest("add_track"), digest("add_action")} <= crawler.asked
