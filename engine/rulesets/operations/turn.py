"""The season: plan and roll, then allocate, keep Morale and do the long work."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId, moved, private, public
from engine.api.ruleset import Orders, Outcome, Phase

from . import allocation, morale, wishes, work
from .events import Allocated, Result, RollsMade, Worked
from .operation import operate
from .orders import PLAN, Operate, Sharing
from .org import PLANNING, Org, Rolled, Rules, World


def phase(world: World) -> Phase:
    return Phase(f"Season {world.turn}", "Plan" if world.step == PLANNING else "Allocate")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    if world.step == PLANNING:
        return _plan(world, orders, dice.at(world.turn))
    announced, facts = [], []
    for org in world.orgs.values():
        if org.rolled:
            after, heard, told = _allocate(org, org.rolled, orders.get(org.id, {}), world.rules)
            world = world.with_org(after)
            announced += heard
            facts += told
    worked = work.advance(world, dice.at("work"))
    return Outcome(worked.world.next_turn(), [*announced, *facts, *worked.facts])


def _plan(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    facts = [public(RollsMade())]
    for org in world.orgs.values():
        if org.collapsed:
            continue
        own = orders.get(org.id, {})
        plan = own.get(PLAN)
        if isinstance(plan, Operate):
            org = org.but(last_plan=plan)
        else:
            plan = Operate()
        org, fact = operate(org, plan, world.rules, dice.at(org.id))
        if rolled := org.rolled:
            ahead = (each for each in own.values() if isinstance(each, Sharing))
            overspent = tuple(each for each in ahead if _overspends(org, each, rolled))
            org = org.but(rolled=rolled.but(overspent=overspent))
        begun = work.begin(world.with_org(org), org.id, own)
        world = begun.world
        facts += [fact, *begun.facts]
    return Outcome(world.next_step(), facts)


def _overspends(org: Org, order: Sharing, rolled: Rolled) -> bool:
    return bool(order.others) and allocation.cost(org, order, rolled.ability) > rolled.successes


def _allocate(
    org: Org, rolled: Rolled, orders: Orders, rules: Rules
) -> tuple[Org, list[Fact], list[Fact]]:
    """The org afterwards, what everyone hears, and what it hears itself."""
    order = wishes.followed(orders, rules, control=rolled.control)
    shared = allocation.allocate(org, order, rolled.ability, rolled.successes)
    after = morale.maintained(org, shared.maintenance, spent_morale=rolled.spent_morale)

    spending = allocation.spending(org, shared)
    allocated = Allocated(
        actor=org.id,
        action=order.action,
        successes=rolled.successes,
        spending=spending,
        morale=morale.shift(org, after),
        decided_by="control" if rolled.control else wishes.decider(org, orders, rules),
        unmet=None if rolled.control else wishes.unmet(org, orders, rules),
        cut=_overspends(org, order, rolled),
    )
    told = [private(org.id, allocated, *moved(org.id, morale=max(after.morale - org.morale, 0)))]
    if spending.paid < spending.due:
        told.append(morale.neglect(org, spending.paid))

    seen = (each for each in spending.activities if each.effect and not each.secret)
    results = tuple(Result(name=each.name, effect=each.effect) for each in seen)
    # Its action is always `allocate`, because `decide` would show that nobody had control.
    announced = [public(Worked(actor=org.id, action="allocate", results=results))]
    announced += [morale.collapse(org)] if after.collapsed else []
    return after.but(rolled=None), announced, told
