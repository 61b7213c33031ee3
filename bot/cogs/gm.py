"""The GM's commands."""

from collections.abc import Iterator

import discord
from discord import app_commands

from bot.forms.refs import FormRef
from bot.model.address import Address
from bot.model.game import Game
from bot.routing import commands
from bot.routing.checks import check_person
from bot.routing.commands import Meaning, gm_command, gm_meaning
from bot.routing.context import Interaction
from bot.widgets.markdown import mention
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.names import digest
from engine.forms.form import action_of
from engine.play.rulings import Edit

gm = app_commands.Group(name="gm", description="Run a campaign.")


@gm.command()
@app_commands.describe(
    org="The org that they will play.", player="Who plays it.", replacing="Who leaves it to them."
)
@app_commands.autocomplete(org=commands.org_names)
async def assign(
    interaction: Interaction, org: str, player: discord.User, replacing: discord.User | None = None
) -> None:
    """Seat a player in an org, and DM them their panel."""

    def reading(game: Game) -> Iterator[Meaning]:
        check_person(player)
        for each in commands.orgs_named(game, org):
            yield from gm_meaning(
                game,
                "seat",
                each,
                player.id,
                replacing.id if replacing else 0,
                name=game.campaign.world.name_of(each),
            )

    await gm_command(interaction, reading)


@gm.command()
@app_commands.describe(player="Who leaves.", org="Which org, if they play several.")
@app_commands.autocomplete(org=commands.org_names)
async def unassign(interaction: Interaction, player: discord.User, org: str | None = None) -> None:
    """Take a player out of an org. With nobody left, it plays itself."""

    def reading(game: Game) -> Iterator[Meaning]:
        world = game.campaign.world
        held = [*game.orgs_of(player.id), *commands.fallen_of(game, player.id)]
        named = commands.orgs_named(game, org, retired=True) if org else held
        meant = [each for each in held if each in named]
        if not meant:
            raise Refusal(
                f"{mention(player.id)} does not have that seat. /gm status shows who plays what."
            )
        for each in meant:
            yield from gm_meaning(game, "unseat", each, player.id, name=world.name_of(each))

    await gm_command(interaction, reading)


@gm.command()
@app_commands.describe(person="They will see every secret.", remove="Take the role away instead.")
async def cogm(interaction: Interaction, person: discord.User, remove: bool = False) -> None:
    """Make someone a GM beside you."""

    def reading(game: Game) -> list[Meaning]:
        check_person(person)
        return gm_meaning(game, "cogm", person.id, int(remove))

    await gm_command(interaction, reading)


@gm.command()
@app_commands.describe(org="Go straight to this org's sheet.")
@app_commands.autocomplete(org=commands.org_names)
async def edit(interaction: Interaction, org: str | None = None) -> None:
    """Add, change or retire an org, or make a ruling."""

    def reading(game: Game) -> Iterator[Meaning]:
        if not org:
            yield from gm_meaning(game, "rulings")
            return
        for each in commands.orgs_named(game, org):
            ref = FormRef(form=digest(action_of(Edit)), picks=digest(each))
            yield game.campaign.world.name_of(each), ref.address(Address("", game.id, GM), "open")

    await gm_command(interaction, reading)


@gm.command()
@app_commands.rename(org="as")
@app_commands.describe(org="See what this org's players see.")
@app_commands.autocomplete(org=commands.org_names)
async def status(interaction: Interaction, org: str | None = None) -> None:
    """Every sheet and order, who is missing, and what to do next."""

    def reading(game: Game) -> list[Meaning]:
        if not org:
            return gm_meaning(game, "home")
        return [commands.from_seat(game, each, "home") for each in commands.orgs_named(game, org)]

    await gm_command(interaction, reading)


@gm.command()
async def resolve(interaction: Interaction) -> None:
    """See who is missing, then play the turn."""
    await gm_command(interaction, lambda game: gm_meaning(game, "ready"))


@gm.command()
async def settings(interaction: Interaction) -> None:
    """Change the campaign's name, pace or house rules."""
    await gm_command(interaction, lambda game: gm_meaning(game, "settings"))
