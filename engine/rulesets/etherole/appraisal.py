"""What ratings, and the orders that move them, are worth to an org on autopilot.

Each answer depends on a few small numbers, so it is worked out once and remembered.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.api.forms import Model, remembered
from engine.api.world import Temperament

from . import odds
from .org import ASSETS, MAX_RATING, Asset, Rules, upkeep_for
from .warfare import Stake, spoils


@dataclass(frozen=True)
class Taste:
    """What a temperament cares for. Worth is in points of Material Resources."""

    human: float
    territory: float
    building: float
    """A point of a project."""
    harm: float
    """A point that a rival loses. Below 0, it would rather not make enemies."""
    reserve: int
    """The Material Resources that it likes to have left after upkeep."""
    secrecy: float
    """The chance that it hides an order which it could hide."""


TASTES: dict[Temperament, Taste] = {
    "cautious": Taste(human=0.8, territory=1, building=1.7, harm=-0.1, reserve=5, secrecy=0.4),
    "expansionist": Taste(human=1.1, territory=2, building=1.7, harm=0, reserve=4, secrecy=0.25),
    "aggressive": Taste(human=0.8, territory=1, building=1.3, harm=1.2, reserve=4, secrecy=0.2),
}
MONTHS_AHEAD = 4
PLENTY, SURPLUS = 8, 0.3
"""Past this many Material Resources, each is worth this little, as some will be wasted."""
WORRY = 0.6
"""The cost of missing its reserve is this, times the square of the shortfall."""
RUIN = 4
"""The further cost of being bankrupt after this month's upkeep."""
REHIRING = 0.12
"""The income that it expects to lose in a month, for each point of people that it has yet to find."""
LIKELY = 0.7
"""It attacks only with a stake that gives it this chance of doing harm."""
MAX_STAKE = 6
MAX_DAMAGE = 3
"""It does not set out to destroy more than this, so that no org is wiped out in a month."""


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
    worth: float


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

    @remembered
    def worth(self, standing: Standing) -> float:
        material, human, territory, will_extract = standing
        earned = self.income(human, territory) if will_extract else 0
        left = min(material + earned, MAX_RATING) - upkeep_for(human)
        later = min(left + MONTHS_AHEAD * self.profit(human, territory), MAX_RATING)
        taste = self.taste
        shortfall = min(max(taste.reserve - min(left, later), 0), taste.reserve)
        wealth = later - (1 - SURPLUS) * max(later - PLENTY, 0)
        held = taste.human * human + taste.territory * territory
        return wealth + held - WORRY * shortfall**2 - RUIN * (left < 1)

    def gain(self, standing: Standing, **changes: int) -> float:
        return self.worth(standing.moved(**changes)) - self.worth(standing)

    @remembered
    def recruiting(self, standing: Standing, stop_at: int) -> tuple[float, float]:
        """The people that it expects to gain, and their worth."""
        room, rolls = (
            stop_at - standing.human,
            odds.chances(odds.recruitment(self.social, self.rules)),
        )
        joined = [(min(willing, room), chance) for willing, chance in rolls]
        return (
            sum(chance * people for people, chance in joined),
            sum(chance * self.gain(standing, human=people) for people, chance in joined),
        )

    @remembered
    def raids(self, standing: Standing, most: Stake, defence: int) -> list[Raid]:
        """Its best way to destroy, and to capture, each asset of a rival with this pool."""
        found = []
        for capture in (False, True):
            total, taken, lost = _least_stake(self.mental, defence, self.rules, capture)
            stakes = [
                Stake(people, total - people)
                for people in range(max(total - most.material, 1), min(total, most.human) + 1)
            ]
            if not stakes or (taken > MAX_DAMAGE and not capture):
                continue
            after, stake = max(
                ((_losing(standing, each, lost), each) for each in stakes),
                key=lambda pair: self.worth(pair[0]),
            )
            worth = self.worth(after) - self.worth(standing) + self.taste.harm * taken
            for asset in ASSETS:
                # The worth of two points is halved, as upkeep and the book's cap move in twos.
                prize = taken * self.gain(after, **{asset: 2}) / 2 if capture else 0
                found.append(Raid(asset, capture, stake, taken, worth + prize))
        return found


@lru_cache(maxsize=128)
def appraiser(rules: Rules, temperament: Temperament, mental: int, social: int) -> Appraiser:
    return Appraiser(rules=rules, temperament=temperament, mental=mental, social=social)


def _losing(standing: Standing, stake: Stake, lost: int) -> Standing:
    goods = min(lost, stake.material)
    return standing.moved(material=-goods, human=goods - lost)


@lru_cache(maxsize=1024)
def _least_stake(pool: int, defence: int, rules: Rules, capture: bool) -> tuple[int, float, int]:
    """The smallest stake that is likely to do harm, or 0, and what it should take and lose."""
    margins = odds.chances(odds.successes(pool, rules) - odds.successes(defence, rules))
    for total in range(1, MAX_STAKE + 1):
        automatic = Stake(total, 0).automatic
        takes = [(spoils(by + automatic, capture=capture), chance) for by, chance in margins]
        if sum(chance for taken, chance in takes if taken) >= LIKELY:
            defended = odds.chances(odds.successes(defence, rules))
            lost = sum(chance * min(rolled, total) for rolled, chance in defended)
            return total, sum(chance * taken for taken, chance in takes), round(lost)
    return 0, 0, 0
