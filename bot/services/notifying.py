"""Who is written to, and with what."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain

from bot.model.game import Game
from bot.model.messages import Outgoing, Problem, Queued
from bot.model.seating import Draft
from bot.screens import notification, panel, report, status
from bot.screens.frame import deadline_line, way_home
from bot.widgets.components import components
from bot.widgets.controls import Style, buttons
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import Block, Card, Colour, Line, Screen, paragraph, screen, small, title
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, public, seen_by
from engine.base.text import bold
from engine.forms.form import Move
from engine.play.campaign import Filed
from engine.play.orders import amendments


def write(
    game: Game, seat: Seat, user: int | None, screens: Iterable[Screen], line: str = ""
) -> None:
    """The first page buzzes a phone, which shows this `line`. The rest are silent."""
    for page, each in enumerate(screens):
        shown = None if page else line or _usual_line(game, seat, user, each)
        game.outgoing.append(Outgoing(seat, user, components(each), shown))


def _usual_line(game: Game, seat: Seat, user: int | None, first: Screen) -> str:
    if seat == PUBLIC and user is None:
        return notification.of_public(game, first)
    return notification.of_private(game)


def write_report(
    game: Game,
    seat: Seat,
    user: int | None,
    head: Sequence[Line],
    groups: Sequence[Sequence[Block]],
    line: str,
    after: Sequence[Card] = (),
) -> None:
    """An org's report ends with its panel, and any other with the cards `after`."""
    if seat in game.campaign.world.orgs:
        after = panel.panel(game, seat, user or 0, beside=[*head, *chain(*groups)]).cards
    colour = Colour.PUBLIC if seat == PUBLIC else Colour.PRIVATE
    write(game, seat, user, report.messages(colour, head, groups, after), line)


def recipients(game: Game, seat: Seat) -> Sequence[int | None]:
    """A seat's people or, as None, the home channel that they share."""
    people = game.holders(seat)
    return [None] if people and seat in game.seating.homes else people


def reports(game: Game, facts: Sequence[Fact], played: str, lapsed: Sequence[Draft] = ()) -> None:
    """After a resolve: one message for the channel, and one for each person, with their panel."""
    announced = seen_by(PUBLIC, facts) or [public(("Nothing of note.",))]
    if deadline := deadline_line(game):
        announced.append(public((deadline,)))
    head = [title(played), small(game.campaign.name)]
    results = report.results(game, PUBLIC, announced)
    write_report(game, PUBLIC, None, head, results, notification.of_results(game, played))
    line = notification.about(game, "Your report is in", played)
    for seat in addressees(game):
        head = [title(f"🔒 {played}"), private_to(game, seat)]
        results = report.results(game, seat, _private(game, seat, facts))
        for user in recipients(game, seat):
            groups = [*results, *_lapses(game, seat, user, lapsed)]
            footer = [status.footer(game)] if seat == GM else []
            write_report(game, seat, user, head, groups, line, footer)


def news(game: Game, facts: Sequence[Fact], *, told: tuple[int, Seat] | None = None) -> None:
    """Between resolves. The person who acted is `told` in the reply, so needs no message."""
    head = [small(f"{game.campaign.name} · {game.campaign.now}")]
    groups = report.results(game, PUBLIC, seen_by(PUBLIC, facts))
    write(game, PUBLIC, None, report.messages(Colour.PUBLIC, head, groups))
    for seat in addressees(game):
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


def _private(game: Game, seat: Seat, facts: Sequence[Fact]) -> list[Fact]:
    """What the channel does not say, and what waits for this seat's answer."""
    waiting = game.campaign.waiting_for(seat)

    def is_own(fact: Fact) -> bool:
        if PUBLIC in fact.audience:
            return fact.prompt is not None and fact in waiting
        return seat in fact.audience

    return seen_by(seat, filter(is_own, facts))


def private_to(game: Game, seat: Seat) -> Line:
    return small(f"{game.campaign.name} · private to {report.seat_name(game, seat)}")
