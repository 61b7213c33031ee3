"""What the suite needs to know about Etherole. `tests.engine.suite.kits` explains each part."""

import tomllib
from pathlib import Path

from engine.api.facts import PUBLIC, seen_by
from engine.play import orders, scenario
from engine.rulesets.etherole import RULESET
from engine.rulesets.etherole.events import Built
from engine.rulesets.etherole.odds import RIVAL_POOLS
from engine.rulesets.etherole.org import CORE_TRAITS, MAX_RATING, MAX_TRAIT
from tests.engine.rulesets.etherole import promises
from tests.engine.suite.kits import OddsCase
from tests.engine.suite.secrecy import finders
from tests.engine.table import LONG_NAME, crowded, found, long_names, long_rows

SECRET_ACTIONS = ("extract", "recruit", "build", "warfare", "other", "house")

VITAL = ("human", "territory")

PROMISES, check_promises = promises.KINDS, promises.check

ACTOR, RIVAL = "org_1", "org_2"


def largest():
    head = dict.fromkeys(CORE_TRAITS, MAX_TRAIT) | {
        "head": LONG_NAME,
        "traits": dict.fromkeys(long_names("Trait", 20), MAX_TRAIT),
    }
    sheet = dict.fromkeys(("material", "human", "territory"), MAX_RATING) | {
        "action_points": 5,
        "departments": long_rows("Department", **head),
        "projects": long_rows("Project", points=MAX_RATING),
    }
    return crowded("etherole", sheet, sheets="open", die=100, success_on=50)


def other_samples():
    house = tomllib.loads(Path(__file__).with_name("house.toml").read_text())
    return [scenario.found(scenario.sample(RULESET).but(**house)).campaign]


def finishes(event):
    return isinstance(event, Built) and event.finished


def is_secret(order):
    return getattr(order, "covert", False)


def entitled(before, org, order, done):
    world = before.world
    # A secret can avert a collapse, which is public.
    sides = org, getattr(order, "target", "") or org
    collapsing = any(world.orgs[each].last_chance for each in sides)
    is_seen = collapsing or world.rules.sheets == "open"
    return [PUBLIC, *world.orgs] if is_seen else finders(before, org, done)


def _case(order, claims, *, rules=None, rival_pool=1, **sheet):
    """An org with 9 dice, and a rival that does nothing. No gain or loss is cut short."""

    def org(name, pool, **sheet):
        head = {"name": "Office", "mental": pool - 1, "social": pool - 1, "leadership": 1}
        return {"name": name, "departments": [head], **sheet}

    actor = org("Actor", 9, **{"material": 5, "human": 6, "territory": 5} | sheet)
    rival = org("Rival", rival_pool, material=1, human=1, territory=MAX_RATING, action_points=0)
    campaign = found("etherole", [actor, rival], rules or {}).campaign
    campaign = orders.file(campaign, ACTOR, "round1", order["action"], order, by=1, gm=False)
    return OddsCase(campaign, ACTOR, "round1", claims)


def _moved(before, step, org, *assets):
    was, now = before.world.orgs[org], step.campaign.world.orgs[org]
    return sum(now.rating(asset) - was.rating(asset) for asset in assets)


def _gain(asset):
    def gained(before, step):
        return _moved(before, step, ACTOR, asset)

    return {
        r"Expect to gain (\S+)": gained,
        r"(\d+%) to gain (\d+) or more": lambda before, step, n: gained(before, step) >= int(n),
    }


def _war(strength):
    def took(before, step, points):
        return -_moved(before, step, RIVAL, "territory") >= int(points)

    def lost(before, step):
        return -_moved(before, step, ACTOR, "material", "human")

    line = f"{strength.capitalize()} defence.*"
    return {rf"{line} (\d+%) to \w+ (\d+) or more": took, rf"{line} lose (\S+)": lost}


def _detection(strength):
    def detected(_, step):
        return any(fact.actor == ACTOR for fact in seen_by(RIVAL, step.facts))

    return {rf"(\d+%) if the rival is {strength}": detected}


def odds_cases():
    war = {"action": "warfare", "target": RIVAL, "asset": "territory", "risk_human": 2}
    raid = war | {"risk_material": 2, "capture": True}
    plot = {"action": "other", "narration": "A plot", "covert": True}
    return [
        _case({"action": "extract"}, _gain("material")),
        _case(
            {"action": "extract"}, _gain("material"), rules={"extraction_cap": "points"}, human=3
        ),
        _case({"action": "recruit"}, _gain("human"), rules={"die": 10, "success_on": 7}),
        _case(war, _war("weak"), rival_pool=RIVAL_POOLS["weak"]),
        _case(war | {"covert": True}, _war("strong"), rival_pool=RIVAL_POOLS["strong"]),
        _case(raid, _war("average"), rival_pool=RIVAL_POOLS["average"]),
        _case(plot, _detection("average"), rival_pool=RIVAL_POOLS["average"]),
    ]
