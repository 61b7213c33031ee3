"""An org's sheet, and what others know of it."""

from collections.abc import Mapping, Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Chapter, Game
from bot.screens.frame import bottom_row, header
from bot.widgets.controls import Button, Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Attachment, Block, Colour, Line, Screen, paragraph, screen, section
from engine.api.facts import PUBLIC, OrgId, Seat
from engine.api.ruleset import Sheet
from engine.base.text import bold, quotation


def ratings(values: Mapping[str, int]) -> list[Line]:
    # No-break spaces keep each number with its name when a phone wraps the line.
    pairs = (f"{name} {bold(value)}".replace(" ", "\xa0") for name, value in values.items())
    return [Line("\u2003".join(pairs), gap=True)] if values else []


def alerts(sheet: Sheet) -> list[Line]:
    return [Line(alert, "> ") for alert in sheet.alerts]


def sections(sheet: Sheet) -> list[list[Line]]:
    return [paragraph([bold(name), *lines]) for name, lines in sheet.sections.items() if lines]


def own_sheet(game: Game, seat: Seat, org: OrgId, page: int) -> Screen:
    sheet, profile = game.campaign.sheet(org), game.campaign.profile(org, PUBLIC)
    top = [*alerts(sheet), *ratings(sheet.ratings)]
    described = quotation(profile.description)
    about = paragraph([bold("Known to all as"), *described] if described else [])
    groups = [top, *sections(sheet), about]
    return _sheet_page(game, seat, org, groups, page, rated=bool(sheet.ratings))


def rival_sheet(game: Game, seat: Seat, org: OrgId, seen: Sequence[Chapter], page: int) -> Screen:
    profile = game.campaign.profile(org, seat)
    about = map(Line, quotation(profile.description))
    groups = [[*about, *ratings(profile.ratings), *map(Line, profile.lines)]]
    for chapter in reversed(seen):
        deeds = [
            paragraph(game.campaign.words(fact).lines)
            for fact in chapter.facts
            if fact.actor == org
        ]
        groups += section(f"Seen in {chapter.title}", deeds)
    if len(groups) == 1:
        groups.append(paragraph(["You have not seen it do anything lately."]))
    return _sheet_page(game, seat, org, groups, page, rated=bool(profile.ratings))


def chart(game: Game, seat: Seat, org: OrgId, picture: Attachment) -> Screen:
    back = Button("Sheet", Address(game.id, seat, requests.Sheet(org=org)))
    head = header(game, game.campaign.world.name_of(org))
    return screen(Colour.PANEL, *head, picture, *bottom_row(game, seat, back))


def _sheet_page(
    game: Game, seat: Seat, org: OrgId, groups: Sequence[Sequence[Block]], page: int, *, rated: bool
) -> Screen:
    here = Address(game.id, seat, requests.Sheet(org=org))
    others = [
        Option(each.label, here.to(requests.Sheet(org=each.value)))
        for each in game.campaign.world.choices(besides=org)
    ]
    charts = [Button("Chart", here.to(requests.Chart(org=org)))] if rated else []
    head = header(game, game.campaign.world.name_of(org))
    foot: list[Block] = [*menu("Look at another org…", others), *bottom_row(game, seat, *charts)]
    return paged(Colour.PANEL, head, groups, foot, page, here)
