"""Choosing what covers for an org's players when they are away."""

from collections.abc import Sequence

from bot.forms.refs import moment
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.checks import check_moment
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens.confirmation import last_look
from bot.screens.frame import header, way_home
from bot.widgets.screen import (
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
from engine.base.names import digest
from engine.base.text import bold, listed, shorten
from engine.forms.form import action_of
from engine.play import absence
from engine.play.campaign import STANDING, AbsencePolicy


@route("cover", Seats.ORG)
async def choose_cover(visit: Visit) -> Reply:
    here, org, choice = visit.address, visit.seat, visit.address.arg(0)
    if not choice:
        return _screen(await visit.game(), here, here.number(1))
    async with visit.change() as (game, _):
        if choice == STANDING:
            check_moment(game, here.arg(1))
            after = absence.keep_filed(game.campaign, org)
        else:
            after = absence.with_policy(
                game.campaign, org, AbsencePolicy(autopilot=choice == "autopilot")
            )
        was, now = (
            each.policies.get(org, AbsencePolicy()).standing for each in (game.campaign, after)
        )
        lost = [
            absence.in_words(game.campaign, org, key, values)
            for key, values in was.items()
            if values not in now.values()
        ]
        if lost and here.arg(2) != (seal := digest(lost)):
            return _before_losing(game, here.to("cover", choice, here.arg(1), seal), lost)
        game.campaign = after
    return _screen(game, here)


def _before_losing(game: Game, sure: Address, lost: Sequence[Sequence[str]]) -> Screen:
    verb = "Replace" if sure.arg(0) == STANDING else "Drop"
    controls = [Button("Cancel", sure.to("cover")), Button(f"{verb} them", sure, Style.DANGER)]
    return last_look(game, f"{verb} your standing orders?", [["You would lose:"], *lost], controls)


def _screen(game: Game, here: Address, page: int = 0) -> Screen:
    campaign = game.campaign
    chosen = campaign.policies.get(here.seat, AbsencePolicy())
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
        paragraph(absence.in_words(campaign, here.seat, key, values))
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
                here.to("cover", STANDING, moment(campaign)),
                Style.PRIMARY,
            ),
            Button("Use the autopilot", here.to("cover", "autopilot"), disabled=chosen.autopilot),
            Button(
                "Use the defaults", here.to("cover", "defaults"), disabled=chosen == AbsencePolicy()
            ),
        ),
        *buttons(*way_home(game, here.seat)),
    ]
    return paged(Colour.PANEL, head, each_order, foot, page, here.to("cover", ""))
