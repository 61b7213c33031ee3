"""/gm preview: a resolve that is shown and not saved."""

from bot.cogs.gm import gm
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.rate_limit import off_loop
from bot.screens.preview import preview
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import turns


@gm.command(name="preview")
async def preview_command(interaction: Interaction) -> None:
    """See privately exactly what resolving now would do."""
    await gm_command(interaction, lambda game: gm_meaning(game, "preview"))


@route("preview", Seats.GM)
async def show_preview(visit: Visit) -> Reply:
    game, seat = await visit.game(), visit.address.arg(0) or GM
    if seat not in (GM, PUBLIC, *game.campaign.world.orgs):
        raise Refusal("That org has left the game. Use /gm preview again.")
    change = await off_loop(turns.resolve, game.campaign, game.dice)
    return preview(game, change, seat, visit.address.number(1))
