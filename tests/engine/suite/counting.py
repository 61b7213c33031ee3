"""Holding the odds on a house order's receipt against the resolver."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from engine.api.covert import Covert
from engine.api.dice import Dice
from engine.api.facts import seen_by
from engine.api.house_orders.events import Performed
from engine.base.text import percent, plain
from engine.play import orders, turns

MOST_THROWS = 130
"""With more ways than this for the dice to fall, they are sampled."""
SAMPLES = 100
NOTHING = "nothing"
_FIGURE = r"(?:under |over )?\d+%"


@dataclass(frozen=True)
class Placed(Dice):
    """Each purpose's dice show the `faces` given, or else 1. It notes the dice asked for."""

    faces: dict = field(default_factory=dict)
    asked: dict = field(default_factory=dict)

    def at(self, *key):
        return replace(self, key=self.key + key)

    def roll(self, count, sides, *key):
        purpose = next((each for each in ("act", "defend", "detect") if each in self.key), "")
        self.asked[purpose] = count, sides
        return self.faces.get(purpose, (1,) * count)


def marked(campaign):
    """Each outcome has a text of its own, by which both the odds and the report name it."""
    house = campaign.world.house
    actions = {
        key: action.but(
            outcomes=tuple(each.but(text=f"Result {n}") for n, each in enumerate(action.outcomes))
        )
        for key, action in house.actions.items()
    }
    return campaign.but(world=campaign.world.with_house(house.but(actions=actions)))


def assert_odds_agree(campaign, org, slot):
    """Yields how each column of figures was checked. Nobody else may act in the step."""
    order, lines = campaign.orders_of(org)[slot], orders.odds(campaign, org, slot)
    text = plain("\n".join(lines))
    rows = re.findall(rf"^({_FIGURE}(?: / {_FIGURE})*): (.*)$", text, re.M)
    guessed = re.findall(r"[(,] ?([\w ]+?) (-?\d+) / (-?\d+) / (-?\d+)", text)

    def result(step):
        told = (fact.event for fact in seen_by(org, step.facts) if fact.actor == org)
        deeds = (each.deed if isinstance(each, Covert) else each for each in told)
        return next(each for each in deeds if isinstance(each, Performed)).text or NOTHING

    for column in range(3 if guessed else 1):
        claims = {
            re.search(rf"Result \d|^{NOTHING}$", effect)[0]: figures.split(" / ")[column]
            for figures, effect in rows
        }
        values = {name: int(each[column]) for name, *each in guessed}
        supposed = _supposing(campaign, order.target, values)
        yield _agree(claims, supposed, "defend", result) + (" guesses" if guessed else "")
    rivals = campaign.rivals(org)
    if len(rivals) == 1 and (found := re.search(rf"({_FIGURE}): each rival's chance", text)):

        def detected(step):
            return any(fact.actor == org for fact in seen_by(rivals[0].value, step.facts))

        yield _agree({True: found[1]}, campaign, "detect", detected, whole=False) + " detection"


def _supposing(campaign, rival, values):
    """The rival has the values that the odds guessed for it."""
    world = campaign.world
    for key, now in world.balances(rival).items() if values else ():
        world = world.gaining(rival, {key: values.pop(campaign.rating_name(key), now) - now})
    if traits := {name.lower(): value for name, value in values.items()}:
        heads = tuple(each.but(**traits) for each in world.orgs[rival].departments)
        world = world.with_org(world.orgs[rival].but(departments=heads))
    return campaign.but(world=world)


def _agree(claims, campaign, other, observe, *, whole=True):
    probe, seen = Placed(""), Counter()
    turns.step(campaign, probe)
    pools = {purpose: probe.asked.get(purpose, (0, 1)) for purpose in ("act", other)}
    is_small = prod(comb(n + sides - 1, n) for n, sides in pools.values()) <= MOST_THROWS
    for dice, chance in _every_way(pools) if is_small else _sampled():
        seen[observe(turns.step(campaign, dice))] += chance
    for what in {*claims, *seen} if whole else claims:
        claimed = claims.get(what, "0%")
        if is_small:
            assert claimed == percent(float(seen[what])), f"the chance of {what}"
        else:
            stated = int(re.search(r"\d+", claimed)[0]) / 100
            spread = (stated * (1 - stated) / SAMPLES) ** 0.5
            allowed = 0 if claimed == "0%" else 0.02 + 3.5 * spread
            assert abs(seen[what] - stated) <= allowed, f"the chance of {what}"
    if len(seen) == 1:
        return "certain"
    return "counted" if is_small else "sampled"


def _every_way(pools):
    def throws(count, sides):
        for faces in combinations_with_replacement(range(sides, 0, -1), count):
            ways = factorial(count) // prod(map(factorial, Counter(faces).values()))
            yield faces, Fraction(ways, sides**count)

    for both in product(*(throws(*each) for each in pools.values())):
        faces, chances = zip(*both, strict=True)
        yield Placed("", faces=dict(zip(pools, faces, strict=True))), prod(chances)


def _sampled():
    return ((Dice(str(seed)), Fraction(1, SAMPLES)) for seed in range(SAMPLES))
