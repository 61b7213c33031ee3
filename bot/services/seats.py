"""Taking a person out of a campaign, and telling those who did not choose to go."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.access import homes
from bot.base import clock
from bot.model.game import HANDOVER, Game
from bot.screens import notification
from bot.services import deadlines, notifying, turns
from bot.services.coordinator import Coordinator, NoSeat
from bot.widgets.screen import Colour, Line, screen, small
from engine.api.facts import PUBLIC, OrgId
from engine.base.text import listed, shorten


def leave(game: Game, user: int, readable: Iterable[OrgId], place: str = "the campaign") -> None:
    """They lose every seat, and the orders that they filed stand. See `homes.open_to`."""
    orgs, was_gm = game.orgs_of(user), game.is_gm(user)
    for org in () if game.ended else orgs:
        turns.unseat(game, user, org)
    seating = game.seating
    game.seating = seating.but(
        gms=tuple(each for each in seating.gms if each != user),
        players=tuple(each for each in seating.players if each.user != user),
        drafts=tuple(each for each in seating.drafts if each.user != user),
    )
    closed = homes.shut_out(game, user, readable)
    if was_gm and not game.seating.gms:
        _lose_the_last_gm(game)
    elif (orgs or was_gm or closed) and not game.ended:
        played = shorten(listed(map(game.campaign.world.name_of, orgs)), 600)
        who = "A GM" if was_gm else f"A player of {played}" if orgs else "A player"
        news = f"{who} has left {place}, and has no seat now. /gm status shows who is seated."
        notifying.tell_gms(game, news, *closed)


def farewell(game: Game, user: int, news: str) -> None:
    """A DM that needs no seat, so `news` must hold no secret."""
    name = game.campaign.name
    queued = screen(Colour.PRIVATE, small(name), Line(news))
    notifying.write(game, PUBLIC, user, [queued], notification.of_private(game))


async def left_the_server(
    client: discord.Client, coordinator: Coordinator, game_id: str, user: int
) -> None:
    """The campaign is kept, even with nobody in it."""
    with suppress(NoSeat):
        game = await coordinator.read(game_id)
        if user in game.seating.people:
            readable = await homes.open_to(client, game, user)
            async with coordinator.change(game_id) as (game, _):
                leave(game, user, readable, "the server")


def _lose_the_last_gm(game: Game) -> None:
    deadlines.pause(game)
    if game.seating.handover:  # nobody is left to object
        game.seating = game.seating.with_alarm(HANDOVER, clock.now())
    elif not game.ended:
        notifying.announce(
            game,
            f"{game.campaign.name} has no GM",
            "Its GM has left. Someone with Manage Server can name another with /campaign handover.",
        )
