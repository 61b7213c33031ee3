"""The last look before resolving: dangers, and what happens to those who have not filed."""

from collections.abc import Sequence

from bot import schedule
from bot.game import Game
from bot.ui import progress
from bot.ui.address import Address
from bot.ui.frame import header, way_home
from bot.ui.screen import (
    Button,
    Colour,
    Line,
    Screen,
    Style,
    buttons,
    paged,
    paragraph,
)
from bot.ui.status import clock_lines, decisions, order_lines, who
from engine import cover
from engine.facts import GM, OrgId
from engine.ruleset import Slot
from engine.text import shorten


def ready(game: Game, page: int = 0) -> Screen:
    campaign, home = game.campaign, Address("home", game.id, GM)
    groups: list[list[Line]] = []
    warned = schedule.warned(game)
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
    remind = [Button("Remind them", home.to("remind"))] if schedule.unfiled(game) else []
    go = Button(f"Resolve {campaign.now}", home.to("resolve", game.revision), Style.GO)
    return paged(
        Colour.PANEL,
        head,
        groups,
        [
            *decisions(game),
            *buttons(go, Button("Preview", home.to("preview")), *remind, *way_home(game, GM)),
        ],
        page,
        home.to("ready"),
    )


def gaps(game: Game, org: OrgId, owed: Sequence[Slot]) -> list[str]:
    return [shorten(f"▫️ {s.label}: {cover.if_empty(game.campaign, org, s)}", 200) for s in owed]
