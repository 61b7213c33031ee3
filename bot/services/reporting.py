"""The reports of a resolve: one for the channel, and one for each person."""

from collections.abc import Sequence

from bot.model.game import Game
from bot.model.seating import Draft
from bot.screens import notification, panel, report, status
from bot.screens.frame import deadline_line
from bot.screens.report import private_to
from bot.services.notifying import addressees, recipients, write
from bot.widgets.markdown import mention
from bot.widgets.screen import Block, Card, Colour, Line, small, title
from engine.api.facts import GM, PUBLIC, Fact, Seat
from engine.base.text import bold
from engine.play import reports
from engine.play.campaign import Campaign


def send(game: Game, facts: Sequence[Fact], played: Campaign, lapsed: Sequence[Draft] = ()) -> None:
    """`played` is the campaign as it was before the resolve. If it is held, only GMs get theirs."""
    name, turn = played.now, played.world.turn
    if game.seating.held:
        _tell_of_lapses(game, lapsed)
    else:
        to_players(game, facts, name, turn, lapsed)
    _in_private(game, GM, facts, name, turn, lapsed)


def to_players(
    game: Game, facts: Sequence[Fact], name: str, turn: int, lapsed: Sequence[Draft] = ()
) -> None:
    """The channel's report and each org's, of the step or turn with this `name`."""
    game.reported = turn
    deadline = [Line(line, gap=True) for line in [deadline_line(game)] if line]
    groups = report.news(game, PUBLIC, reports.for_channel(game.campaign, facts))
    groups.append([*deadline, *report.every_roll(game, PUBLIC, turn)])
    pages = report.messages(Colour.PUBLIC, [title(name), small(game.campaign.name)], groups)
    write(game, PUBLIC, None, pages, notification.of_results(game, name))
    for org in _seated(game):
        _in_private(game, org, facts, name, turn, lapsed)


def _in_private(
    game: Game, seat: Seat, facts: Sequence[Fact], name: str, turn: int, lapsed: Sequence[Draft]
) -> None:
    campaign, head = game.campaign, [title(f"🔒 {name}"), private_to(game, seat)]
    line = notification.about(game, "Your report is in", name)
    parts = (
        reports.for_gm(campaign, facts) if seat == GM else reports.for_org(campaign, seat, facts)
    )
    news, rolls = report.news(game, seat, parts), report.every_roll(game, seat, turn)
    for user in recipients(game, seat):
        told: list[Sequence[Block]] = [*news, *_lapses(game, seat, user, lapsed), rolls]
        pages = report.messages(Colour.PRIVATE, head, told, _next_turn(game, seat, user))
        write(game, seat, user, pages, line)


def _seated(game: Game) -> list[Seat]:
    return [seat for seat in addressees(game) if seat != GM and game.holders(seat)]


def _tell_of_lapses(game: Game, lapsed: Sequence[Draft]) -> None:
    """The drafts are gone by the time that held reports are written."""
    for org in _seated(game):
        for user in recipients(game, org):
            groups = _lapses(game, org, user, lapsed)
            write(game, org, user, report.messages(Colour.PRIVATE, [private_to(game, org)], groups))


def _next_turn(game: Game, seat: Seat, user: int | None) -> list[Card]:
    if seat in game.campaign.world.orgs:
        return [panel.under_report(game, seat, user or 0)]
    return [status.footer(game)] if seat == GM else []


def _lapses(game: Game, seat: Seat, user: int | None, lapsed: Sequence[Draft]) -> list[list[Block]]:
    """A draft is mentioned in its org's report, or in the GM's if a GM wrote it for the org."""
    groups: list[list[Block]] = []
    for draft in lapsed:
        org = game.campaign.world.heir_of(draft.seat) or draft.seat
        plays = draft.user in game.holders(org)
        if seat == (org if plays else GM) and user in (None, draft.user):
            whose = "Your" if user else f"{mention(draft.user)}'s"
            what = bold(draft.label) + ("" if plays else f" for {report.seat_name(game, org)}")
            text = f"📝 {whose} draft of {what} was never filed, and has lapsed."
            groups.append([Line(text, gap=True)])
    return groups
