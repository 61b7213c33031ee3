"""The month: departments and turn order, a round for each action point, collapse and upkeep."""

from collections.abc import Mapping
from itertools import groupby

from engine.api.dice import Dice
from engine.api.facts import GM, Fact, OrgId, moved, private, public, told, under
from engine.api.ruleset import Orders, Outcome, Phase

from . import rounds
from .assets import Changed, aftermath, shift
from .events import CoinToss, Collapsed, Disbanded, TurnOrder, Upkeep
from .orders import round_name
from .org import Org, Rules, World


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

    turn_order: tuple[OrgId, ...] = ()
    tosses = []
    for _, equals in groupby(sorted(world.orgs.values(), key=size), size):
        if len(tied := [org.id for org in equals]) > 1:
            tied.sort(key=lambda org: dice.stream(org, "toss").random())
            # For the GM alone, because a tie says that two orgs have the same ratings.
            tosses.append(told([GM], CoinToss(orgs=tuple(tied))))
        turn_order += tuple(tied)
    orgs = {key: org.but(fixed_limit=org.department_limit) for key, org in world.orgs.items()}
    facts = [public(TurnOrder(orgs=turn_order)), *tosses]
    return Outcome(world.but(orgs=orgs, turn_order=turn_order), facts)


def _end(world: World) -> Outcome[World]:
    facts, orgs = [], dict(world.orgs)
    for org in (world.orgs[each] for each in world.turn_order):
        if org.last_chance and org.human:
            lost = Disbanded(target=org.id, people=org.human)
            facts.append(public(Collapsed(target=org.id)))
            facts.append(private(org.id, lost, *moved(org.id, human=-org.human)))
            org = org.but(human=0)
        org, paid = _pay_upkeep(org, world.rules)
        org, news = aftermath(org, org.but(fixed_limit=None, used=(), last_chance=org.bankrupt))
        orgs[org.id] = org
        facts += [*paid, *news]
    return Outcome(world.but(orgs=orgs, turn_order=()), facts)


def _pay_upkeep(org: Org, rules: Rules) -> Changed:
    if org.upkeep == 0:
        return org, []
    paid = min(org.upkeep, org.material)
    deserted = paid < org.upkeep and rules.desertion
    after, news = shift(org, ("material", -paid), ("human", -deserted))
    upkeep = Upkeep(
        target=org.id, due=org.upkeep, paid=paid, left=after.material, deserted=deserted
    )
    changes = moved(org.id, "upkeep", material=-paid) + moved(org.id, "deserted", human=-deserted)
    return after, [private(org.id, upkeep, *changes), *news]
