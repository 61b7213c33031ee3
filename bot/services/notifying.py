"""Who is written to, and with what."""

import json
from collections.abc import Iterable, Sequence

from bot.model.game import Game
from bot.model.messages import Outgoing, Problem, Queued
from bot.screens import notification, panel, report, status
from bot.screens.frame import way_home
from bot.screens.report import private_to
from bot.widgets.components import components
from bot.widgets.controls import Style, buttons
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, screen, small, title
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, seen_by
from engine.base.text import bold
from engine.forms.form import Move
from engine.play.filed import Filed
from engine.play.orders import amendments


def write(
    game: Game,
    seat: Seat,
    user: int | None,
    screens: Iterable[Screen],
    line: str = "",
    *,
    lasting: bool = False,
) -> None:
    """The first page buzzes a phone, which shows this `line`. The rest are silent."""
    for page, each in enumerate(screens):
        shown = None if page else line or _usual_line(game, seat, user, each)
        game.outgoing.append(Outgoing(seat, user, components(each), shown, lasting))


def _usual_line(game: Game, seat: Seat, user: int | None, first: Screen) -> str:
    if seat == PUBLIC and user is None:
        return notification.of_public(game, first)
    return notification.of_private(game)


def recipients(game: Game, seat: Seat) -> Sequence[int | None]:
    """A seat's people or, as None, the home channel that they share."""
    people = game.holders(seat)
    return [None] if people and seat in game.seating.homes else people


def news(game: Game, facts: Sequence[Fact], *, told: tuple[int, Seat] | None = None) -> None:
    """Between resolves. The person who acted is `told` in the reply, so needs no message.

    While reports are held, only GMs are written to. The rest will read it in those reports.
    """
    if not game.seating.held:
        head = [small(f"{game.campaign.name} · {game.campaign.now}")]
        groups = report.results(game, PUBLIC, seen_by(PUBLIC, facts))
        write(game, PUBLIC, None, report.messages(Colour.PUBLIC, head, groups))
    for seat in [GM] if game.seating.held else addressees(game):
        head = [private_to(game, seat)]
        for user in recipients(game, seat):
            unseen = facts
            if told and told[0] == user:
                unseen = [fact for fact in facts if told[1] not in fact.audience]
            groups = report.results(game, seat, _private(game, seat, unseen))
            write(game, seat, user, report.messages(Colour.PRIVATE, head, groups))


def notice(game: Game, seat: Seat, user: int, *lines: str) -> None:
    write(game, seat, user, [screen(Colour.PRIVATE, private_to(game, seat), *map(Line, lines))])


def tell_gms(game: Game, *lines: str, besides: int | None = None) -> None:
    for gm in game.seating.gms:
        if gm != besides:
            notice(game, GM, gm, *lines)


def appoint(game: Game, gm: int, *lines: str) -> None:
    """Tells someone that they have become a GM."""
    onward = buttons(*way_home(game, GM, Style.PRIMARY))
    blocks: list[Block] = [private_to(game, GM), *map(Line, lines), *onward]
    write(game, GM, gm, [screen(Colour.PRIVATE, *blocks)], notification.about(game, "You are a GM"))


def announce(game: Game, headline: str, *lines: str) -> None:
    write(game, PUBLIC, None, [screen(Colour.PUBLIC, title(headline), *paragraph(lines))])


def welcome(game: Game, org: OrgId, user: int) -> None:
    name = bold(game.campaign.world.name_of(org))
    home = game.seating.homes.get(org)
    where = f"Its reports go to {channel(home)}." if home else "Only your org and the GM see them."
    details = [f"Give your orders below. {where}"]
    if game.campaign.world.turn > 1:
        details.append("History has all that it has been told so far.")
    _with_panel(game, org, user, f"You now play {name}.", *details)


def housed(game: Game, org: OrgId) -> None:
    news = f"This channel is now home to {bold(game.campaign.world.name_of(org))}."
    _with_panel(game, org, None, news, "Its reports and secrets come here.")


def _with_panel(game: Game, org: OrgId, user: int | None, news: str, *details: str) -> None:
    above = [Line(news), *map(small, details)]
    cards = panel.panel(game, org, user or 0, beside=above).cards
    pages = report.messages(Colour.PRIVATE, [], [above], cards)
    write(game, org, user, pages, notification.about(game, "Orders are open"))


def redirect_to_dms(game: Game, org: OrgId, stranded: Iterable[Queued]) -> None:
    """Sends by DM what could not go to an org's home channel, and tells the GM why."""
    for queued in stranded:
        game.outgoing += [
            Outgoing(org, user, json.loads(queued.components), queued.notification)
            for user in game.holders(org)
        ]
    if org in game.seating.homes:
        tell_gms(
            game,
            f"🏠 {bold(game.campaign.world.name_of(org))} is getting DMs "
            f"instead of messages in {channel(game.seating.homes[org])}.",
            "A rival's player can read that channel, or the bot cannot post there.",
            "/gm home says which.",
        )


def undelivered(game: Game, user: int | None, problem: Problem) -> None:
    tell_gms(
        game,
        f"📭 A message for {status.where(game, user)} did not arrive.",
        problem.value,
        "Once that is put right, /gm status can deliver it again.",
        besides=user,
    )


def replaced(game: Game, org: OrgId, old: Filed, new: Move | None, by: int, what: str) -> None:
    """Tells whoever filed an order of a change, and the GM if it drops the GM's amendments."""
    told = [old.person] if old.person else []
    if amendments(old.order) != amendments(new) and not game.is_gm(by):
        told += game.seating.gms
    for user in dict.fromkeys(told):
        if user != by:
            seat = org if user in game.holders(org) else GM
            whose = "your order" if user == old.person else "an order that the GM amended"
            name = game.campaign.world.name_of(org)
            notice(game, seat, user, f"✏️ {mention(by)} changed {whose} for {name}.", what)


def addressees(game: Game) -> list[Seat]:
    """The GM and the orgs. One that left the game without merging still gets its last news."""
    world = game.campaign.world
    return [GM, *world.orgs, *(org for org in world.retired if not world.heir_of(org))]


def _private(game: Game, seat: Seat, facts: Sequence[Fact]) -> list[Fact]:
    """What the channel does not say, and what waits for this seat's answer."""
    waiting = game.campaign.waiting_for(seat)

    def is_own(fact: Fact) -> bool:
        if PUBLIC in fact.audience:
            return fact.prompt is not None and fact in waiting
        return seat in fact.audience

    return seen_by(seat, filter(is_own, facts))
