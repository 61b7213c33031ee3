"""Every org in one list, as a seat knows them."""

from collections.abc import Sequence

from bot.charts.words import number
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import sheet
from bot.screens.frame import bottom_row, gm_button, gm_page, header
from bot.widgets.controls import Button, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Attachment, Block, Colour, Line, Screen, paragraph, small
from engine.api.facts import GM, Seat
from engine.base.text import bold
from engine.play import levels
from engine.play.standings import Standing


def standings(game: Game, seat: Seat, every: Sequence[Standing], since: int, page: int) -> Screen:
    """The changes are those from the turn `since` on."""
    here = Address(game.id, seat, requests.Standings())
    measure = next((each.fortune.measure for each in every if each.fortune), "")
    notes = [f"Ranked by {measure}."] if measure else []
    if any(each.changes for each in every):
        notes.append(f"“Lately” is from {game.campaign.turn_name(since)} on.")
        notes += [] if seat == GM else ["Rivals' private gains and costs are missing."]
    head = [*header(game, "Standings"), *([small(" ".join(notes))] if notes else [])]
    rows = [_row(game, seat, each, place, since) for place, each in enumerate(every, 1)]
    if shared := levels.bars(game.campaign, "", seat):
        rows.append(paragraph([bold(sheet.THE_WORLD), *shared]))
    charts = [Button("Chart", here.to(requests.StandingsChart()))] if measure else []
    foot: list[Block] = [
        *menu("Look at an org…", sheet.others(game, here)),
        *bottom_row(game, seat, *charts),
    ]
    return paged(Colour.PANEL, head, rows or [[Line("There are no orgs.")]], foot, page, here)


def chart(game: Game, pictures: Sequence[Attachment]) -> Screen:
    back = gm_button(game, "Standings", requests.Standings())
    return gm_page(game, "Standings", *pictures, controls=[back])


def _row(game: Game, seat: Seat, standing: Standing, place: int, since: int) -> list[Line]:
    profile, sighting, fortune = standing.profile, standing.sighting, standing.fortune
    is_open = seat in (GM, profile.id)
    name = bold(profile.name)
    if fortune:
        name = f"{bold(f'{place}. {profile.name}')} · {number(fortune.amount)}"
        name += f" · ⚠️ {fortune.fall}" if fortune.fallen else ""
    elif sighting:
        name += f" · seen in {game.campaign.turn_name(sighting.turn)}"
    elif not (is_open or profile.ratings or standing.tracks):
        name += " · ratings unknown"
    lines = [Line(name, gap=True)]
    now = {**profile.ratings, **standing.tracks}
    lines += sheet.ratings(now, gap=False)
    if sighting:
        seen = sheet.ratings(sighting.ratings, gap=False)
        lines += [Line(f"Then: {each.text}") for each in seen] if now else seen
    if standing.changes:
        # The changes do not reach back to an older sighting.
        is_fresh = sighting and sighting.turn + 1 >= since
        lately = "Lately" if is_open else "Seen since" if is_fresh else "Seen lately"
        lines.append(small(f"{lately}: {sheet.changes(standing.changes)}"))
    return lines
