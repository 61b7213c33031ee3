"""Whatever system a GM builds, it plays, adds up, keeps its secrets and states true odds."""

from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest

from engine.api import covert
from engine.api.facts import GM, PUBLIC, public
from engine.api.house.actions import Action
from engine.api.house.system import House, HouseOrder
from engine.api.house.tracks import Track
from engine.api.house_orders import odds, resolving, throws
from engine.api.house_orders.throws import Throw
from engine.base.model import Refusal
from engine.play import acts, autopilot, house_events, orders, turns
from engine.play.campaign import Campaign, Change
from engine.rulesets import RULESETS
from tests.engine.suite.books import assert_books_add_up, held
from tests.engine.suite.counting import assert_odds_agree, marked
from tests.engine.suite.player import Player
from tests.engine.suite.secrecy import finders, passing, watched_changes
from tests.engine.suite.systems import founded
from tests.engine.suite.views import view

WITH_ACTIONS = pytest.mark.parametrize("name", ["custom", "etherole"])
WITH_TRACKS = pytest.mark.parametrize("name", ["custom", "etherole", "reign"])
CLOCK_NEWS = (house_events.Ticked, house_events.Advanced, house_events.Filled)


def systems(name, count):
    for seed in range(count):
        campaign = founded(RULESETS[name], seed)
        yield seed, Player(seed), campaign.but(pace=("turn", "step")[seed % 3 == 2])


def attempts(campaign, org, seed):
    """What comes of filling in each of an org's forms at random: a refusal, or its answer."""
    player, slot = Player(seed), next((each.key for each in orders.slots(campaign, org)), None)

    def order(form, answers):
        filed = orders.file(campaign, org, slot, form.key, answers, by=1, gm=False)
        return orders.review(filed, org, slot), orders.odds(filed, org, slot)

    def act(form, answers):
        return acts.act(campaign, org, form.key, answers, player.dice, gm=False).facts

    ordering = orders.forms(campaign, org, slot) if slot else ()
    tries = [(order, form) for form in ordering if issubclass(form.model, HouseOrder)] * 4
    tries += [(act, form) for form in acts.forms(campaign, org) if form.key == "offer"] * 3
    answers = []
    for number, (submit, form) in enumerate(tries):
        # It also guesses at the name of a hidden track.
        guess = {"get": {"Doom 0": 1}} if number == len(tries) - 1 else {}
        try:
            answers.append(submit(form, player.answers(form, gm=False) | guess))
        except Refusal as refusal:
            answers.append(str(refusal))
    return answers


def alone(campaign, player):
    """For each org and action, the campaign in which that is filed and everyone else passes."""
    idle = campaign.but(orders={}, piloted=(), policies={})
    due = {org: slot.key for org in idle.world.orgs for slot in orders.slots(idle, org) if slot.due}
    for org, slot in due.items():
        idle = passing(idle, org, slot)
    for (org, slot), action in product(due.items(), idle.world.house.actions.values()):
        answers = {"covert": action.covert != "never"}
        if action.target:
            answers["target"] = player.random.choice(idle.rivals(org)).value
        if action.name in (
            form.label for form in orders.offered(idle, org, slot) if not form.closed
        ):
            yield (
                idle,
                orders.file(idle, org, slot, action.name, answers, by=1, gm=False),
                org,
                slot,
            )


@WITH_TRACKS
def test_random_play_keeps_tracks_in_range_and_the_books_right(name):
    kinds = Counter()
    for seed, player, before in systems(name, 6 if name == "reign" else 20):
        # Etherole has so many orders of its own that random play seldom comes to a house action.
        for _, plan, *_ in alone(before, player):
            change = turns.step(plan, player.dice)
            assert_books_add_up(plan, change)
            kinds.update(fact.event.kind for fact in change.facts)
        for change in player.play(before, resolves=4):
            campaign, world = change.campaign, change.campaign.world
            for key, value in (each for own in world.tracks.values() for each in own.items()):
                assert world.house.tracks[key].min <= value <= world.house.tracks[key].max, "range"
            assert_books_add_up(before, change)
            if campaign.moment != before.moment:
                assert Campaign.model_validate_json(campaign.model_dump_json()) == campaign
                for seat in (GM, player.random.choice([PUBLIC, *world.orgs])):
                    view(change, seat)
            kinds.update(fact.event.kind for fact in change.facts)
            before = campaign
        for org in list(before.world.orgs)[:1]:
            attempts(before, org, seed)
    expected = {each.kind for each in CLOCK_NEWS}
    if RULESETS[name].has_house_actions:
        expected |= {"house_action", "house_action_felt", "house_obstacle", "house_question"}
        expected |= {"hidden_change", "range_reached", "sheet_seen", "secret_found", "secret_out"}
        expected |= {"private_change"}
    assert expected <= kinds.keys()


@WITH_ACTIONS
def test_an_unfound_covert_order_looks_like_a_pass(name):
    seen = Counter()
    for _, player, campaign in systems(name, 24):
        for idle, plan, org, slot in alone(campaign, player):
            order = plan.orders_of(org)[slot]
            if not order.covert or getattr(plan.world.rules, "sheets", "") == "open":
                continue
            done, passed = (turns.step(each, player.dice) for each in (plan, idle))
            entitled, holders = finders(plan, org, done), {"", org, order.target}
            for seat in {PUBLIC, *plan.world.orgs} - {*holders, *entitled}:
                shows = watched_changes(done, holders, seat) != watched_changes(
                    passed, holders, seat
                )
                one, other = (without_values(e, seat) if shows else e for e in (done, passed))
                assert view(one, seat) == view(other, seat), f"{seat} can tell {order!r}"
                seen[shows] += done.campaign.world != passed.campaign.world
    assert seen[True] > 10 < seen[False]


