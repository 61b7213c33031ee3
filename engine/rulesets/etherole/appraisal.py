"""What ratings, and the orders that move them, are worth to an org on autopilot.

Each answer depends on a few small numbers, so it is worked out once and remembered.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.api.forms import Model, remembered
from engine.api.org import Temperament

from . import odds
from .org import ASSETS, MAX_RATING, Asset, Rules, upkeep_for
from .tastes import TASTES, Taste
from .warfare import Stake, spoils

MONTHS_AHEAD = 4
DRAIN = 4
"""A monthly loss counts for this many months more, as it never lets its people go."""
THRIVING = 0.25
"""The monthly profit above which it counts on earning back what it spends."""
REHIRING = 0.15
"""The income that it expects to miss each month, for each point of people that it lacks."""
PLENTY, SURPLUS = 8, 0.3
"""Past this many Material Resources, each is worth this little, as some will be wasted."""
CORE = 2
"""Its first few people are worth a point more each, as it can do nothing without them."""
RUIN = 4
"""The further cost of being bankrupt after this month's upkeep."""

LIKELY = 0.7, 0.8
"""It weighs the least stakes that give it each of these chances of doing harm."""
FAILURE = 5
"""What it would give to be spared an attack that does nothing, besides the stake."""
REHIRED = 0.5
"""How far it counts on its next recruitment to make up for the people that an attack costs."""
MAX_STAKE = 7
MAX_DAMAGE = 3
"""It does not set out to destroy more than this."""
LUCKY = 0.06
"""It reckons with any roll that is at least this likely, so that no org is wiped out in a month."""
STING: dict[Asset, float] = {"material": 0.7, "human": 1.5, "territory": 1}
"""How much the loss of a point hurts a rival. One that is short of people earns less too."""
DEAREST = 1.6
"""The most that a captured point is worth, so that need does not drive it to gamble."""
BOLD = 0.3
"""The share of an attack's net cost that troubles an org that thrives."""


class Standing(NamedTuple):
    """How an org expects to stand once the orders that it has so far are done."""

    material: int
    human: int
    territory: int
    will_extract: bool
    """Whether this month's extraction is still to come."""

    def moved(self, material: int = 0, human: int = 0, territory: int = 0) -> "Standing":
        return Standing(
            min(max(self.material + material, 0), MAX_RATING),
            min(max(self.human + human, 0), MAX_RATING),
            min(self.territory + territory, MAX_RATING),
            self.will_extract,
        )


class Raid(NamedTuple):
    asset: Asset
    capture: bool
    stake: Stake
    taken: float
    at_most: int
    """What it would take with luck."""
    worth: float


class Plan(NamedTuple):
    """The smallest stake that is likely to do harm, and what should come of it."""

    total: int
    taken: float
    at_most: int
    lost: int


