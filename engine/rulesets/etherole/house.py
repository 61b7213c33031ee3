"""House actions in Etherole. Each takes an action point and a department, like any other."""

from engine.api.dice import Dice
from engine.api.facts import private, public
from engine.api.house_orders import ahead, resolving, sight
from engine.api.house_orders.resolving import Played

from .actions import unstaffed
from .assets import aftermath, shift
from .events import Failed, Obstructed
from .known import Known
from .orders import HouseAction
from .org import ASSETS, Org, World


def extra_dice(known: Known | World, org: Org, order: HouseAction) -> int:
    """The GM's extra dice go to the next order that rolls any."""
    action = known.house.actions.get(order.which)
    return org.bonus_dice if action and action.roll and action.roll.has_dice else 0


def take(world: World, org: Org, order: HouseAction, dice: Dice) -> Played[World]:
    failed = Failed(actor=org.id, action=order.which, label=order.which)
    openly = [] if order.covert else [public(failed)]
    if reason := unstaffed(org, order.department):
        why = Obstructed(**vars(failed), obstacle=reason, covert=order.covert)
        return Played(world, [*openly, private(org.id, why)], [])
    if hindered := resolving.obstacle(world, org.id, order):
        return Played(world, [*openly, private(org.id, hindered)], [])
    extra = extra_dice(world, org, order)
    spent = world.with_org(org.but(bonus_dice=org.bonus_dice - extra))
    after, facts, afterwards = resolving.perform(spent, org.id, order, dice, extra)
    for key in filter(None, (org.id, order.target)):
        changed, news = aftermath(world.orgs[key], after.orgs[key])
        after = after.with_org(changed)
        (afterwards if order.covert and key != org.id else facts).extend(news)
    return Played(after, facts, afterwards)


def projected(known: Known, org: Org, order: HouseAction, *, lucky: bool) -> Org:
    """The org after a house action that goes as well, or as badly, as it can."""
    action, ratings = known.house.actions.get(order.which), sight.ratings(known)
    if not action or unstaffed(org, order.department):
        return org
    is_short = any(org.rating(asset) < action.cost.get(asset, 0) for asset in ASSETS)
    if lucky and is_short:
        return org
    # Its earlier orders may yet bring what it lacks now.
    lacks = resolving.unpaid(action, ratings, sight.own_values(known) | org.balances)
    swing = ahead.swing(action, lucky=lucky, may_fail=bool(lacks))
    org = org.but(bonus_dice=org.bonus_dice - extra_dice(known, org, order))
    return shift(org, *((asset, swing.get(asset, 0)) for asset in ASSETS))[0]
