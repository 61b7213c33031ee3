"""/gm undo: a last look, then the undo itself."""

from collections.abc import Sequence

from bot.access import homes
from bot.cogs.gm import gm
from bot.model.game import Entry
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.rate_limit import off_loop
from bot.screens import undo_review as screens
from bot.services import notifying, undo
from bot.store import journal, messages
from bot.widgets.markdown import mention
from engine.base.model import Refusal

MOVED_ON = "That press changed nothing: the game had moved on. Look again with /gm undo."


@gm.command(name="undo")
async def undo_command(interaction: Interaction) -> None:
    """Take back a resolve or an act, after a look at what goes with it."""
    await gm_command(interaction, lambda game: gm_meaning(game, "undo"))


@route("undo", Seats.GM)
async def ask(visit: Visit) -> Reply:
    game = await visit.game()
    async with visit.coordinator.database.read() as db:
        undoable = await journal.undoable(db, game.id)
        queue = await messages.waiting(db, game.id)
    if (await visit.game()).revision != game.revision:
        raise Refusal("The game moved on just now. Look again with /gm undo.")
    if not undoable and game.campaign.locked:
        return screens.ask_reroll(game)
    if not undoable:
        raise Refusal("There is nothing to undo: the campaign is as it started.")
    entries = _since(undoable, visit.address.number(0) or undoable[-1].revision)
    restored = await off_loop(lambda: undo.restored(game, entries, reroll=False))
    repeats = await off_loop(undo.repeats, game, entries)
    page = visit.address.number(1)
    return screens.ask(game, undoable, entries, restored, queue, page, repeats=repeats)


@route("undone", Seats.GM)
async def take_back(visit: Visit) -> Reply:
    address = visit.address
    async with visit.change() as (game, db):
        if address.number(0) != game.revision:
            raise Refusal(MOVED_ON)
        entries = _since(await journal.undoable(db, game.id), address.number(1))
        await journal.remove(db, game.id, entries)
        people = game.seating.people
        undo.take_back(game, entries, visit.user, reroll=bool(address.arg(2)))
        # Discord cannot be asked under the lock, so assume that they can read every home.
        for user in people - game.seating.people:
            if closed := homes.shut_out(game, user, game.seating.homes):
                notifying.tell_gms(game, f"{mention(user)} lost their seat in the undo.", *closed)
    # A cancelled message may have been holding up others.
    visit.coordinator.send(game.id)
    return screens.done(game, entries)


@route("reroll", Seats.GM)
async def ask_reroll(visit: Visit) -> Reply:
    game = await visit.game()
    if not game.campaign.locked:
        raise Refusal("The orders are not locked. To reroll a result, use /gm undo.")
    return screens.ask_reroll(game)


@route("rerolled", Seats.GM)
async def reroll(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        if visit.address.number(0) != game.revision:
            raise Refusal(MOVED_ON)
        undo.unlock(game)
    return await visit.go(visit.address.to("home"))


def _since(undoable: Sequence[Entry], revision: int) -> list[Entry]:
    if all(entry.revision != revision for entry in undoable):
        raise Refusal(MOVED_ON)
    return [entry for entry in undoable if entry.revision >= revision]
