"""The season: plan and roll, then allocate, keep Morale and do the long work."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.exalted.dice import counted_successes
from engine.api.facts import Fact, OrgId, public
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import aside, bold, shorten

from . import allocation, morale, wishes, work
from .operation import operate
from .orders import ALLOCATION, DECISION, PLAN, Operate, Sharing
from .org import PLANNING, Org, Rolled, Rules, World
from .reports import report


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
            facts.append(told)
    worked = work.advance(world, dice.at("work"))
    return Outcome(worked.world.next_turn(), [*announced, *facts, *worked.facts])


def _plan(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    facts = [public(("🎲 The Operation Rolls are made, in private",))]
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
) -> tuple[Org, list[Fact], Fact]:
    """The org afterwards, what everyone hears, and its own report."""
    order = wishes.followed(orders, rules, control=rolled.control)
    shared = allocation.allocate(org, order, rolled.ability, rolled.successes)
    after = morale.maintained(org, shared.maintenance, spent_morale=rolled.spent_morale)

    lines = [f"📋 {bold(org.name)} allocates {counted_successes(rolled.successes)}"]
    if not rolled.control:
        lines += map(aside, _without_control(org, orders, rules))
    if _overspends(org, order, rolled):
        lines.append(aside("Cut to fit the roll"))
    lines += [*allocation.in_lines(org, shared), morale.in_words(org, after)]
    neglected = shared.maintenance < org.maintenance_due and not after.collapsed
    if neglected:
        lines.append(aside("Neglect brings problems. The GM says what."))

    seen = [
        f"{share.activity.name} · {bold(counted_successes(share.effect))}"
        for share in shared.funded
        if share.effect and not share.activity.secret
    ]
    news = (f"🏛️ {bold(org.name)}", *(seen or [aside("Nothing of note")]))
    announced = [public(news, actor=org.id)]
    announced += [morale.collapse(org)] if after.collapsed else []
    return after.but(rolled=None), announced, report(org, lines, asks=neglected)


def _without_control(org: Org, orders: Orders, rules: Rules) -> list[str]:
    unmet = wishes.unmet(org, orders, rules)
    if ALLOCATION in orders and not unmet:
        return ["Nobody had control, but its wishes were followed"]
    instead = "the GM decided" if DECISION in orders else "it was business as usual"
    dropped = [shorten(f"It had wished to spend {wishes.in_words(unmet)}", 300)] if unmet else []
    return [f"Nobody had control, so {instead}", *dropped]
