"""An org's sheet, and what others know of it."""

from collections.abc import Mapping, Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import aims, report
from bot.screens.frame import bottom_row, header
from bot.widgets.controls import Button, Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Attachment, Block, Colour, Line, Screen, paragraph, screen, small
from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.api.ruleset import Sheet
from engine.base.text import bold, quotation, signed
from engine.play import levels
from engine.play.dossier import Dossier
from engine.play.standings import Standing

PARTIAL = "A partial count: its private gains and costs are missing."
THE_WORLD = "The world"
BARS_ON_A_PANEL = 6


def ratings(values: Mapping[str, int], *, gap: bool = True) -> list[Line]:
    pairs = (_unbroken(f"{name} {bold(value)}") for name, value in values.items())
    return [Line("\u2003".join(pairs), gap=gap)] if values else []


def changes(amounts: Mapping[str, int]) -> str:
    return ", ".join(_unbroken(f"{signed(by)} {name}") for name, by in amounts.items())


def _unbroken(pair: str) -> str:
    """No-break spaces keep a number with its name when a phone wraps the line."""
    return pair.replace(" ", "\xa0")


def alerts(sheet: Sheet) -> list[Line]:
    return [Line(alert, "> ") for alert in sheet.alerts]


def sections(sheet: Sheet) -> list[list[Line]]:
    return [paragraph([bold(name), *lines]) for name, lines in sheet.sections.items() if lines]


def tracks(game: Game, org: OrgId, seat: Seat) -> list[list[Line]]:
    """As bars: the org's, and then the world's."""
    own, shared = (levels.bars(game.campaign, holder, seat) for holder in (org, ""))
    return [paragraph(own), paragraph([bold(THE_WORLD), *shared] if shared else [])]


def at_a_glance(game: Game, org: OrgId) -> list[list[Line]]:
    """An org's tracks for its panel, where too many bars would push its orders off a phone."""
    values = [levels.values(game.campaign, holder, org) for holder in (org, "")]
    if sum(map(len, values)) > BARS_ON_A_PANEL:
        return list(map(ratings, values))
    own, shared = (levels.bars(game.campaign, holder, org) for holder in (org, ""))
    return [paragraph([*own, *(f"🌍 {each}" for each in shared)])]


def others(game: Game, here: Address, besides: OrgId = "") -> list[Option]:
    """The way to each org's sheet."""
    choices = game.campaign.world.choices(besides=besides)
    return [Option(each.label, here.to(requests.Sheet(org=each.value))) for each in choices]


def own_sheet(game: Game, seat: Seat, org: OrgId, page: int) -> Screen:
    sheet = game.campaign.sheet(org)
    groups = [[*alerts(sheet), *ratings(sheet.ratings)], *tracks(game, org, seat), *sections(sheet)]
    change = aims.button(game, org) if seat == GM else []
    return _sheet_page(game, seat, org, groups, page, *change)


def rival_sheet(game: Game, seat: Seat, dossier: Dossier, since: int, page: int) -> Screen:
    """The dossier goes back to the turn `since`."""
    profile = dossier.standing.profile
    groups: list[Sequence[Block]] = [_standing(game, seat, dossier.standing, since)]
    if dossier.parts:
        groups += report.news(game, seat, dossier.parts)
    else:
        groups.append(paragraph(["You have not seen it do anything lately."]))
    if since > 1:
        groups.append([small(f"This goes back to {game.campaign.turn_name(since)}.")])
    past = Button("Its history", Address(game.id, seat, requests.History(about=profile.id)))
    return _sheet_page(game, seat, profile.id, groups, page, past)


def _standing(game: Game, seat: Seat, standing: Standing, since: int) -> list[Line]:
    profile, name = standing.profile, game.campaign.turn_name
    lines = [*ratings(profile.ratings), *paragraph(levels.bars(game.campaign, profile.id, seat))]
    if sighting := standing.sighting:
        lines.append(Line(f"Last seen in {name(sighting.turn)}", gap=True))
        lines += ratings(sighting.ratings, gap=False)
        since = max(since, sighting.turn + 1)
    elif not lines:
        lines = paragraph(["You do not know its ratings."])
    lines += map(Line, profile.lines)
    if standing.changes:
        lines += paragraph([f"From {name(since)} on: {changes(standing.changes)}"])
        lines.append(small(PARTIAL))
    return lines


def chart(game: Game, seat: Seat, org: OrgId, pictures: Sequence[Attachment]) -> Screen:
    back = Button("Sheet", Address(game.id, seat, requests.Sheet(org=org)))
    head = header(game, game.campaign.world.name_of(org))
    return screen(Colour.PANEL, *head, *pictures, *bottom_row(game, seat, back))


def _sheet_page(
    game: Game,
    seat: Seat,
    org: OrgId,
    groups: Sequence[Sequence[Block]],
    page: int,
    *controls: Button,
) -> Screen:
    here = Address(game.id, seat, requests.Sheet(org=org))
    private = aims.lines(game, org) if seat == GM else []
    profile = game.campaign.profile(org, PUBLIC)
    described = quotation(profile.description)
    about = paragraph([bold("Known to all as"), *described] if described else [])
    is_rated = bool(levels.numbers(game.campaign, org, seat))
    charts = [Button("Chart", here.to(requests.Chart(org=org)))] if is_rated else []
    standings = Button("Standings", here.to(requests.Standings()))
    foot: list[Block] = [
        *menu("Look at another org…", others(game, here, besides=org)),
        *bottom_row(game, seat, *charts, *controls, standings),
    ]
    body = [*groups, about, [aims.HEADING, *private] if private else []]
    return paged(Colour.PANEL, header(game, profile.name), body, foot, page, here)
