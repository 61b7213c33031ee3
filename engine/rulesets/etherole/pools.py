"""Rolling a pool of dice."""

from engine.api.dice import Dice, Roll

from .orders import Action
from .org import Org, Rules


def roll(pool: int, rules: Rules, dice: Dice) -> Roll:
    faces = dice.roll(pool, rules.die) if pool else ()
    return Roll(sum(face >= rules.success_on for face in faces), faces)


def needs_roll(order: Action) -> bool:
    return order.rolls or order.covert


def action_pool(org: Org, order: Action, *, ordered: bool = True) -> int:
    """A default does not use up extra dice that its players may be saving for an order."""
    earmarked = sum(dice for kind, dice in org.bonus_for.items() if kind == order.action)
    return org.pool(order.skill, order.department) + earmarked + (org.bonus_dice if ordered else 0)


def draw(org: Org, order: Action, *, ordered: bool) -> tuple[int, Org]:
    """An action's pool, and the org without the extra dice that went into it."""
    if not needs_roll(order):
        return 0, org
    spent = _without_bonus(org, order.action)
    if ordered and org.bonus_dice:
        spent = spent.but(bonus_dice=0)
    return action_pool(org, order, ordered=ordered), spent


def draw_defence(org: Org) -> tuple[int, Org]:
    return org.pool("mental") + org.bonus_for.get("defence", 0), _without_bonus(org, "defence")


def _without_bonus(org: Org, used: str) -> Org:
    if used not in org.bonus_for:
        return org
    return org.but(bonus_for={kind: dice for kind, dice in org.bonus_for.items() if kind != used})
