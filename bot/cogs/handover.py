"""/campaign handover: a new GM for a campaign whose GM has gone."""

import discord
from discord import app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.cogs.campaign import campaign
from bot.cogs.seating import check_in_server
from bot.model.address import Address
from bot.model.game import HANDOVER, Game, new_seed
from bot.model.schedule import HOUR
from bot.model.seating import Handover
from bot.routing.checks import check_channel, check_person
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.respond import respond
from bot.screens.frame import done
from bot.services import notifying, seats, undo
from bot.services.alarms import alarm
from bot.store import games
from bot.widgets.markdown import date, mention
from bot.widgets.screen import Block, Button, Colour, Line, Style, buttons, screen, small, title
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal

NOTICE, AFTER_OUTAGE = 72 * HOUR, 24 * HOUR


@campaign.command()
@app_commands.describe(gm="Who takes over. They will see every secret.")
async def handover(interaction: Interaction, gm: discord.User) -> None:
    """Name a new GM when the old one has gone. Needs Manage Server."""
    await respond(interaction, _propose(interaction, gm))


async def _propose(interaction: Interaction, gm: discord.User) -> Reply:
    # A server can open a command to anyone, so Discord's own check is not enough.
    if not interaction.permissions.manage_guild:
        raise Refusal("A handover needs Manage Server. A GM can use /gm cogm instead.")
    check_person(gm)
    check_channel(interaction)
    async with interaction.client.database.read() as db:
        here = await games.in_channel(db, interaction.channel_id or 0, or_ended=True)
    if here is None:
        raise Refusal("There is no campaign here. Use the command in the campaign's channel.")
    bot = interaction.client
    await check_in_server(interaction, here, [gm.id])
    for each in here.seating.gms:
        if await bot.members.has_left(here.guild_id, each):
            await seats.left_the_server(bot, bot.coordinator, here.id, each)
    async with bot.coordinator.change(here.id) as (game, _):
        if not game.seating.gms:
            _hand_over(game, gm.id)
            return done(f"{mention(gm.id)} is now the GM, as there was none left to object.")
        if game.seating.gms == (gm.id,):
            raise Refusal(f"{mention(gm.id)} is already the GM.")
        if game.seating.handover and game.seating.handover.to == gm.id:
            raise Refusal(f"That is already set for {date(game.seating.alarms[HANDOVER])}.")
        _give_notice(game, Handover(to=gm.id, by=interaction.user.id), NOTICE)
    return done(f"{mention(gm.id)} becomes the GM in 72 hours, unless a GM objects.")


@route("object", Seats.GM)
async def object_(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if game.seating.handover is None:
            raise Refusal("No handover is waiting.")
        game.drop_handover()
        notifying.announce(
            game, "No handover", f"{mention(visit.user)} objected, and is still the GM."
        )
    return done("The handover is off.")


@alarm(HANDOVER)
async def take_over(game: Game, _: AsyncConnection, due: int) -> None:
    seating, asked = game.seating, game.seating.handover
    if asked is None:
        return
    if seating.gms and clock.now() > due + HOUR:
        # The bot was down, so an objection could not have been heard.
        _give_notice(game, asked, AFTER_OUTAGE)
    else:
        _hand_over(game, asked.to)


def _hand_over(game: Game, to: int) -> None:
    seating = game.seating
    drafts = (d for d in seating.drafts if d.user == to or d.seat in game.orgs_of(d.user))
    game.seating = seating.but(gms=(to,), drafts=tuple(drafts))
    game.drop_handover()
    for org in seating.homes:  # the old GM may still be able to read them
        game.seating = game.seating.with_home(org, None)
    game.seed = new_seed()
    notifying.announce(game, "A new GM", f"{mention(to)} now runs {game.campaign.name}.")
    for gm in seating.gms:
        if gm != to:
            seats.farewell(game, gm, "You are no longer a GM: the campaign was handed over.")
    if game.campaign.locked and not game.ended:  # the dice that were kept are gone
        undo.unlock(game)
    closed = ["Every org gets DMs until you set its channel again with /gm home."]
    notifying.appoint(game, to, "You are now the GM.", *(closed if seating.homes else []))


def _give_notice(game: Game, asked: Handover, wait: int) -> None:
    due = clock.now() + wait
    game.seating = game.seating.but(handover=asked).with_alarm(HANDOVER, due)
    blocks: list[Block] = [
        title("A handover"),
        small(game.campaign.name),
        Line(f"{mention(asked.by)} named {mention(asked.to)} as the only GM."),
        Line(f"They will see every secret from {date(due)}, unless a GM objects."),
        *buttons(Button("Object", Address("object", game.id, GM), Style.DANGER)),
    ]
    notifying.write(game, PUBLIC, None, [screen(Colour.PUBLIC, *blocks)])
    for gm in game.seating.gms:
        notifying.write(game, GM, gm, [screen(Colour.PRIVATE, *blocks)])
