"""Finding which campaign and seat a slash command means, and asking when there are several."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from discord import app_commands

from bot.model.address import Address
from bot.model.game import Game
from bot.routing.context import Interaction, NotGM, Reply, Visit, check_open
from bot.routing.respond import in_time, respond
from bot.screens.report import seat_name
from bot.services import seats
from bot.services.coordinator import NoSeat
from bot.store import games
from bot.widgets.screen import MAX_OPTIONS, Colour, Line, Option, chunked, menu, screen, small
from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.model import Refusal
from engine.base.names import matches
from engine.base.text import clean, listed, quoted, shorten

MAX_MENUS = 8

Meaning = tuple[str, Address]
"""One thing that a command may mean: how to name it, and where it leads."""
Reading = Callable[[Game], Iterable[Meaning]]


async def nearby(interaction: Interaction) -> list[Game]:
    """This channel's campaign, or else the person's own: in this server, or anywhere from a DM.

    In a channel that has only archives, it is the person's own among them, or else any one.
    """
    async with interaction.client.database.read() as db:
        here = await games.in_channel(db, interaction.channel_id or 0, or_ended=True)
        if here and not here.ended:
            return [here]
        own = await games.of_person(db, interaction.user.id, interaction.guild_id)
    if here:
        return [game for game in own if game.channel_id == here.channel_id] or [here]
    gone = await asyncio.gather(*(put_out(interaction, game.id) for game in own))
    return [game for game, is_gone in zip(own, gone, strict=True) if not is_gone]


async def put_out(interaction: Interaction, game_id: str) -> bool:
    """Whether the person has left the campaign's server. If so, they lose their seats."""
    bot, user = interaction.client, interaction.user.id
    server = await bot.coordinator.server_of(game_id)
    if server == interaction.guild_id or not await bot.members.had_left(server, user):
        return False
    await seats.left_the_server(bot, bot.coordinator, game_id, user)
    return True


async def command(interaction: Interaction, reading: Reading) -> None:
    """Do the one thing that a command can mean, or ask which."""
    await respond(interaction, follow(interaction, reading))


async def gm_command(interaction: Interaction, reading: Reading) -> None:
    def as_gm(game: Game) -> Iterable[Meaning]:
        if not game.is_gm(interaction.user.id):
            raise NotGM
        return reading(game)

    await command(interaction, as_gm)


def gm_meaning(game: Game, verb: str, *args: object, name: str = "GM") -> list[Meaning]:
    return [(name, Address("", game.id, GM).to(verb, *args))]


async def go(interaction: Interaction, address: Address) -> Reply:
    if address.game and await put_out(interaction, address.game):
        raise NoSeat
    return await Visit(interaction, address).go(address)


def seats_of(game: Game, user: int) -> list[Seat]:
    held = [*game.orgs_of(user), *([GM] if game.is_gm(user) else [])]
    return held or [PUBLIC]


def fallen_of(game: Game, user: int) -> list[OrgId]:
    """The orgs that left the game under this person, and merged into none."""
    world = game.campaign.world
    return [org for org in world.retired if not world.heir_of(org) and user in game.holders(org)]


def orgs_named(game: Game, typed: str, *, retired: bool = False) -> list[OrgId]:
    world = game.campaign.world
    names = {org: world.name_of(org) for org in (*world.orgs, *(world.retired if retired else ()))}
    if found := matches(typed, names):
        return found
    if not names:
        raise Refusal(f"{game.campaign.name} has no orgs yet. A GM adds them with /gm edit.")
    raise Refusal(
        f"{game.campaign.name} has no org called {quoted(shorten(clean(typed), 60))}. "
        f"Choose {shorten(listed(names.values(), 'or'), 600)}."
    )


def from_seat(game: Game, seat: Seat, verb: str, *args: object) -> Meaning:
    return seat_name(game, seat), Address("", game.id, seat).to(verb, *args)


@in_time
async def org_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Org names are public within a campaign."""
    every = (
        org.label for game in await nearby(interaction) for org in game.campaign.world.choices()
    )
    return suggestions(typed, every)


def suggestions(typed: str, names: Iterable[str]) -> list[app_commands.Choice[str]]:
    found = matches(typed, {name: name for name in names})
    return [app_commands.Choice(name=name, value=name) for name in found[:MAX_OPTIONS]]


async def follow(interaction: Interaction, reading: Reading) -> Reply:
    options: list[Option] = []
    refusals = []
    found = await nearby(interaction)
    for game in found:
        # A hint tells apart two campaigns of one name.
        which = f" · {game.campaign.name}" if len(found) > 1 else ""
        which += " (ended)" if which and game.ended else ""
        hint = place_of(interaction, game) if which else game.campaign.name
        try:
            for name, to in reading(game):
                check_open(game, to.verb)
                options.append(Option(name + which, to, hint))
        except Refusal as refusal:
            refusals.append(refusal)
    if not options:
        none = "There is no campaign of yours here. Ask a GM for a seat, or use /campaign start."
        raise min(refusals, key=lambda each: isinstance(each, NotGM), default=Refusal(none))
    return await go_or_ask(interaction, options)


async def go_or_ask(interaction: Interaction, options: Sequence[Option]) -> Reply:
    if len(options) == 1:
        return await go(interaction, Address.parse(str(options[0].value)))
    return _which(options)


def place_of(interaction: Interaction, game: Game) -> str:
    guild = interaction.client.get_guild(game.guild_id)
    channel = guild and guild.get_channel_or_thread(game.channel_id or 0)
    return f"#{channel.name} in {channel.guild.name}" if channel else ""


def _which(options: Sequence[Option]) -> Reply:
    parts = chunked(options, MAX_OPTIONS)
    menus = [each for part in parts[:MAX_MENUS] for each in menu("Choose…", part)]
    rest = [small("For others, use the command in the campaign's channel.")]
    return screen(
        Colour.PANEL, Line("Which do you mean?"), *menus, *(rest if parts[MAX_MENUS:] else [])
    )
