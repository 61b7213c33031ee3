"""The messages that say what to press. Their buttons lead to the seat of whoever presses them."""

from typing import Any

import discord

from bot import mail
from bot.client import Bot
from bot.cogs import seats
from bot.cogs.visit import Interaction
from bot.game import Game
from bot.ui.address import Address
from bot.ui.components import Layout, components, naming
from bot.ui.screen import (
    Block,
    Button,
    Colour,
    Line,
    Style,
    buttons,
    paragraph,
    screen,
    small,
    title,
)
from engine.facts import PUBLIC
from engine.text import bold

PLAYERS = ("Ana", "Ben")
PEOPLE = (*PLAYERS, "GM")
"""The page opens as the first."""

_OPEN_SEAT = Button("Open my seat", Address("own-seat"), Style.PRIMARY)
_READ_REPORT = "own-report"


class GuidedBot(Bot):
    """The bot, with the guide's two buttons, and a signpost after each resolve."""

    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        address = Address.parse(data.get("custom_id", ""))
        if address == _OPEN_SEAT.to:
            await _open_seat(interaction)
        elif address.verb == _READ_REPORT:
            await _show_report(interaction, since=address.number(0))
        elif address.verb == "resolve":
            before = await self.coordinator.read(address.game)
            await super().on_interaction(interaction)
            async with self.coordinator.change(address.game) as (game, _):
                if game.revision > before.revision:
                    _signpost(game, since=interaction.id)
        else:
            await super().on_interaction(interaction)


def welcome(game: Game) -> None:
    ana, ben, gm = map(bold, PEOPLE)
    first, second = (bold(game.campaign.world.name_of(each.org)) for each in game.table.players)
    blocks: list[Block] = [
        title("Try a turn"),
        Line(f"{ana} plays {first}. {ben} plays {second}. The other orgs play themselves."),
        *paragraph(
            [
                f"① You begin as {ana}. Press {bold('Open my seat')} and give your orders.",
                f"② Under {bold('Viewing as')}, at the top, become {ben} and do the same.",
                f"③ Become the {gm}, press {bold('Open my seat')}, then {bold('Resolve…')}",
            ]
        ),
        *buttons(_OPEN_SEAT),
        small(
            "This is the real bot on a simulated Discord. The page shows one channel and no DMs, "
            "so you play from the in-server panels, which only their owner sees. "
            "Type / for the commands. Nothing is kept."
        ),
    ]
    mail.write(game, PUBLIC, None, [screen(Colour.DONE, *blocks)])


def _signpost(game: Game, since: int) -> None:
    read = Button("Read my report", Address(_READ_REPORT, args=(str(since),)), Style.GO)
    blocks: list[Block] = [
        Line("That is what everyone knows. Each seat also gets a private report."),
        Line(f"Under {bold('Viewing as')}, become a player and read theirs."),
        *buttons(read, _OPEN_SEAT),
    ]
    mail.write(game, PUBLIC, None, [screen(Colour.DONE, *blocks)])


async def _open_seat(interaction: Interaction) -> None:
    def reading(game: Game) -> list[seats.Meaning]:
        held = seats.seats_of(game, interaction.user.id)
        return [seats.from_seat(game, seat, "home") for seat in held]

    await seats.command(interaction, reading)


async def _show_report(interaction: Interaction, since: int) -> None:
    """Copies the presser's DMs to the page, without the panels that would push them out of view."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    note = "Nothing has happened that only you would know."
    async for dm in interaction.user.history(after=discord.Object(since)):
        cards: list[Any] = [card.to_dict() for card in dm.components]
        if report := [card for card in cards if card["accent_color"] == Colour.PRIVATE]:
            await interaction.followup.send(
                view=Layout(report), allowed_mentions=naming(report), ephemeral=True
            )
            note = "On Discord, this comes by DM, with your next panel under it."
    onward = screen(Colour.DONE, small(note), *buttons(_OPEN_SEAT))
    await interaction.followup.send(view=Layout(components(onward)), ephemeral=True)
