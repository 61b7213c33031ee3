"""/campaign handover: a new GM for a campaign whose GM has gone."""

import discord
from discord import app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import clock, leaving, mail, undo
from bot.alarms import alarm
from bot.cogs.assigning import check_in_server
from bot.cogs.campaign import campaign
from bot.cogs.checks import check_channel, check_person
from bot.cogs.respond import respond
from bot.cogs.visit import Interaction, Reply, Seats, Visit, route
from bot.game import HANDOVER, Game, new_seed
from bot.recurrence import HOUR
from bot.store import games
from bot.table import Handover
from bot.ui.address import Address
from bot.ui.frame import done
from bot.ui.markdown import date, mention
from bot.ui.screen import Block, Button, Colour, Line, Style, buttons, screen, small, title
from engine.facts import GM, PUBLIC
from engine.model import Refusal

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
    for each in here.table.gms:
        if await bot.members.has_left(here.guild_id, each):
            await leaving.left_the_server(bot, bot.coordinator, here.id, each)
    async with bot.coordinator.change(here.id) as (game, _):
        if not game.table.gms:
            _hand_over(game, gm.id)
            return done(f"{mention(gm.id)} is now the GM, as there was none left to object.")
        if game.table.gms == (gm.id,):
            raise Refusal(f"{mention(gm.id)} is already the GM.")
        if game.table.handover and game.table.handover.to == gm.id:
            raise Refusal(f"That is already set for {date(game.table.alarms[HANDOVER])}.")
        _give_notice(game, Handover(to=gm.id, by=interaction.user.id), NOTICE)
    return done(f"{mention(gm.id)} becomes the GM in 72 hours, unless a GM objects.")


@route("object", Seats.GM)
async def object_(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if game.table.handover is None:
            raise Refusal("No handover is waiting.")
        game.drop_handover()
        mail.announce(game, "No handover", f"{mention(visit.user)} objected, and is still the GM.")
    return done("The handover is off.")


@alarm(HANDOVER)
async def take_over(game: Game, _: AsyncConnection, due: int) -> None:
    table, asked = game.table, game.table.handover
    if asked is None:
        return
    if table.gms and clock.now() > due + HOUR:
        # The bot was down, so an objection could not have been heard.
        _give_notice(game, asked, AFTER_OUTAGE)
    else:
        _hand_over(game, asked.to)


def _hand_over(game: Game, to: int) -> None:
    table = game.table
    drafts = (d for d in table.drafts if d.user == to or d.seat in game.orgs_of(d.user))
    game.table = table.but(gms=(to,), drafts=tuple(drafts))
    game.drop_handover()
    for org in table.homes:  # the old GM may still be able to read them
        game.table = game.table.with_home(org, None)
    game.seed = new_seed()
    mail.announce(game, "A new GM", f"{mention(to)} now runs {game.campaign.name}.")
    for gm in table.gms:
        if gm != to:
            leaving.farewell(game, gm, "You are no longer a GM: the campaign was handed over.")
    if game.campaign.locked and not game.ended:  # the dice that were kept are gone
        undo.unlock(game)
    closed = ["Every org gets DMs until you set its channel again with /gm home."]
    mail.appoint(game, to, "You are now the GM.", *(closed if table.homes else []))


def _give_notice(game: Game, asked: Handover, wait: int) -> None:
    due = clock.now() + wait
    game.table = game.table.but(handover=asked).with_alarm(HANDOVER, due)
    blocks: list[Block] = [
        title("A handover"),
        small(game.campaign.name),
        Line(f"{mention(asked.by)} named {mention(asked.to)} as the only GM."),
        Line(f"They will see every secret from {date(due)}, unless a GM objects."),
        *buttons(Button("Object", Address("object", game.id, GM), Style.DANGER)),
    ]
    mail.write(game, PUBLIC, None, [screen(Colour.PUBLIC, *blocks)])
    for gm in game.table.gms:
        mail.write(game, GM, gm, [screen(Colour.PRIVATE, *blocks)])
