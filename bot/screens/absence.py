"""What fills an org's orders while its players are away, and the ways to change that."""

from collections.abc import Sequence

from bot.forms.refs import moment
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.confirmation import last_look
from bot.screens.frame import bottom_row, header
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, small
from engine.api.facts import OrgId
from engine.api.house.system import HouseOrder
from engine.base.names import digest
from engine.base.text import bold, listed, shorten
from engine.forms.form import action_of
from engine.play import absence
from engine.play.filed import AbsencePolicy


def policy(game: Game, org: OrgId, page: int = 0) -> Screen:
    campaign, here = game.campaign, Address(game.id, org, requests.Absence())
    chosen = campaign.policies.get(org, AbsencePolicy())
    labels = {action_of(order): order.label for order in campaign.ruleset.orders}
    labels |= {key: each.name for key, each in campaign.world.house.actions.items()}
    kept = chosen.standing.values()
    keys = (each.get(HouseOrder.named_by) or each.get("action") for each in kept)
    standing = listed(labels.get(str(key), "one that is gone") for key in keys)
    now = "the autopilot" if chosen.autopilot else "the rules' defaults"
    if standing:
        now = f"your standing orders: {shorten(standing, 600)}"
    head = [
        *header(game, f"If {campaign.world.name_of(org)} does not file"),
        *paragraph([f"Empty orders are filled by {bold(now)}."]),
    ]
    each_order = [
        paragraph(absence.in_words(campaign, org, key, values))
        for key, values in chosen.standing.items()
    ]
    keep = here.to(requests.Absence(choice="standing", moment=moment(campaign)))
    autopilot = here.to(requests.Absence(choice="autopilot"))
    defaults = here.to(requests.Absence(choice="defaults"))
    how = "To set standing orders, file them as usual and then keep them here."
    foot: list[Block] = [
        Line(how, "-# ", gap=True),
        small("Orders that you file always come first, and your report says what was filled in."),
        *buttons(
            Button("Keep my filed orders", keep, Style.PRIMARY),
            Button("Use the autopilot", autopilot, disabled=chosen.autopilot),
            Button("Use the defaults", defaults, disabled=chosen == AbsencePolicy()),
        ),
        *bottom_row(game, org),
    ]
    return paged(Colour.PANEL, head, each_order, foot, page, here)


def before_losing(
    game: Game, org: OrgId, request: requests.Absence, lost: Sequence[Sequence[str]]
) -> Screen:
    verb = "Replace" if request.choice == "standing" else "Drop"
    sure = Address(game.id, org, request.but(seal=digest(lost)))
    controls = [
        Button("Cancel", sure.to(requests.Absence())),
        Button(f"{verb} them", sure, Style.DANGER),
    ]
    return last_look(game, f"{verb} your standing orders?", [["You would lose:"], *lost], controls)
