"""An export whose tracks or actions were edited is refused with the cause, or it can be played."""

from contextlib import suppress
from functools import cache

import pytest

from bot.export.restoring import unpack
from bot.screens import help, house_rules
from bot.services import turns
from engine.api.facts import GM
from engine.api.house.system import House
from engine.base.model import Refusal
from engine.play.campaign import Change
from engine.rulesets import RULESETS
from tests.bot import house
from tests.bot.export.files import documents, edited, export_of, packed
from tests.bot.export.test_edited import numbers
from tests.engine.suite.player import sample

CLOUT, DOOM, COMET, UNDERMINE, UNKNOWN = map(
    House().new_key, ["Clout", "Doom", "Comet", "Undermine", "Unknown"]
)
WORLD = (1, "state", "world")
TRACKS, ACTION = (*WORLD, "house", "tracks"), (*WORLD, "house", "actions", UNDERMINE)
ORDER = (1, "state", "orders", "org_1", "round1", "order")


def game_of(campaign):
    game = turns.new_game(Change(campaign, []), guild_id=1, channel_id=2, gm=3)
    game.seed = "house"
    return game


@cache
def exported(name="etherole"):
    game = game_of(sample(RULESETS[name]))
    for change in house.additions(game.campaign, game.dice):
        turns.record(game, "act", change)
    game.campaign = house.with_order(game.campaign, covert=True)
    return export_of(game)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((*TRACKS, CLOUT, "min"), 30, "must be below its highest"),
        ((*TRACKS, CLOUT, "owner"), "org_77", "tradeable|owner"),
        ((*TRACKS, DOOM, "owner"), "org_77", "owner is not an org"),
        ((*TRACKS, CLOUT, "seen_by"), "nobody", "seen_by"),
        ((*TRACKS, CLOUT, "name"), "Doom", "already a track called Doom"),
        ((*TRACKS, CLOUT, "name"), "Territory", "built into Etherole"),
        ((*TRACKS, CLOUT, "name"), "a\nb", r"U\+000A"),
        ((*TRACKS, CLOUT, "each_turn"), UNKNOWN, "each_turn|each turn"),
        ((*TRACKS, CLOUT, "each_turn"), 10**15, "at most 1,?000,?000"),
        ((*TRACKS, CLOUT, "each_turn"), DOOM, "Only the GM sees Doom"),
        ((*TRACKS, COMET, "each_turn"), CLOUT, "Comet is the world's"),
        ((*WORLD, "tracks", "org_1", CLOUT), 21, "within its range"),
        ((*WORLD, "tracks", "org_1"), {}, "for each track"),
        ((*WORLD, "performed"), {"org_77": [UNDERMINE]}, "org_77"),
        ((*ACTION, "name"), "Extract", "built into Etherole"),
        ((*ACTION, "target"), False, "aimed at a rival"),
        ((*ACTION, "roll", "sides"), 101, "sides must be at most 100"),
        ((*ACTION, "roll", "add"), [DOOM], "Only the GM sees Doom"),
        ((*ACTION, "roll", "add"), [UNKNOWN], UNKNOWN),
        ((*ACTION, "cost"), {DOOM: 1}, "Only the GM sees Doom"),
        ((*ACTION, "cost"), {UNKNOWN: 1}, UNKNOWN),
        ((*ACTION, "cost"), {"Mental": 1}, "Mental"),
        ((*ACTION, "outcomes", 1, "at_least"), 1, "Two outcomes"),
        ((*ACTION, "outcomes", 1, "own"), {UNKNOWN: 1}, UNKNOWN),
        ((*ACTION, "outcomes", 1, "theirs"), {COMET: 1}, "Comet is the world's"),
        ((*ORDER, "target"), "org_77", "org_77"),
    ],
)
def test_what_the_forms_would_refuse_is_refused_with_its_cause(path, value, words):
    with pytest.raises(Refusal, match=words):
        unpack(edited(exported(), path, value))


def test_a_broken_action_that_an_undo_would_bring_back_is_refused():
    lines = documents(exported())
    broken = {"name": "Undermine", "cost": {DOOM: 1}}
    lines[-1]["patch"].append(["set", ["house", "actions", UNDERMINE], broken])
    with pytest.raises(Refusal, match=r"Before .* Only the GM sees Doom"):
        unpack(packed(lines))


def test_a_trait_may_have_taken_a_tracks_name():
    traits = (*WORLD, "orgs", "org_1", "departments", 0, "traits")
    world = unpack(edited(exported(), traits, {"Clout": 2})).campaign.world
    assert "Clout" in world.orgs["org_1"].trait_names


def test_a_book_that_takes_no_house_actions_is_not_given_one():
    action = {UNDERMINE: {"name": "Undermine"}}
    with pytest.raises(Refusal, match="no house actions"):
        unpack(edited(exported("ledger"), ACTION[:-1], action))


@pytest.mark.parametrize("name", ["etherole", "custom"])
def test_any_number_of_a_house_system_can_be_made_zero_negative_or_huge(name):
    header, present, base, start, *_ = documents(exported(name))
    file, accepted = packed([header | {"entries": 1}, present, base, start]), []
    found = numbers(present["state"]["world"]["house"], (*WORLD, "house"))
    one_of_each = {path[-1]: path for path in found}
    for path in one_of_each.values():
        for number in (0, -1, 10**15):
            with suppress(Refusal):
                accepted.append(unpack(edited(file, path, number)).campaign)
    assert 0 < len(accepted) < 3 * len(one_of_each)
    for game in map(game_of, accepted):
        house_rules.house_rules(game)
        help.topics(game, GM)
        turns.resolve(game)
        assert game.campaign.world.turn == 2