def without_values(step, seat):
    """The tracks that a seat can see are at their lowest, and it has no news of their ticking."""
    world = step.campaign.world
    for holder in world.tracks:
        values = world.tracks_of(holder, seat).items()
        world = world.gaining(holder, {key: world.house.tracks[key].min - n for key, n in values})
    facts = [fact for fact in step.facts if not isinstance(fact.event, CLOCK_NEWS)]
    return Change(step.campaign.but(world=world), facts)


@WITH_TRACKS
def test_no_player_can_tell_anything_of_hidden_tracks(name):
    def game(seed, secrets):
        campaign, player = founded(RULESETS[name], seed, secrets=secrets), Player(seed)
        first, *_, last = campaign.world.orgs
        campaign = autopilot.set_piloted(campaign, [last], player.dice)
        for _ in range(3):
            campaign = player.file(campaign).campaign
            yield attempts(campaign, first, seed)
            change = turns.resolve(campaign, player.dice)
            campaign = change.campaign
            yield [view(change, seat) for seat in (PUBLIC, *campaign.world.orgs)]
            kinds.update(fact.event.kind for fact in change.facts)
        hidden = (key for key, each in campaign.world.house.tracks.items() if each.is_secret)
        kinds["hidden tracks"] += len([*hidden])

    kinds = Counter()
    for seed in range(3 if name == "reign" else 14):
        for one, other in zip(game(seed, f"a{seed}"), game(seed, f"b{seed}"), strict=True):
            assert one == other, f"a player can tell in system {seed}"
    assert kinds["hidden tracks"]
    assert kinds["hidden_change"] or not RULESETS[name].has_house_actions


@WITH_TRACKS
def test_a_rivals_values_show_in_no_odds_or_refusal(name):
    answers = []
    for seed, player, campaign in systems(name, 3 if name == "reign" else 20):
        campaign = player.file(campaign).campaign
        world, (org, *rivals) = campaign.world, campaign.world.orgs
        ratings = world.orgs[org].as_tracks(world.rules) | world.house.tracks
        for rival in rivals:
            for key, value in held(world, rival, GM).items():
                if key in ratings and ratings[key].seen_by != "public":
                    end = player.random.choice((ratings[key].min, ratings[key].max))
                    world = world.gaining(rival, {key: end - value})
        other = campaign.but(world=world)
        got = attempts(other, org, seed)
        assert got == attempts(campaign, org, seed), f"its forms can tell in system {seed}"
        assert view(Change(other, []), org) == view(Change(campaign, []), org), (
            "its screens can tell"
        )
        answers += got if other != campaign else ()
    assert any(isinstance(each, str) for each in answers)
    assert ("weak / average / strong" in repr(answers)) == RULESETS[name].has_house_actions


@WITH_ACTIONS
def test_the_odds_are_those_of_the_resolver(name):
    checked = Counter()
    for _, player, campaign in systems(name, 24):
        for _, plan, org, slot in alone(marked(campaign), player):
            if org == "org_1" and not orders.review(plan, org, slot).warnings:
                checked.update(assert_odds_agree(plan, org, slot))
    assert {"counted", "counted guesses", "counted detection", "sampled"} <= checked.keys()


def test_the_chance_of_a_margin_is_exactly_what_icepool_gives():
    random = Random("throws")

    def pair():
        count, sides = random.randint(0, 12), random.choice((1, 2, 6, 10, 20))
        face, added, die = random.randint(1, sides), random.randint(-5, 5), icepool.d(sides)
        read = random.choice(("sum", "highest", "successes"))
        if read == "highest" and count:
            reading = die.highest(count)
        else:
            reading = count @ (die.map(lambda n: int(n >= face)) if read == "successes" else die)
        return Throw(count, sides, read, face, added), reading + added

    for _ in range(60):
        (own, ours), (against, theirs) = pair(), pair()
        margins = ours - theirs
        low, high = margins.min_outcome(), margins.max_outcome()
        for margin in (low, low + 1, random.randint(low, high), high, high + 1):
            assert throws.reaches(own, against, margin) == margins.probability(">=", margin)


def loud_detection(world, deed, *rest, detection=covert.detection, **more):
    found = detection(world, deed, *rest, **more)
    return found._replace(facts=[*found.facts, public(found.facts[0].event)])


def unjoined(action, hidden):
    return action.renamed(lambda key: None if key in hidden else key)


def shown_to_rivals(track, _holder, seat):
    return seat == GM or not track.is_secret


def off_by_one(own, against, margin):
    return throws.reaches(own, against, margin + 1)


PLAY = test_random_play_keeps_tracks_in_range_and_the_books_right
COVERT = test_an_unfound_covert_order_looks_like_a_pass
HIDDEN = test_no_player_can_tell_anything_of_hidden_tracks
PRIVATE = test_a_rivals_values_show_in_no_odds_or_refusal
ODDS = test_the_odds_are_those_of_the_resolver


@pytest.mark.parametrize(
    ("fault", "check", "complaint"),
    [
        ((Track, "clamped", lambda _, value: value), PLAY, "range"),
        ((resolving, "unseen", lambda *_, **__: []), PLAY, "gm's books"),
        ((covert, "detection", loud_detection), COVERT, "can tell"),
        ((House, "known_to", lambda house, _: house), HIDDEN, "can tell"),
        ((Action, "without", unjoined), HIDDEN, "can tell"),
        ((Track, "shows", shown_to_rivals), PRIVATE, "can tell"),
        ((odds, "reaches", off_by_one), ODDS, "the chance of"),
    ],
    ids=["range", "books", "detection", "tracks", "margins", "values", "odds"],
)
def test_a_planted_fault_is_found(monkeypatch, fault, check, complaint):
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=complaint):
        check("custom")
