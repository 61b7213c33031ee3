"""The month: departments and turn order, a round for each action point, collapse and upkeep."""

from collections.abc import Mapping
from itertools import groupby

from engine.api.dice import Dice
from engine.api.facts import GM, Fact, OrgId, public, under
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import bold

from . import rounds
from .assets import Changed, aftermath, privately, shift
from .orders import round_name
from .org import HUMAN, MATERIAL, Org, Rules, World


def phase(world: World) -> Phase:
    return Phase(f"Month {world.turn}", round_name(world.step))


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    facts: list[Fact] = []
    if world.step == 0:
        begun = _begin(world, dice.at(world.turn))
        world, facts = begun.world, [*begun.facts]

    round_count = max((org.action_points for org in world.orgs.values()), default=0)
    if world.step < round_count:
        played = rounds.play(world, orders, dice.at(world.turn, world.step))
        facts += under(round_name(world.step), played.facts)
        world = played.world
    if world.step + 1 < round_count:
        return Outcome(world.next_step(), facts)

    ended = _end(world)
    return Outcome(ended.world.next_turn(), [*facts, *under("End of the month", ended.facts)])


def _begin(world: World, dice: Dice) -> Outcome[World]:
    """Fix the department limits and the turn order."""

    def size(org: Org) -> tuple[int, int]:
        return org.human, org.territory

    orgs = sorted(
        world.orgs.values(), key=lambda org: (size(org), dice.stream(org.id, "toss").random())
    )
    places = (f"{place}. {org.name}" for place, org in enumerate(orgs, 1))
    facts = [public((f"🧭 {bold('Turn order')}", *places))]
    for _, equals in groupby(orgs, size):
        # For the GM alone, because a tie says that two orgs have the same ratings.
        if len(tied := [org.name for org in equals]) > 1:
            facts.append(Fact(audience=(GM,), lines=(f"🪙 Coin toss: {', then '.join(tied)}",)))
    world = world.with_org(*(org.but(fixed_limit=org.department_limit) for org in orgs))
    return Outcome(world.but(turn_order=tuple(org.id for org in orgs)), facts)


def _end(world: World) -> Outcome[World]:
    facts = []
    for org in (world.orgs[each] for each in world.turn_order):
        if org.last_chance and org.human:
            org = org.but(human=0)
            collapse = (f"💀 {bold(org.name)} collapses", f"Bankruptcy costs it all its {HUMAN}")
            facts.append(public(collapse, actor=org.id))
        org, paid = _pay_upkeep(org, world.rules)
        org, news = aftermath(org, org.but(fixed_limit=None, used=(), last_chance=org.bankrupt))
        world = world.with_org(org)
        facts += privately(org, [*paid, *news])
    return Outcome(world.but(turn_order=()), facts)


def _pay_upkeep(org: Org, rules: Rules) -> Changed:
    if org.upkeep == 0:
        return org, []
    paid = min(org.upkeep, org.material)
    short = paid < org.upkeep
    after, news = shift(org, ("material", -paid), ("human", -1 if short and rules.desertion else 0))
    if short:
        rest = f"People desert: −1 {HUMAN}" if rules.desertion else "The rest is forgiven"
        lines = [f"💰 {bold(org.name)} can pay only {paid} of {org.upkeep} in upkeep", rest]
    else:
        lines = [f"💰 {bold(org.name)} pays {paid} in upkeep: {after.material} {MATERIAL} left"]
    return after, [*lines, *news]
