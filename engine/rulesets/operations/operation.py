"""Management, control and the Operation Roll."""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.exalted.dice import counted_successes, roll
from engine.api.facts import Fact
from engine.api.ruleset import Orders
from engine.api.text import aside, bold, counted_dice

from .orders import NO_ABILITY, PLAN, Operate
from .org import Org, Rolled, Rules
from .reports import report
from .traits import Intimacy, Pool, boost, drag, level, summed

MAX_POOL = 30
"""The most dice before Management adds its own. Only a great many Merits come near it."""


@dataclass(frozen=True)
class Plan:
    """An order's numbers, worked out once for the receipt, the odds and the roll."""

    ability: str
    pool: Pool
    management: Pool | None
    price: int | None
    """What control costs, if the manager tries for it."""
    morale: bool

    @property
    def may_take_control(self) -> bool:
        return bool(self.management and self.takes_control(2 * self.management.dice))

    def takes_control(self, successes: int) -> bool:
        return self.price is not None and successes >= self.price

    def extra_dice(self, successes: int) -> int:
        """What a Management roll adds to the pool, once any control is paid for."""
        paid = self.price if self.price and self.takes_control(successes) else 0
        return min(successes - paid, self.pool.dice)


def planned(org: Org, order: Operate) -> Plan:
    """Whatever the order names that has left the sheet is left out."""
    ability = order.ability
    if ability is None or ability not in (NO_ABILITY, *org.abilities):
        ability = org.best_ability
    pool = summed(
        ("Size", org.size),
        (ability, org.rating(ability)),
        *((each.name, boost([each.strength])) for each in _strongest(org, order.helps)),
        *((each.name, drag([each.strength])) for each in _strongest(org, order.harms)),
        ("Merits and Flaws", org.modifier("dice")),
    )
    if pool.dice > MAX_POOL:
        pool = Pool(MAX_POOL, f"{pool.working}, at most {MAX_POOL}")
    manager = org.character(order.manager)
    price = org.against("resistance", order, order.manager) if manager and order.control else None
    management = manager.managing(order.bonus) if manager else None
    return Plan(ability, pool, management, price, order.spend_morale and org.morale > 0)


def _strongest(org: Org, names: tuple[str, ...]) -> list[Intimacy]:
    """The strongest Intimacy claimed, if any. The report names it, for the GM to judge."""
    claimed = (each for each in org.intimacies if each.name in names)
    return sorted(claimed, key=lambda each: -level(each.strength))[:1]


def plan_of(org: Org, orders: Orders) -> Plan:
    order = orders.get(PLAN)
    return planned(org, order if isinstance(order, Operate) else Operate())


def in_words(ability: str) -> str:
    return ability or "Size alone"


def operate(org: Org, order: Operate, rules: Rules, dice: Dice) -> tuple[Org, Fact]:
    plan = planned(org, order)
    lines = [f"🏛️ {bold(org.name)} rolls {in_words(plan.ability)}"]
    managing = roll(plan.management.dice if plan.management else 0, dice, "management")
    control, extra = plan.takes_control(managing.successes), plan.extra_dice(managing.successes)
    if plan.management:
        lines.append(f"{order.manager} manages: {managing.in_words()}")
        if plan.price is not None:
            verb = "Takes control, which costs" if control else "Misses control, which needed"
            lines.append(aside(f"{verb} {counted_successes(plan.price)}"))
        if extra:
            lines.append(aside(f"Adds {counted_dice(extra)} to the org's roll"))

    operating = roll(plan.pool.dice + extra, dice, "operation")
    saved = plan.morale and rules.morale_averts_botch
    botch = operating.botch and not saved
    total = 0 if botch else operating.successes + plan.morale
    working = f"{plan.pool.working} + manager {extra}" if extra else plan.pool.working
    lines += [f"🎲 {operating.in_words()}", aside(f"Dice: {working}")]
    if plan.morale:
        lines.append("1 Morale spent in vain" if botch else "+1 success for 1 Morale")
    if operating.botch and saved:
        lines.append("That averts the botch")
    botched = managing.botch or botch
    if botched:
        lines.append("💥 A botch (a 1, and no successes): something goes wrong")
    allocator = "its leaders" if control else "the GM"
    lines.append(f"{bold(counted_successes(total))} for {allocator} to allocate")

    rolled = Rolled(
        ability=plan.ability, successes=total, control=control, spent_morale=plan.morale
    )
    faces = tuple(each.faces for each in (managing, operating) if each.faces)
    after = org.but(rolled=rolled, morale=org.morale - plan.morale)
    return after, report(org, lines, asks=botched).but(dice=faces)
