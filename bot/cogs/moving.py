"""Moving a campaign to another channel, with the messages that could not reach the old one."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.access import homes
from bot.cogs.gm import gm
from bot.model.address import Address
from bot.model.game import Game
from bot.routing import commands
from bot.routing.checks import check_channel
from bot.routing.context import Ended, Interaction, Reply, Seats, Visit, route
from bot.routing.respond import respond
from bot.screens import status
from bot.screens.frame import header, way_home
from bot.services import notifying
from bot.store import games, messages
from bot.widgets.markdown import channel
from bot.widgets.screen import (
    Button,
    Colour,
    Line,
    Option,
    Style,
    buttons,
    paragraph,
    screen,
    small,
)
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.text import bold

_HOW = "Open the new channel or thread, in the campaign's server, and use /gm move there."


@gm.command()
async def move(interaction: Interaction) -> None:
    """Move a campaign to this channel, with any results that were not delivered."""

    async def work() -> Reply:
        if interaction.guild_id is None:
            raise Refusal(_HOW)
        async with interaction.client.database.read() as db:
            own = await games.of_person(db, interaction.user.id, interaction.guild_id)
        run = [game for game in own if game.is_gm(interaction.user.id) and not game.ended]
        if not run:
            raise Refusal(
                "You run no campaign in this server. To bring one from another, "
                "use /gm export there and /campaign start here."
            )
        options = [
            Option(
                game.campaign.name,
                Address("move", game.id, GM),
                commands.place_of(interaction, game),
            )
            for game in run
        ]
        return await commands.go_or_ask(interaction, options)

    await respond(interaction, work())


@route("move", Seats.GM)
async def offer(visit: Visit) -> Reply:
    game, here = await visit.game(), visit.interaction.channel_id
    if game.ended:
        raise Ended(game)
    head = header(game, "Move the campaign")
    if visit.interaction.guild_id != game.guild_id or here in (None, game.channel_id):
        return screen(Colour.PANEL, *head, Line(_HOW), *buttons(*way_home(game, GM)))
    async with visit.coordinator.database.read() as db:
        await _check_place(visit, game, db)
    return screen(
        Colour.PANEL,
        *head,
        *paragraph(["Results will be posted here, starting with any that were not delivered."]),
        *(Line(each, "> ") for each in homes.old_secrets(game, here or 0)),
        small("Anyone who can see this channel can then read the public /history."),
        *buttons(Button("Move it here", visit.address.to("moved"), Style.GO), *way_home(game, GM)),
    )


@route("moved", Seats.GM)
async def move_here(visit: Visit) -> Reply:
    here = visit.interaction.channel_id
    async with visit.change(guild_id=visit.interaction.guild_id) as (game, db):
        if here is None or visit.interaction.guild_id != game.guild_id:
            raise Refusal(_HOW)
        if here != game.channel_id:
            await _check_place(visit, game, db)
            game.channel_id = here
            await messages.clear_problems(db, game.id)
            notifying.announce(game, game.campaign.name, "The campaign goes on in this channel.")
    return status.after(game, visit.user, f"Results now go to {channel(here)}.")


async def _check_place(visit: Visit, game: Game, db: AsyncConnection) -> None:
    here = visit.interaction.channel_id or 0
    check_channel(visit.interaction)
    if await games.in_channel(db, here):
        raise Refusal("This channel already has a campaign. Use another channel or a thread.")
    parent = getattr(visit.interaction.channel, "parent_id", None)
    for org, home in game.seating.homes.items():
        if home in (here, parent):
            raise Refusal(
                f"{channel(home)} is home to {bold(game.campaign.world.name_of(org))}, "
                "and holds its secrets. Use a channel that every player may read."
            )