class Appraiser(Model):
    rules: Rules
    temperament: Temperament
    mental: int
    social: int
    """Its best pool of each kind."""

    @property
    def taste(self) -> Taste:
        return TASTES[self.temperament]

    @remembered
    def income(self, human: int, territory: int) -> float:
        return odds.income(self.mental, min(human, territory), self.rules)

    @remembered
    def profit(self, human: int, territory: int) -> float:
        """A month's income less upkeep. It can recruit up to a better size, but never shrink."""
        return max(
            self.income(size, territory) - upkeep_for(size) - REHIRING * (size - human)
            for size in range(human, min(human + 3, MAX_RATING) + 1)
        )

    def thrives(self, standing: Standing) -> bool:
        """Whether it will soon earn back what it spends."""
        return self.profit(standing.human, standing.territory) > THRIVING

    @remembered
    def worth(self, standing: Standing) -> float:
        material, human, territory, will_extract = standing
        earned = self.income(human, territory) if will_extract else 0
        left = min(material + earned, MAX_RATING) - upkeep_for(human)
        profit = self.profit(human, territory)
        later = min(left + MONTHS_AHEAD * profit, MAX_RATING)
        wealth = later - (1 - SURPLUS) * max(later - PLENTY, 0) + DRAIN * min(profit, 0)
        taste = self.taste
        held = taste.human * human + min(human, CORE) + taste.territory * territory
        shortfall = min(max(taste.reserve - min(left, later), 0), taste.reserve)
        return wealth + held - shortfall**2 - RUIN * (left < 1)

    def gain(self, standing: Standing, **changes: int) -> float:
        return self.worth(standing.moved(**changes)) - self.worth(standing)

    @remembered
    def recruiting(self, standing: Standing, stop_at: int) -> tuple[float, float]:
        """The people that it expects to gain, and their worth."""
        joined = self._joining(stop_at - standing.human)
        return (
            sum(chance * people for people, chance in joined),
            sum(chance * self.gain(standing, human=people) for people, chance in joined),
        )

    @remembered
    def _joining(self, room: int) -> list[tuple[int, float]]:
        """The chance of each number of recruits, with room for this many."""
        rolled = odds.recruitment(self.social, self.rules)
        return odds.chances(rolled.map(lambda willing: min(willing, room)))

    @remembered
    def raids(self, standing: Standing, most: Stake, defence: int) -> list[Raid]:
        """Its attacks on a rival with this pool, for a stake within `most`. The best is last."""
        return sorted(self._raids(standing, most, defence), key=lambda raid: raid.worth)

    def _raids(self, standing: Standing, most: Stake, defence: int) -> Iterator[Raid]:
        taste, boldness = self.taste, BOLD if self.thrives(standing) else 1
        for capture, likely in product((False, True), LIKELY):
            total, taken, at_most, lost = _plan(self.mental, defence, self.rules, capture, likely)
            people = range(max(total - most.material, 1), min(total, most.human) + 1)
            if not people or (taken > MAX_DAMAGE and not capture):
                continue
            stakes = (Stake(human, total - human) for human in people)
            stake = min(stakes, key=lambda each: self._cost(standing, each, lost))
            after = _losing(standing, stake, lost)
            cost = self._cost(standing, stake, lost) + taste.reluctance
            cost += FAILURE * (max(LIKELY) - likely)
            # Territory that is destroyed never comes back, so it only ever captures that.
            for asset in (each for each in ASSETS if capture or each != "territory"):
                # Half the worth of two points, as upkeep and the book's cap move in twos.
                prize = min(self.gain(after, **{asset: 2}) / 2, DEAREST) if capture else 0
                net = taken * (prize + taste.harm * STING[asset]) - cost
                yield Raid(asset, capture, stake, taken, at_most, max(net, boldness * net))

    @remembered
    def _cost(self, standing: Standing, stake: Stake, lost: int) -> float:
        """People can be hired again for nothing, but Material Resources must be earned."""
        after = _losing(standing, stake, lost)
        _, rehired = self.recruiting(after._replace(will_extract=False), standing.human)
        return self.worth(standing) - self.worth(after) - REHIRED * max(rehired, 0)


@lru_cache(maxsize=128)
def appraiser(rules: Rules, temperament: Temperament, mental: int, social: int) -> Appraiser:
    return Appraiser(rules=rules, temperament=temperament, mental=mental, social=social)


def _losing(standing: Standing, stake: Stake, lost: int) -> Standing:
    goods = min(lost, stake.material)
    return standing.moved(material=-goods, human=goods - lost)


@lru_cache(maxsize=1024)
def _plan(pool: int, defence: int, rules: Rules, capture: bool, likely: float) -> Plan:
    """Its stake is 0 if none is enough."""
    margins = odds.chances(odds.successes(pool, rules) - odds.successes(defence, rules))
    for total in range(1, MAX_STAKE + 1):
        automatic = Stake(total, 0).automatic
        takes = [(spoils(by + automatic, capture=capture), chance) for by, chance in margins]
        if _at_least(1, takes) >= likely:
            defended = odds.chances(odds.successes(defence, rules))
            lost = sum(chance * min(rolled, total) for rolled, chance in defended)
            at_most = max(taken for taken, _ in takes if _at_least(taken, takes) >= LUCKY)
            return Plan(total, sum(chance * taken for taken, chance in takes), at_most, round(lost))
    return Plan(0, 0, 0, 0)


def _at_least(points: int, takes: list[tuple[int, float]]) -> float:
    return sum(chance for taken, chance in takes if taken >= points)
