"""Setting up a ruleset's games, and playing one for a year."""

from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from engine.api.dice import Dice
from engine.api.facts import GM, Fact
from engine.api.org import Temperament
from engine.forms.form import Move
from engine.play import acts, aims, answering, autopilot, orders, scenario, turns
from engine.play.campaign import Campaign
from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player

TURNS = 12
TEMPERAMENTS = get_args(Temperament)
AUTOPILOT, RANDOM, IDLE = "Autopilot", "Random", "No orders"
NAMES = ("North", "East", "South", "West")


class Given(NamedTuple):
    turn: int
    org: str
    order: Move


@dataclass
class Year:
    end: Campaign
    subject: str
    """The org that is played in one way or another. The rest are on autopilot."""
    given: list[Given] = field(default_factory=list)
    facts: list[tuple[int, Fact]] = field(default_factory=list)
    """Each with its turn."""
    fell: int | None = None
    """The first turn at whose end the subject had fallen."""


def samples(ruleset):
    """The ruleset's sample, then any other scenarios that are kept beside it."""
    others = sorted(set(ruleset.sample.parent.glob("*.toml")) - {ruleset.sample})
    return [scenario.parse(each.read_bytes()) for each in (ruleset.sample, *others)]


def of_sample(ruleset, rules, written=None):
    written = written or scenario.sample(ruleset)
    return [scenario.found(written.but(rules=written.rules | rules)).campaign]


def of_presets(ruleset, rules, sample):
    """Four presets in a row, starting from each, under the house rules that set-up advises."""
    written = scenario.Scenario(ruleset=ruleset.name, name="Presets", rules=ruleset.recommended)
    written = written.but(track=sample.track, action=sample.action)
    empty = scenario.found(written.but(rules=written.rules | rules)).campaign
    starts, presets, dice = [], ruleset.presets, Dice("")
    for first in range(len(presets)):
        campaign = empty
        for place, name in enumerate(NAMES, first):
            answers = {"preset": presets[place % len(presets)].label, "name": name}
            campaign = acts.act(campaign, GM, "found", answers, dice, gm=True).campaign
        starts.append(autopilot.set_piloted(campaign, (), dice))
    return starts


def of_equals(start, written=None):
    """Four copies of the middle preset, with no aims. One is aggressive."""
    ruleset, written = start.ruleset, written or scenario.sample(start.ruleset)
    sheet = ruleset.presets[len(ruleset.presets) // 2].values if ruleset.presets else written.org[0]
    sheet = {key: value for key, value in sheet.items() if key not in aims.KEYS}
    kinds = zip(NAMES, (*TEMPERAMENTS, TEMPERAMENTS[0]), strict=True)
    orgs = [sheet | {"name": name, "temperament": kind} for name, kind in kinds]
    return scenario.found(written.but(rules=start.world.rules.model_dump(), org=orgs)).campaign


def cast(starts, seed):
    """A seed's game and subject. In rotation, each org of each game has each temperament."""
    rounds, place = divmod(seed, len(starts[0].world.orgs))
    games, kind = divmod(rounds, len(TEMPERAMENTS))
    start = starts[games % len(starts)]
    org = list(start.world.orgs.values())[place].but(temperament=TEMPERAMENTS[kind])
    return start.but(world=start.world.with_org(org)), org.id


def play(start, subject, way, seed):
    """A step at a time, as `turns.resolve` does, so as to see each order that is played."""
    player, year = Player(seed), Year(start, subject)
    piloted = [org for org in start.world.orgs if org != subject or way == AUTOPILOT]
    campaign = autopilot.set_piloted(start, piloted, player.dice)
    while (turn := campaign.world.turn) <= TURNS:
        answered = answering.by_rivals(campaign, player.dice)
        campaign, facts = answered.campaign, list(answered.facts)
        while campaign.world.turn == turn:
            if way == RANDOM and subject in campaign.world.orgs:
                campaign = player.fill_slots(campaign, subject)
            year.given += _due(campaign)
            change = turns.step(campaign, player.dice)
            campaign = change.campaign
            facts += change.facts
        year.facts += ((turn, fact) for fact in facts)
        if way == IDLE and not year.fell and _has_fallen(campaign, subject):
            year.fell = turn
    year.end = campaign
    return year


def worth(campaign, org):
    """The fortune on its sheet, unless the ruleset's kit has a `worth` and `MEASURE` of its own."""
    if org not in campaign.world.orgs:
        return 0
    own = getattr(kit_of(campaign.ruleset), "worth", None)
    return own(campaign.world.orgs[org]) if own else campaign.sheet(org).fortune.amount


def _due(campaign):
    for org in campaign.piloted:
        filed = campaign.orders_of(org)
        for slot in orders.slots(campaign, org):
            if slot.due and slot.key in filed:
                yield Given(campaign.world.turn, org, filed[slot.key])


def _has_fallen(campaign, org):
    return org not in campaign.world.orgs or campaign.sheet(org).fortune.fallen
