"""What the suite needs to know about `custom`. `tests.engine.suite.kits` explains each part."""

from importlib.resources import files

from engine.api.facts import seen_by
from engine.api.house.actions import MAX_ACTIONS, MAX_DICE, MAX_OUTCOMES, MAX_SIDES
from engine.api.house.tracks import MAX_AMOUNT, MAX_TRACKS
from engine.api.world import MAX_ORGS
from engine.forms.fields import MAX_TEXT
from engine.play import orders, scenario
from engine.rulesets import custom
from tests.engine.rulesets.custom import promises
from tests.engine.suite.kits import OddsCase
from tests.engine.suite.secrecy import finders
from tests.engine.table import LONG_NAME, long_names

SECRET_ACTIONS = ("house",)

PROMISES, check_promises = promises.KINDS, promises.check

ACTOR, RIVAL = "org_1", "org_2"
_LONG_TEXT = "W" * MAX_TEXT


def other_samples():
    return [scenario.found(scenario.parse((files(custom) / "clocks.toml").read_bytes())).campaign]


def is_secret(order):
    return getattr(order, "covert", False)


def entitled(before, org, order, done):
    return finders(before, org, done)


def largest():
    """Every outcome changes every track, and the pools differ, so that few odds are shared."""
    names = long_names("Track", MAX_TRACKS)
    small, seen, held = names[:2], names[:-3], names[:-1]
    wide = {"min": -MAX_AMOUNT, "max": MAX_AMOUNT, "start": MAX_AMOUNT - 20, "each_turn": 20}
    kinds = [
        *({"max": MAX_DICE, "each_turn": 1, "seen_by": who} for who in ("org", "public")),
        *(wide | {"tradeable": True, "seen_by": ("org", "public")[n % 2]} for n in range(19)),
        wide | {"more_is": "bad", "each_turn": small[0]},
        *[wide | {"seen_by": "gm"}] * 2,
        wide | {"owner": "world"},
    ]
    tracks = [
        kind | {"name": name, "when_full": _LONG_TEXT}
        for name, kind in zip(names, kinds, strict=True)
    ]

    def action(number, name):
        roll = {"dice": number, "sides": MAX_SIDES - number % 3, "pool": small, "add": seen}
        roll |= ({}, {}, {"read": "highest"}, {"read": "successes", "success_on": 50})[number % 4]
        outcomes = [
            {
                "own": dict.fromkeys(names, MAX_OUTCOMES - place),
                "theirs": dict.fromkeys(held, place - MAX_OUTCOMES),
                "text": _LONG_TEXT,
                "learns": True,
                "ask_gm": True,
            }
            | ({"at_least": 20 * (4 - place)} if place < MAX_OUTCOMES - 1 else {})
            | ({} if place else {"per": 2})
            for place in range(MAX_OUTCOMES)
        ]
        return {
            "name": name,
            "help": _LONG_TEXT,
            "target": True,
            "repeats": number % 2 == 0,
            "covert": ("may", "always", "never")[number % 3],
            "cost": dict.fromkeys(seen[2:], 1),
            "roll": roll,
            "against": roll,
            "outcomes": outcomes,
        }

    orgs = [
        {
            "name": name,
            "description": _LONG_TEXT,
            "temperament": ("aggressive", "expansionist", "cautious")[place % 3],
            "tracks": dict.fromkeys(small, MAX_DICE - 1 - place),
        }
        for place, name in enumerate(long_names("Org", MAX_ORGS))
    ]
    written = scenario.Scenario(
        ruleset="custom",
        name=LONG_NAME,
        rules={"orders": 5, "turn": LONG_NAME},
        track=tracks,
        action=[action(*each) for each in enumerate(long_names("Action", MAX_ACTIONS))],
        org=orgs,
    )
    return scenario.found(written).campaign


def _case(roll, against, claims, seen_by="public", **answers):
    """An org with 3 Skill, and a rival with 4, which is average. No loss is cut short."""
    outcomes = [
        {"at_least": 2, "theirs": {"Gold": -2}},
        {"at_least": 0, "theirs": {"Gold": -1}},
    ]
    raid = {"name": "Raid", "target": True, "covert": "may", "outcomes": outcomes}
    written = scenario.Scenario(
        ruleset="custom",
        name="Odds",
        track=[
            {"name": "Gold", "max": 9, "start": 5},
            {"name": "Skill", "max": 8, "start": 4, "seen_by": seen_by},
        ],
        action=[raid | {"roll": roll, "against": against}],
        org=[{"name": "Actor", "tracks": {"Skill": 3}}, {"name": "Rival"}],
    )
    campaign, answers = scenario.found(written).campaign, answers | {"target": RIVAL}
    filed = orders.file(campaign, ACTOR, "round1", "Raid", answers, by=1, gm=False)
    return OddsCase(filed, ACTOR, "round1", claims)


def _took(before, step, amount=0):
    was, now = (sum(each.world.balances(RIVAL).values()) for each in (before, step.campaign))
    return was - now == int(amount)


def _detected(_, step):
    return any(fact.actor == ACTOR for fact in seen_by(RIVAL, step.facts))


def odds_cases():
    d10, pool = {"dice": 1, "sides": 10, "add": ["Skill"]}, {"pool": ["Skill"]}
    highest, hits = pool | {"read": "highest"}, pool | {"read": "successes", "success_on": 5}
    exact = {r"(\d+%): target −(\d) Gold": _took, r"(\d+%): nothing": _took}
    average = {r"/ (\d+%) / .*: target −(\d) Gold": _took, r"/ (\d+%) / .*detects": _detected}
    return [
        _case(d10, d10, exact),
        _case(highest, hits, exact | {r"(\d+%): each rival": _detected}, covert=True),
        _case(hits, hits, average, seen_by="org", covert=True),
    ]
