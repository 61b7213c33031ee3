"""Requests that only look: panels, sheets, the history and help."""

from bot.routing.context import Reply, Seats, Visit, route
from bot.screens import history, sheet, status
from bot.screens.help import help_page
from bot.screens.panel import panel
from bot.store import journal, messages
from bot.store.journal import Chapter
from engine.api.facts import GM
from engine.base.model import Refusal

RECENT_TURNS = 6


@route("home", Seats.ACTORS)
async def home(visit: Visit) -> Reply:
    game, address = await visit.game(), visit.address
    if visit.seat == GM:
        async with visit.coordinator.database.read() as db:
            return status.status(
                game, visit.user, await messages.waiting(db, game.id), address.number(1)
            )
    org = game.campaign.world.heir_of(visit.seat)
    if org is None:
        return await visit.go(address.to("history"))
    return panel(game, org, visit.user, slot=address.arg(0), page=address.number(1))


@route("sheet", Seats.ANY)
async def show_sheet(visit: Visit) -> Reply:
    game, org, page = await visit.game(), visit.address.arg(0), visit.address.number(1)
    turn = game.campaign.world.turn
    if org not in game.campaign.world.orgs:
        raise Refusal("That org has left the game. /history has what it did.")
    if visit.seat in game.campaign.world.retired:
        return await visit.go(visit.address.to("home"))
    if visit.seat in (GM, org):
        return sheet.own_sheet(game, visit.seat, org, page)
    async with visit.coordinator.database.read() as db:
        seen = await journal.chapters(db, game.id, visit.seat, turn - RECENT_TURNS, turn)
    return sheet.rival_sheet(game, visit.seat, org, seen, page)


@route("history", Seats.ANY)
async def show_history(visit: Visit) -> Reply:
    game, address = await visit.game(), visit.address
    world, turn, about = game.campaign.world, address.number(0), address.arg(1)
    if turn > world.turn:
        raise Refusal(
            f"The campaign has reached {game.campaign.now}. Choose a turn up to {world.turn}."
        )
    if about and about not in (*world.orgs, *world.retired):
        raise Refusal("That org is not in this campaign. Use /history again.")
    async with visit.coordinator.database.read() as db:
        seen = await journal.chapters(
            db, game.id, visit.seat, turn or world.turn - 1, turn or world.turn
        )
    turn = turn or world.turn
    title = game.campaign.phase.turn if turn == world.turn else f"Turn {turn}"
    chapter = seen[-1] if seen else Chapter(turn, title, [])
    return history.history(game, visit.seat, chapter, about, address.number(2))


@route("prompts", Seats.ACTORS)
async def show_prompts(visit: Visit) -> Reply:
    return history.prompts(await visit.game(), visit.seat, visit.address.number(0))


@route("help", Seats.ANY)
async def show_help(visit: Visit) -> Reply:
    address = visit.address
    game = await visit.game() if address.game else None
    return help_page(game, address, address.arg(0), address.number(1))
