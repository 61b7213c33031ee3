"""The commands that everyone has."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.cogs.privacy import privacy
from bot.model.address import Address
from bot.model.game import Game
from bot.routing import commands
from bot.routing.commands import Meaning
from bot.routing.context import Ended, Interaction, Reply
from bot.routing.respond import in_time, respond
from bot.screens.help import terms, topics
from bot.widgets.screen import Option
from engine.api.facts import GM, PUBLIC, Seat
from engine.base.model import Refusal
from engine.base.names import digest, matches
from engine.base.text import listed


@app_commands.command()
@app_commands.describe(org="Which org, if you have several.")
@app_commands.autocomplete(org=commands.org_names)
async def declare(interaction: Interaction, org: str | None = None) -> None:
    """Give your org's orders, in private."""
    user = interaction.user.id

    def reading(game: Game) -> list[Meaning]:
        if game.ended:
            raise Ended(game)
        own = game.orgs_of(user)
        allowed = list(game.campaign.world.orgs) if game.is_gm(user) else own
        if not allowed:
            if game.is_gm(user):
                return commands.gm_meaning(game, "home")
            raise Refusal(f"You have no seat in {game.campaign.name}. Ask its GM for one.")
        meant = (
            [each for each in commands.orgs_named(game, org) if each in allowed]
            if org
            else own or allowed
        )
        if not meant:
            yours = listed(map(game.campaign.world.name_of, own))
            raise Refusal(f"That is not your org. You give orders for {yours}.")
        return [commands.from_seat(game, each, "home") for each in meant]

    await commands.command(interaction, reading)


@app_commands.command()
@app_commands.describe(org="A rival, or leave it out for your own.")
@app_commands.autocomplete(org=commands.org_names)
async def sheet(interaction: Interaction, org: str | None = None) -> None:
    """See your sheet, or what you know of a rival."""

    def reading(game: Game) -> Iterator[Meaning]:
        held, world = commands.seats_of(game, interaction.user.id), game.campaign.world
        own = game.orgs_of(interaction.user.id)
        for target in commands.orgs_named(game, org or "") if org or not own else own:
            for seat in [target] if target in own else [GM] if GM in held else held:
                viewer, to = commands.from_seat(game, seat, "sheet", target)
                seen_by = f", as {viewer} knows it" if len(own) > 1 and seat != target else ""
                yield world.name_of(target) + seen_by, to

    await commands.command(interaction, reading)


@app_commands.command()
@app_commands.describe(turn="Its number. The latest if left out.", org="Only what this org did.")
@app_commands.autocomplete(org=commands.org_names)
async def history(
    interaction: Interaction,
    turn: app_commands.Range[int, 1, 1_000_000] | None = None,
    org: str | None = None,
) -> None:
    """Read what has happened, as your seat knows it."""

    def reading(game: Game) -> Iterator[Meaning]:
        held = commands.seats_of(game, interaction.user.id)
        if fallen := commands.fallen_of(game, interaction.user.id):
            held = [seat for seat in (*held, *fallen) if seat != PUBLIC]
        for about in commands.orgs_named(game, org, retired=True) if org else [""]:
            # Its own players keep what an org knew, after it has merged too.
            for seat in [about] if interaction.user.id in game.holders(about) else held:
                viewer, to = commands.from_seat(
                    game, seat, "history", turn or "", "" if about == seat else about
                )
                name = f"{game.campaign.world.name_of(about)}, as known to " if about else ""
                yield name + viewer, to

    await commands.command(interaction, reading)


@in_time
async def _topic_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found: list[Game | None] = [*await commands.nearby(interaction)]
    user = interaction.user.id
    names = [name for game in found or [None] for name in topics(game, _reader(game, user))]
    return commands.suggestions(typed, [*names, *(term for game in found for term in terms(game))])


def _reader(game: Game | None, user: int) -> Seat:
    """A GM who also plays an org gets the GM's help, which has both."""
    return commands.seats_of(game, user)[-1] if game else PUBLIC


@app_commands.command(name="help")
@app_commands.describe(topic="What to read about, or a word to look up.")
@app_commands.autocomplete(topic=_topic_names)
async def help_(interaction: Interaction, topic: str = "") -> None:
    """How to play, and this campaign's actions and house rules."""

    def meanings(game: Game | None, here: Address) -> list[Meaning]:
        names = list(topics(game, here.seat))
        found = matches(topic or names[0], {name: name for name in (*names, *terms(game))})
        if not found:
            raise Refusal(f"There is no help on that. Choose {listed(names, 'or')}.")
        return [(name, here.to("help", digest(name))) for name in found]

    def reading(game: Game) -> list[Meaning]:
        return meanings(game, Address("", game.id, _reader(game, interaction.user.id)))

    async def anywhere() -> Reply:
        if await commands.nearby(interaction):
            return await commands.follow(interaction, reading)
        options = [Option(*meaning) for meaning in meanings(None, Address(""))]
        return await commands.go_or_ask(interaction, options)

    await respond(interaction, anywhere())


COMMANDS: list[app_commands.Command[Any, ..., None]] = [declare, sheet, history, help_, privacy]
