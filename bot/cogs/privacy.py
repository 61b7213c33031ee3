"""/privacy: what is stored about a person, leaving a campaign, and being forgotten."""

from collections.abc import Sequence
from contextlib import suppress

from discord import app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.access import homes
from bot.model.address import Address
from bot.model.game import Game
from bot.routing import commands
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.respond import respond
from bot.screens.frame import done
from bot.services import notifying, retention, seats
from bot.services.coordinator import NoSeat
from bot.store import games, records
from bot.widgets.screen import (
    Block,
    Button,
    Colour,
    Option,
    Style,
    buttons,
    menu,
    paged,
    paragraph,
    title,
)
from engine.api.facts import PUBLIC, OrgId
from engine.base.model import Refusal
from engine.base.text import bold

_STORED = (
    "The bot stores your Discord id with your seats, the orders you file, your drafts and "
    "messages on their way to you. It keeps the id of your DM with it.",
    "It stores no Discord name, and reads nobody's chat.",
    "Your GM, and whoever hosts the bot, can read your orders.",
    f"A campaign is kept until its GM deletes it, or for {retention.DAYS} days after the bot is "
    "removed from its server.",
)
_HOME = Address("privacy")


@app_commands.command()
async def privacy(interaction: Interaction) -> None:
    """See what is stored about you, leave a campaign, or be forgotten."""
    await respond(interaction, commands.go(interaction, _HOME))


@route("privacy", Seats.ANY)
async def explain(visit: Visit) -> Reply:
    options = [
        Option(
            game.campaign.name,
            Address("leave", game.id, PUBLIC),
            commands.place_of(visit.interaction, game),
        )
        for game in await _games(visit)
    ]
    groups: list[Sequence[Block]] = [
        *(paragraph([text]) for text in _STORED),
        *([each] for each in menu("Leave a campaign…", options)),
    ]
    foot = buttons(Button("Forget me…", Address("forget")))
    return paged(Colour.PANEL, [title("Privacy")], groups, foot, visit.address.number(0), _HOME)


@route("leave", Seats.ANY)
async def leave(visit: Visit) -> Reply:
    if not visit.address.arg(0):
        game = await visit.game()
        what = "You give up your seats and drafts there. The orders that you filed stand."
        return _confirm(visit, f"Leave {game.campaign.name}?", what, [game], "Leave")
    readable = await homes.open_to(visit.interaction.client, await visit.game(), visit.user)
    async with visit.change() as (game, db):
        if visit.user not in game.seating.people:
            raise Refusal(f"You have no seat in {game.campaign.name}.")
        await _leave(game, db, visit.user, readable)
    return done(f"You have left {bold(game.campaign.name)}.")


@route("forget", Seats.ANY)
async def forget(visit: Visit) -> Reply:
    if not visit.address.arg(0):
        what = (
            "You leave every campaign, on every server, and your id is erased from all of them. "
            "What you wrote stays in the story, unsigned. Messages already sent stay in Discord."
        )
        return _confirm(visit, "Forget you?", what, await _games(visit), "Forget me")
    coordinator, user = visit.coordinator, visit.user
    async with coordinator.database.read() as db:
        ever = await records.ever_of(db, user)
    for game_id in ever:
        with suppress(NoSeat):
            # Someone who was put out of the server must not take its campaign with them.
            await commands.put_out(visit.interaction, game_id)
            game = await coordinator.read(game_id)
            readable = await homes.open_to(visit.interaction.client, game, user)
            async with coordinator.change(game_id) as (game, db):
                if (asked := game.seating.handover) and user in (asked.to, asked.by):
                    game.drop_handover()
                    notifying.announce(game, "No handover", "Someone named in it has left.")
                if user in game.seating.people:
                    await _leave(game, db, user, readable)
            async with coordinator.change(game_id) as (game, db):
                # Unless a GM has just seated them again.
                if user not in game.seating.people:
                    await records.unsign(db, game.id, user)
    async with coordinator.database.write() as db:
        await records.unaddress(db, user)
    return done("You are forgotten.")


async def _games(visit: Visit) -> list[Game]:
    async with visit.coordinator.database.read() as db:
        own = await games.of_person(db, visit.user)
    return [game for game in own if not await commands.put_out(visit.interaction, game.id)]


def _confirm(visit: Visit, question: str, what: str, affected: list[Game], label: str) -> Reply:
    warnings = [
        f"⚠️ Nobody else is in {bold(game.campaign.name)}, so it will be {bold('deleted')}."
        if _is_alone(game, visit.user)
        else f"⚠️ You are the only GM of {bold(game.campaign.name)}. It will wait for a handover. "
        "To choose your successor, use /gm cogm first."
        for game in affected
        if game.seating.gms == (visit.user,) or _is_alone(game, visit.user)
    ]
    here = visit.address.to(visit.address.verb, "")
    go = Button(label, here.to(here.verb, "yes"), Style.DANGER)
    groups = [paragraph([text]) for text in (what, *warnings)]
    foot = buttons(Button("Cancel", _HOME), go)
    return paged(Colour.WARNING, [title(question)], groups, foot, visit.address.number(1), here)


def _is_alone(game: Game, user: int) -> bool:
    asked = game.seating.handover
    return game.seating.people == {user} and (asked is None or user in (asked.to, asked.by))


async def _leave(game: Game, db: AsyncConnection, user: int, readable: list[OrgId]) -> None:
    if _is_alone(game, user):
        await games.remove(db, game.id)
    else:
        seats.leave(game, user, readable)
