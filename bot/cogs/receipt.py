"""The buttons on a receipt: seeing a filed order, withdrawing it, and moving it earlier."""

from collections.abc import Sequence

from bot.cogs.orders import is_anothers
from bot.forms.refs import fingerprint
from bot.routing.checks import check_moment
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens import replies
from bot.screens.panel import order_line
from bot.services import notifying
from engine.base.model import Refusal
from engine.forms.fields import MAX_TEXT
from engine.play import orders


@route("order", Seats.ORG)
async def show_order(visit: Visit) -> Reply:
    game, slot = await visit.game(), visit.address.arg(0)
    check_moment(game, visit.address.arg(1))
    return replies.order(game, visit.seat, slot, visit.user)


@route("withdraw", Seats.ORG)
async def withdraw(visit: Visit) -> Reply:
    org, key = visit.seat, visit.address.arg(0)
    async with visit.change() as (game, _):
        check_moment(game, visit.address.arg(1))
        slot, filed = orders.slot_of(game.campaign, org, key), game.campaign.filed(org).get(key)
        was: Sequence[str] = ()
        if filed:
            was = orders.summary(game.campaign, org, key, MAX_TEXT)
            after = orders.withdraw(game.campaign, org, key, gm=game.is_gm(visit.user))
            unasked = is_anothers(filed, visit.user) and not visit.address.arg(3)
            if unasked or fingerprint(filed) != visit.address.arg(2):
                return replies.really_withdraw(game, org, slot)
            notifying.replaced(
                game, org, filed, None, visit.user, f"Withdrawn: {order_line(game, org, slot)}"
            )
            game.campaign = after
    return replies.withdrawn(game, org, slot, visit.user, was)


@route("earlier", Seats.ORG)
async def move_earlier(visit: Visit) -> Reply:
    org, key = visit.seat, visit.address.arg(0)
    async with visit.change() as (game, _):
        check_moment(game, visit.address.arg(1))
        filed, other = game.campaign.filed(org), orders.earlier(game.campaign, org, key)
        if other is None or fingerprint(filed[key]) != visit.address.arg(2):
            raise Refusal("The orders have changed since. Look at them again.")
        game.campaign = orders.move_earlier(game.campaign, org, key, gm=game.is_gm(visit.user))
        for moved, now in [(filed[key], other), (filed[other], key)]:
            line = order_line(game, org, orders.slot_of(game.campaign, org, now))
            notifying.replaced(game, org, moved, moved.order, visit.user, f"It is now {line}")
    return replies.order(game, org, other, visit.user)
