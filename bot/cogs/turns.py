"""The GM's requests that run the campaign: resolving, rulings and redelivery."""

from bot.model.game import Game
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens import next_step, panel, status
from bot.screens.frame import header, way_home
from bot.screens.ready import ready
from bot.services import deadlines, turns
from bot.store import messages
from bot.widgets.screen import Colour, Line, buttons, menu, screen
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.base.text import bold


@route("ready", Seats.GM)
async def last_look(visit: Visit) -> Reply:
    game = await visit.game()
    _check_has_orgs(game)
    return ready(game, visit.address.number(0))


@route("resolve", Seats.GM)
async def resolve(visit: Visit) -> Reply:
    async with visit.change() as (game, db):
        _check_has_orgs(game)
        played = game.campaign.now
        if visit.address.number(0) != game.revision:
            # No live button here: it would lie under the finger of someone tapping twice.
            raise Refusal(
                f"That press resolved nothing: the game had moved on. It is now {played}. "
                "Look again with /gm resolve."
            )
        turns.resolve(game)
        queue = await messages.waiting(db, game.id)
    news = f"✅ {bold(played)} is resolved."
    if any(each.place == PUBLIC and each.problem for each in queue):
        news += f" 📭 A message for {status.where(game, None)} is undelivered. /gm status says why."
    else:
        news += f" Sending the results to {status.where(game, None)}."
    lines = filter(None, [news, deadlines.deadline_line(game)])
    return screen(Colour.DONE, *map(Line, lines), *next_step.onward(game))


@route("rulings", Seats.GM)
async def rulings(visit: Visit) -> Reply:
    game = await visit.game()
    options = panel.act_options(game, visit.address, visit.user)
    return screen(
        Colour.PANEL,
        *header(game, "Rulings and edits"),
        Line("Each takes effect at once, and goes in the history."),
        *menu("Make a ruling or an edit…", options),
        *buttons(*way_home(game, GM)),
    )


@route("retry", Seats.GM)
async def retry(visit: Visit) -> Reply:
    async with visit.change() as (game, db):
        await messages.clear_problems(db, game.id)
    visit.coordinator.send(game.id)
    news = "Trying again. /gm status will list whatever still fails."
    return status.status(game, visit.user, [], news=news)


def _check_has_orgs(game: Game) -> None:
    if not game.campaign.world.orgs:
        raise Refusal("There are no orgs yet. Add one first.")
