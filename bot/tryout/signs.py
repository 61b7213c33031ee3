"""The guide's messages. Their buttons name no campaign, so they work in whichever is running."""

from datetime import datetime

from bot.model import outstanding
from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import Request
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.markdown import mention
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, screen, small, title
from engine.api.deals import Offered
from engine.api.facts import OrgId
from engine.base.text import bold, listed
from engine.play import orders

PLAYERS = ("Ana", "Ben")
PEOPLE = (*PLAYERS, "GM")
"""The page opens as the first."""


class OwnSeat(Request, verb="own-seat"): ...


class SeatPlayers(Request, verb="seat-players"): ...


class StartAgain(Request, verb="start-again"): ...


class ReadReport(Request, verb="own-report"):
    since: int = 0
    """The report is whatever came by DM after the press with this id."""


REQUESTS = {kind.verb: kind for kind in (OwnSeat, SeatPlayers, StartAgain, ReadReport)}
OPEN_SEAT = Button("Open my seat", Address(request=OwnSeat()), Style.PRIMARY)
SEAT_PLAYERS = Button(f"Seat {listed(PLAYERS)}", Address(request=SeatPlayers()), Style.GO)
START_AGAIN = Button("Start the sample again", Address(request=StartAgain()), Style.GO)

_VIEWING = bold("Viewing as")
_OPENING = f"press {bold(OPEN_SEAT.label)}"


def welcome(game: Game) -> Screen:
    world = game.campaign.world
    cast = [
        f"{mention(user)} plays {bold(world.name_of(org))}."
        for org in world.orgs
        for user in game.holders(org)
    ]
    if game.campaign.piloted:
        cast.append("The other orgs play themselves.")
    return _sign(
        title("Try a turn"),
        Line(" ".join(cast)),
        *_what_next(game),
        *_offers(game),
        *buttons(OPEN_SEAT),
        small(
            "This is the real bot on a simulated Discord. The page shows one channel and no DMs, "
            "so you play from the in-server panels, which only their owner sees. "
            f"Times are in this computer's time zone, {datetime.now().astimezone():%Z}. "
            "Type / for the commands. Nothing is kept."
        ),
    )


def unseated(game: Game) -> Screen:
    gm = _gm(game)
    if game.campaign.world.orgs:
        advice = f"Seat both players at once, or choose their orgs as {gm}, with /gm assign."
    else:
        advice = f"As {gm}, {_OPENING} and add orgs. Then seat the players."
    return _sign(title("Nobody has a seat yet"), Line(advice), *buttons(SEAT_PLAYERS, OPEN_SEAT))


def moved_on(game: Game, since: int) -> Screen:
    read = Button("Read my report", Address(request=ReadReport(since=since)), Style.GO)
    return _sign(
        title(f"Now: {game.campaign.now}"),
        *_what_next(game),
        *buttons(read, OPEN_SEAT),
        small("The channel has only what everyone knows. Each seat's report has the rest."),
    )


def ended() -> Screen:
    return _sign(
        title("Play another"),
        Line(f"Under {_VIEWING}, become {bold(PEOPLE[-1])} and type {bold('/campaign start')}."),
        Line(f"Choose a ruleset and its sample, or give an export as the {bold('file')}."),
        *buttons(START_AGAIN),
    )


def after_report(*, found: bool) -> Screen:
    note = (
        "On Discord, this comes by DM, with your next panel under it."
        if found
        else "Nothing has happened that only you would know."
    )
    return _sign(small(note), *buttons(OPEN_SEAT))


def _what_next(game: Game) -> list[Block]:
    steps = [
        f"As {mention(user)}, {_OPENING} and {task}."
        for org in game.campaign.world.orgs
        for user in game.holders(org)[:1]
        if (task := _task(game, org))
    ]
    lead = f"Change who you are under {_VIEWING}, at the top."
    if not outstanding.unfiled(game):
        lead = f"No player has to answer now. {lead}"
    undecided = dict.fromkeys(org for org, _ in outstanding.undecided(game))
    orgs = listed(bold(game.campaign.world.name_of(org)) for org in undecided)
    deciding = f", decide for {orgs}" if undecided else ""
    steps.append(f"As {_gm(game)}, {_OPENING}{deciding}, then press {bold('Resolve…')}")
    if len(steps) > 1:
        steps = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return [Line(lead), *paragraph(steps)]


def _offers(game: Game) -> list[Line]:
    return paragraph(
        f"{mention(user)} also has an offer from {bold(game.campaign.world.name_of(event.actor))}, "
        f"under {bold('To answer')}."
        for org in game.campaign.world.orgs
        for user in game.holders(org)[:1]
        for event in [fact.event for fact in game.campaign.waiting_for(org)][:1]
        if isinstance(event, Offered) and event.target == org
    )


def _task(game: Game, org: OrgId) -> str:
    """In the middle of a turn it names what is asked, which a newcomer would not expect."""
    campaign, owed = game.campaign, outstanding.unfiled(game).get(org)
    if not campaign.world.step:
        return "give your orders" if owed else ""
    if owed:
        return f"answer {listed(bold(slot.label) for slot in owed)}"
    offered = [
        bold(slot.label)
        for slot in orders.slots(campaign, org)
        if slot.due and not (slot.gm_only or campaign.locked or slot.key in campaign.filed(org))
    ]
    return f"add {listed(offered)}, if you like" if offered else ""


def _gm(game: Game) -> str:
    return mention(game.seating.gms[0])


def _sign(*blocks: Block) -> Screen:
    return screen(Colour.DONE, *blocks)
