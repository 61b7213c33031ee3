"""Running the turn: the GM screen, previewing, resolving, rulings and undo."""

from collections.abc import Iterator

from discord import Interaction, app_commands

from bot.base.threads import in_queue
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, changes, handler, reads
from bot.routing.commands import Candidate, about, from_seat, orgs_named
from bot.routing.context import Context
from bot.screens import status, undo_review
from bot.screens.preview import preview
from bot.screens.ready import ready
from bot.services import holding, turns, undo
from bot.store import journal, messages
from bot.widgets.components import Reply
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.base.names import digest
from engine.base.text import bold
from engine.forms.form import action_of
from engine.play.news import SendNews
from engine.play.rulings import Edit
from engine.play.turns import resolve


class Turns(Cog):
    @app_commands.command(name="status", extras=UNDER_GM)
    @app_commands.rename(org="as")
    @app_commands.describe(org="See what this org's players see.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def status_command(self, interaction: Interaction, org: str | None = None) -> None:
        """Every sheet and order, who is missing, and what to do next."""

        def candidates(game: Game) -> Iterator[Candidate]:
            for seat in orgs_named(game, org) if org else [GM]:
                yield from_seat(game, seat, requests.Home())

        await self.run_as_gm(interaction, candidates)

    @app_commands.command(name="resolve", extras=UNDER_GM)
    async def resolve_command(self, interaction: Interaction) -> None:
        """See who is missing, then play the turn."""
        await self.run_as_gm(interaction, requests.AskResolve())

    @app_commands.command(name="preview", extras=UNDER_GM)
    async def preview_command(self, interaction: Interaction) -> None:
        """See privately exactly what resolving now would do."""
        await self.run_as_gm(interaction, requests.Preview())

    @app_commands.command(name="undo", extras=UNDER_GM)
    async def undo_command(self, interaction: Interaction) -> None:
        """Take back a resolve or an act, after a look at what goes with it."""
        await self.run_as_gm(interaction, requests.AskUndo())

    @app_commands.command(extras=UNDER_GM)
    @app_commands.describe(org="Go straight to this org's sheet.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def edit(self, interaction: Interaction, org: str | None = None) -> None:
        """Add, change or retire an org, or make a ruling."""

        def candidates(game: Game) -> list[Candidate]:
            form = requests.Open(form=digest(action_of(Edit)))
            return about(game, orgs_named(game, org or ""), lambda o: form.but(picks=digest(o)))

        await self.run_as_gm(interaction, candidates if org else requests.Rulings())

    @app_commands.command(extras=UNDER_GM)
    async def news(self, interaction: Interaction) -> None:
        """Send news or a rumour, now or at the top of the next report."""
        await self.run_as_gm(interaction, requests.Open(form=digest(action_of(SendNews))))

    @reads
    def ask_resolve(self, game: Game, context: Context, request: requests.AskResolve) -> Reply:
        turns.check_has_orgs(game)
        return ready(game, request.page)

    @handler
    async def resolve(self, context: Context, request: requests.Resolve) -> Reply:
        try:
            resolved = await self.coordinator.resolve(context, request.revision)
        except holding.StillHeld:
            async with context.change() as (game, db):
                if game.revision == request.revision:
                    await holding.release(game, db)
            resolved = await self.coordinator.resolve(context, request.revision)
        game, played, queue = resolved
        return await game.compute(status.resolved, game, played, queue)

    @handler
    async def send_reports(self, context: Context, request: requests.SendReports) -> Reply:
        async with context.change() as (game, db):
            held = game.seating.held
            if not held or held.revision != request.revision:
                raise Refusal("Those reports are no longer held, so nothing more was sent.")
            await holding.release(game, db)
        news = f"Sending the reports of {bold(held.name)}."
        return await game.compute(status.after, game, context.user, news)

    @reads
    def preview(self, game: Game, context: Context, request: requests.Preview) -> Reply:
        seat = request.seat or GM
        if seat not in (GM, PUBLIC, *game.campaign.world.orgs):
            raise Refusal("That org has left the game. Use /gm preview again.")
        return preview(game, resolve(game.campaign, game.dice), seat, request.page)

    @reads
    def rulings(self, game: Game, context: Context, request: requests.Rulings) -> Reply:
        return status.rulings(game, context.user)

    @handler
    async def redeliver(self, context: Context, request: requests.Redeliver) -> Reply:
        async with context.change() as (game, db):
            await messages.clear_problems(db, game.id)
        self.coordinator.send(game.id)
        news = "Trying again. /gm status will list whatever still fails."
        return await game.compute(status.status, game, context.user, [], news=news)

    @handler
    async def ask_undo(self, context: Context, request: requests.AskUndo) -> Reply:
        game = await context.game()
        async with self.database.read() as db:
            undoable = await journal.undoable(db, game.id)
            queue = await messages.waiting(db, game.id)
        if (await context.game()).revision != game.revision:
            raise Refusal("The game moved on just now. Look again with /gm undo.")
        if not undoable and game.campaign.locked:
            return undo_review.ask_reroll(game)
        if not undoable:
            raise Refusal("There is nothing to undo: the campaign is as it started.")
        entries = undo.since(undoable, request.since or undoable[-1].revision)

        def review() -> Reply:
            restored = undo.restored(game, entries, reroll=False)
            repeats = undo.repeats(game, entries)
            return undo_review.ask(
                game, undoable, entries, restored, queue, request.page, repeats=repeats
            )

        return await in_queue(review)

    @handler
    async def undo(self, context: Context, request: requests.Undo) -> Reply:
        game, entries = await self.coordinator.undo(context, request)
        return await game.compute(undo_review.done, game, entries)

    @reads
    def ask_reroll(self, game: Game, context: Context, request: requests.AskReroll) -> Reply:
        if not game.campaign.locked:
            raise Refusal("The orders are not locked. To reroll a result, use /gm undo.")
        return undo_review.ask_reroll(game)

    @changes
    def reroll(self, game: Game, context: Context, request: requests.Reroll) -> requests.Home:
        undo.check_revision(game, request.revision)
        undo.unlock(game)
        return requests.Home()
