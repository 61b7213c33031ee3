"""Holding a deadline's reports until its free-form orders have been ruled on.

Only the place in the journal is kept. The reports are written when they are released, so they
have every ruling that still stands, and go to whoever is seated by then.
"""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.model.game import Game
from bot.model.schedule import RELEASE
from bot.model.seating import Held
from bot.screens import held as screens
from bot.screens import notification
from bot.services import deadlines, notifying, reporting
from bot.store import journal
from bot.widgets.screen import Colour, Line, screen, small
from engine.api.facts import PUBLIC, Fact
from engine.base.model import Refusal
from engine.base.text import bold
from engine.play.campaign import Campaign, Change


class StillHeld(Refusal):
    def __init__(self) -> None:
        super().__init__("The last reports are still held. Send them from /gm status first.")


def begin(game: Game, facts: Sequence[Fact], played: Campaign, longest: int) -> None:
    """Holds the reports of the resolve just recorded, if it left the GM any order to rule on."""
    held = Held(
        revision=game.revision,
        name=played.now,
        turn=played.world.turn,
        prompts=tuple(fact.prompt.id for fact in facts if fact.prompt and fact.prompt.free_form),
        until=clock.now() + longest,
    )
    if held.unanswered(game.campaign):
        game.seating = game.seating.with_held(held)
        coming = screen(Colour.PUBLIC, small(game.campaign.name), Line(screens.for_players(game)))
        line = notification.about(game, "The report is coming", held.name)
        notifying.write(game, PUBLIC, None, [coming], line)


def joining(change: Change) -> Change:
    """An act made meanwhile. What it keeps for the next reports belongs in those that are held."""
    campaign = change.campaign
    return Change(campaign.but(for_next_report=()), [*change.facts, *campaign.for_next_report])


def watch(game: Game) -> None:
    """Has the reports released at once if no ruling is left to wait for."""
    if (held := game.seating.held) and not held.unanswered(game.campaign):
        game.seating = game.seating.with_alarm(RELEASE, clock.now())


async def release(game: Game, db: AsyncConnection) -> None:
    """Give this a transaction with no journal entry, whose undoing would cancel the reports."""
    if held := game.seating.held:
        facts = await journal.facts_since(db, game, held.revision)
        game.seating = game.seating.with_held(None)
        deadlines.leave_notice(game)
        await game.compute(reporting.to_players, game, facts, held.name, held.turn)


async def stop_waiting(game: Game, db: AsyncConnection, _: int) -> None:
    if (held := game.seating.held) and held.unanswered(game.campaign):
        news = f"📨 The reports of {bold(held.name)} could wait no longer, and have gone out."
        notifying.tell_gms(game, news, "You can still rule on its orders, from /gm status.")
    await release(game, db)
