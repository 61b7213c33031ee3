"""Many futures of a campaign, all played by the autopilot, and what they have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from engine.api.dice import Dice
from engine.api.facts import GM, OrgId
from engine.api.ruleset import Fortune
from engine.base.model import Refusal
from engine.play import autopilot, levels, turns
from engine.play.campaign import Campaign


@dataclass(frozen=True)
class Fate:
    """How one org ends one future."""

    amount: int
    fell: bool
    """Whether it had fallen at the end of any turn, even if it recovered, or it left the game."""
    ratings: Mapping[str, int]


Future = Mapping[OrgId, Fate]


@dataclass(frozen=True)
class Prospect:
    name: str
    now: int
    low: int
    median: int
    high: int
    """At least eight futures in ten end between `low` and `high`."""
    falls: float
    """The share of futures in which it fell."""
    ratings: Mapping[str, tuple[int, int]]
    """Each one now, and its median at the end."""


@dataclass(frozen=True)
class Forecast:
    futures: int
    turns: int
    measure: str
    fall: str
    prospects: Sequence[Prospect]
    """Those that grow most come first."""

    @property
    def scale(self) -> tuple[int, int]:
        """The ends of an axis that holds zero and every prospect."""
        every = [value for each in self.prospects for value in (each.now, each.low, each.high)]
        return min(0, *every), max(1, *every)


def fortunes(campaign: Campaign) -> dict[OrgId, Fortune]:
    if alone := campaign.ruleset.fortune:
        return {key: alone(org) for key, org in campaign.world.orgs.items()}
    every = {org: campaign.sheet(org).fortune for org in campaign.world.orgs}
    return {org: fortune for org, fortune in every.items() if fortune}


def future(campaign: Campaign, length: int, dice: Dice) -> Future:
    """Orders that people have filed stand. The autopilot gives all others, on these dice."""
    followed = fortunes(campaign)
    if not followed:
        raise Refusal("There is no org with ratings to forecast. Add one first.")
    campaign = autopilot.set_piloted(campaign.but(pace="turn", policies={}), (), dice)
    campaign = autopilot.set_piloted(campaign, campaign.world.orgs, dice)
    fallen: set[OrgId] = set()
    latest = followed
    for turn in range(1, length + 1):
        campaign = turns.resolve(campaign, dice, last_turn=turn == length).campaign
        latest = fortunes(campaign)
        fallen |= {org for org in followed if org not in latest or latest[org].fallen}
    return {
        org: Fate(latest[org].amount, org in fallen, levels.numbers(campaign, org, GM))
        if org in latest
        else Fate(0, True, {})
        for org in followed
    }


def summarise(campaign: Campaign, length: int, futures: Sequence[Future]) -> Forecast:
    followed = fortunes(campaign)
    prospects = [
        _prospect(campaign, org, fortune, [each[org] for each in futures])
        for org, fortune in followed.items()
    ]
    prospects.sort(key=lambda each: (each.now - each.median, each.falls))
    words = next(iter(followed.values()))
    return Forecast(len(futures), length, words.measure, words.fall, prospects)


def _prospect(campaign: Campaign, org: OrgId, now: Fortune, fates: Sequence[Fate]) -> Prospect:
    amounts = sorted(fate.amount for fate in fates)
    tenth = len(amounts) // 10
    return Prospect(
        name=campaign.world.name_of(org),
        now=now.amount,
        low=amounts[tenth],
        median=median_low(amounts),
        high=amounts[-1 - tenth],
        falls=sum(fate.fell for fate in fates) / len(fates),
        ratings={
            name: (rating, median_low(fate.ratings.get(name, 0) for fate in fates))
            for name, rating in levels.numbers(campaign, org, GM).items()
        },
    )
