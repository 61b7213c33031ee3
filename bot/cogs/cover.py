"""Choosing what covers for an org's players when they are away."""

from collections.abc import Sequence

from bot.cogs.checks import check_moment
from bot.cogs.visit import Reply, Seats, Visit, route
from bot.game import Game
from bot.ui.address import Address
from bot.ui.asking import last_look
from bot.ui.frame import header, way_home
from bot.ui.screen import (
    Block,
    Button,
    Colour,
    Line,
    Screen,
    Style,
    buttons,
    paged,
    paragraph,
    small,
)
from bot.ui.spot import moment
from engine import cover
from engine.campaign import Cover
from engine.forms import action_of
from engine.names import digest
from engine.text import bold, listed, shorten


@route("cover", Seats.ORG)
async def choose_cover(visit: Visit) -> Reply:
    here, org, choice = visit.address, visit.seat, visit.address.arg(0)
    if not choice:
        return _screen(await visit.game(), here, here.number(1))
    async with visit.change() as (game, _):
        if choice == cover.STANDING:
            check_moment(game, here.arg(1))
            after = cover.keep_filed(game.campaign, org)
        else:
            after = cover.with_cover(game.campaign, org, Cover(autopilot=choice == "autopilot"))
        was, now = (each.covers.get(org, Cover()).standing for each in (game.campaign, after))
        lost = [
            cover.in_words(game.campaign, org, key, values)
            for key, values in was.items()
            if values not in now.values()
        ]
        if lost and here.arg(2) != (seal := digest(lost)):
            return _before_losing(game, here.to("cover", choice, here.arg(1), seal), lost)
        game.campaign = after
    return _screen(game, here)


def _before_losing(game: Game, sure: Address, lost: Sequence[Sequence[str]]) -> Screen:
    verb = "Replace" if sure.arg(0) == cover.STANDING else "Drop"
    controls = [Button("Cancel", sure.to("cover")), Button(f"{verb} them", sure, Style.DANGER)]
    return last_look(game, f"{verb} your standing orders?", [["You would lose:"], *lost], controls)


def _screen(game: Game, here: Address, page: int = 0) -> Screen:
    campaign = game.campaign
    chosen = campaign.covers.get(here.seat, Cover())
    labels = {action_of(order): order.label for order in campaign.ruleset.orders}
    standing = listed(labels.get(each.get("action", ""), "?") for each in chosen.standing.values())
    now = "the autopilot" if chosen.autopilot else "the rules' defaults"
    if standing:
        now = f"your standing orders: {shorten(standing, 600)}"
    head = [
        *header(game, f"If {campaign.world.name_of(here.seat)} does not file"),
        *paragraph([f"Empty orders are filled by {bold(now)}."]),
    ]
    each_order = [
        paragraph(cover.in_words(campaign, here.seat, key, values))
        for key, values in chosen.standing.items()
    ]
    foot: list[Block] = [
        Line(
            "To set standing orders, file them as usual and then keep them here.", "-# ", gap=True
        ),
        small("Orders that you file always come first, and your report says what was filled in."),
        *buttons(
            Button(
                "Keep my filed orders",
                here.to("cover", cover.STANDING, moment(campaign)),
                Style.PRIMARY,
            ),
            Button("Use the autopilot", here.to("cover", "autopilot"), disabled=chosen.autopilot),
            Button("Use the defaults", here.to("cover", "defaults"), disabled=chosen == Cover()),
        ),
        *buttons(*way_home(game, here.seat)),
    ]
    return paged(Colour.PANEL, head, each_order, foot, page, here.to("cover", ""))
