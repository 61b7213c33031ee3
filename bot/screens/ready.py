"""The last look before resolving: dangers, and what happens to those who have not filed."""

from collections.abc import Sequence

from bot.model import outstanding, requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import progress
from bot.screens.frame import bottom_row, gm_button, header
from bot.screens.status import clock_lines, decisions, order_lines, who
from bot.widgets.controls import Style
from bot.widgets.paging import paged
from bot.widgets.screen import Colour, Line, Screen, paragraph
from engine.api.facts import GM, OrgId
from engine.api.ruleset import Slot
from engine.base.text import shorten
from engine.play import absence


def ready(game: Game, page: int = 0) -> Screen:
    campaign, warned = game.campaign, outstanding.warned(game)
    groups: list[list[Line]] = []
    for org in campaign.world.orgs:
        lines = [*campaign.sheet(org).alerts]
        lines += [line for slot in warned.get(org, ()) for line in order_lines(game, org, slot)]
        for why, owed in progress.missing(game, org).items():
            lines += [f"{why}. If you go on:", *gaps(game, org, owed)]
        if lines:
            groups.append(paragraph([who(game, org), *lines]))
    summary = progress.summary(game)
    tick = "✅ " if summary == progress.ALL_FILED else ""
    head = [*header(game, "Ready to resolve?"), Line(tick + summary, "> "), *clock_lines(game)]
    go = requests.Resolve(revision=game.revision)
    controls = [
        gm_button(game, f"Resolve {campaign.now}", go, Style.GO),
        gm_button(game, "Preview", requests.Preview()),
    ]
    if outstanding.unfiled(game):
        controls.append(gm_button(game, "Remind them", requests.Remind()))
    foot = [*decisions(game), *bottom_row(game, GM, *controls)]
    here = Address(game.id, GM, requests.AskResolve())
    return paged(Colour.PANEL, head, groups, foot, page, here)


def gaps(game: Game, org: OrgId, owed: Sequence[Slot]) -> list[str]:
    return [shorten(f"▫️ {s.label}: {absence.if_empty(game.campaign, org, s)}", 200) for s in owed]
