"""The GM's requests that run the campaign: resolving, rulings and redelivery."""

from bot import play, schedule
from bot.cogs.visit import Reply, Seats, Visit, route
from bot.game import Game
from bot.store import letters
from bot.ui import guide, panel, status
from bot.ui.frame import header, way_home
from bot.ui.ready import ready
from bot.ui.screen import Colour, Line, buttons, menu, screen
from engine.facts import GM, PUBLIC
from engine.model import Refusal
from engine.text import bold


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
        play.resolve(game)
        queue = await letters.waiting(db, game.id)
    news = f"✅ {bold(played)} is resolved."
    if any(each.place == PUBLIC and each.problem for each in queue):
        news += f" 📭 A message for {status.where(game, None)} is undelivered. /gm status says why."
    else:
        news += f" Sending the results to {status.where(game, None)}."
    lines = filter(None, [news, schedule.deadline_line(game)])
    return screen(Colour.DONE, *map(Line, lines), *guide.onward(game))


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
        await letters.clear_problems(db, game.id)
    visit.coordinator.send(game.id)
    news = "Trying again. /gm status will list whatever still fails."
    return status.status(game, visit.user, [], news=news)


def _check_has_orgs(game: Game) -> None:
    if not game.campaign.world.orgs:
        raise Refusal("There are no orgs yet. Add one first.")
