"""The month: companies declare, the attacked answer, and then everything is rolled."""

from collections.abc import Iterator, Mapping

from engine.api.dice import Dice
from engine.api.facts import GM, OrgId, public, told
from engine.api.ruleset import Orders, Outcome, Phase

from . import conquest, limits, reports
from .contest import contest
from .effects import effect, plan
from .events import Declared, Marched, OrderOfPlay, Peace
from .known import answer_slot, attacks, unconquered
from .orders import Action, Attack
from .org import DECLARE, Org, World
from .outlook import in_order


def phase(world: World) -> Phase:
    return Phase(f"Month {world.turn}", "Declare" if world.step == DECLARE else "Defend")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    # The second step opens even when nobody is attacked, so that it says nothing by opening.
    if world.step == DECLARE:
        return _declare(world, orders)
    return _roll_actions(world, orders, dice.at(world.turn))


def _declare(world: World, orders: Mapping[OrgId, Orders]) -> Outcome[World]:
    playing = unconquered(world)
    for each in playing:
        actions = in_order(orders.get(each, {})).values()
        world = world.with_org(world.orgs[each].but(declared=tuple(actions)))
    announced, plans = [], []
    for org in world.orgs.values():
        aimed = [attack for _, attack in attacks(org) if attack.target in playing]
        if aimed:
            announced.append(public(Marched(actor=org.id, attacks=tuple(map(plan, aimed)))))
        if org.declared:
            plans.append(told([GM], _declaration(org)))
    return Outcome(world.next_step(), [*(announced or [public(Peace())]), *plans])


def _declaration(org: Org) -> Declared:
    plans = tuple(plan(each).but(asset=org.asset(each.asset)) for each in org.declared)
    notable = (
        place
        for place, each in enumerate(org.declared)
        if plans[place].asset or (each.aim and not isinstance(each, Attack))
    )
    return Declared(actor=org.id, plans=plans, notable=tuple(notable))


def _roll_actions(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    drawn = sorted(world.orgs.values(), key=lambda org: dice.stream(org.id, "draw").random())
    order = OrderOfPlay(orgs=tuple(org.id for org in drawn))
    facts = [told([GM], order, section=reports.ACTIONS)]
    # Every company's first action comes before any company's second.
    turns = [(place, org.id, *each) for org in drawn for place, each in enumerate(_keyed(org))]
    for _, actor, key, action in sorted(turns, key=lambda turn: turn[0]):
        taken = _roll_action(world, world.orgs[actor], action, key, orders, dice.at(key))
        world = taken.world
        facts += taken.facts
    rested = (org.rested() for org in world.orgs.values())
    return Outcome(world.with_org(*rested).next_turn(), reports.arranged(world, facts))


def _keyed(org: Org) -> Iterator[tuple[str, Action]]:
    """Open and hidden actions are counted apart, so that no secret shifts an open roll's dice."""
    attacks_so_far = 0
    for place, action in enumerate(org.declared):
        if isinstance(action, Attack):
            yield answer_slot(org.id, attacks_so_far), action
            attacks_so_far += 1
        else:
            yield f"{org.id} hidden {place - attacks_so_far}", action


def _roll_action(
    world: World, org: Org, action: Action, key: str, orders: Mapping[OrgId, Orders], dice: Dice
) -> Outcome[World]:
    if obstacle := limits.obstacle(org, action, unconquered(world)):
        return Outcome(world, reports.of_skip(world, org, action, obstacle))
    target = world.orgs[action.aim] if action.aim else None
    answer = orders.get(target.id, {}).get(key) if target else None
    rolled = contest(org, action, target, answer, dice)
    result = effect(world, rolled)
    facts, after = reports.of_roll(rolled, result), result.target
    world = world.with_org(result.actor, *([after] if after else []))
    if target and after and after.size < target.size and after.fallen:
        won = conquest.conquer(world, org, target)
        return Outcome(won.world, [*facts, *won.facts])
    return Outcome(world, facts)
