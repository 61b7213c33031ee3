"""Management, control and the Operation Roll."""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.api.exalted.dice import roll
from engine.api.facts import Fact, moved, private
from engine.api.ruleset import Orders

from .events import Management, Operated
from .orders import NO_ABILITY, PLAN, Operate
from .org import Org, Rolled, Rules
from .prompts import consequence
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

    @property
    def usual_dice(self) -> int:
        """The pool after an average Management roll, which is a success for every two dice."""
        return self.pool.dice + self.extra_dice(self.management.dice // 2 if self.management else 0)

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
    pool = pool._replace(dice=min(pool.dice, MAX_POOL))
    manager = org.character(order.manager)
    price = org.against("resistance", order, order.manager) if manager and order.control else None
    management = manager.managing(order.bonus) if manager else None
    return Plan(ability, pool, management, price, order.spend_morale and org.morale > 0)


def _strongest(org: Org, names: tuple[str, ...]) -> list[Intimacy]:
    """The strongest Intimacy claimed, if any. The report names it, for the GM to judge."""
    claimed = (each for each in org.intimacies if each.name in names)
    return sorted(claimed, key=lambda each: -level(each.strength))[:1]


def best_plan(org: Org) -> Operate:
    """The plan with the most dice, if the season's work serves the org's purpose."""
    manager = max(org.characters, key=lambda each: each.managing().dice, default=None)
    return Operate(
        ability=org.best_ability,
        manager=manager.name if manager else "",
        helps=(org.purpose.name,) if org.purpose else (),
        control=False,
    )


def plan_of(org: Org, orders: Orders) -> Plan:
    order = orders.get(PLAN)
    return planned(org, order if isinstance(order, Operate) else Operate())


def operate(org: Org, order: Operate, rules: Rules, dice: Dice) -> tuple[Org, Fact]:
    plan = planned(org, order)
    managing = roll(plan.management.dice if plan.management else 0, dice, "management")
    control, extra = plan.takes_control(managing.successes), plan.extra_dice(managing.successes)
    operating = roll(plan.pool.dice + extra, dice, "operation")
    botch = operating.botch and not (plan.morale and rules.morale_averts_botch)
    total = 0 if botch else operating.successes + plan.morale
    rolled = Rolled(
        ability=plan.ability, successes=total, control=control, spent_morale=plan.morale
    )

    management = Management(
        manager=order.manager, faces=managing.faces, price=plan.price, extra_dice=extra
    )
    event = Operated(
        actor=org.id,
        action=order.action,
        ability=plan.ability,
        pool=plan.pool,
        faces=operating.faces,
        successes=total,
        management=management if plan.management else None,
        control=control,
        helped_by=next((each.name for each in _strongest(org, order.helps)), ""),
        harmed_by=next((each.name for each in _strongest(org, order.harms)), ""),
        spent_morale=plan.morale,
        botch=botch,
    )
    prompt = consequence(org.id) if botch or managing.botch else None
    fact = private(org.id, event, *moved(org.id, morale=-plan.morale), prompt=prompt)
    return org.but(rolled=rolled, morale=org.morale - plan.morale), fact
