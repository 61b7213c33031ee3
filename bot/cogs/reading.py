"""Requests that only look: panels, sheets, standings, questions that wait, and help."""

from collections.abc import Iterator

from discord import Interaction, app_commands

from bot.base.threads import in_queue
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.cog import Cog, Suggestions, handler, matching, reads
from bot.routing.commands import Candidate, follow, from_seat, go_or_ask, nearby, orgs_named
from bot.routing.context import Context
from bot.screens import sheet, standings, status
from bot.screens.help import help_page, terms, topics
from bot.screens.prompts import prompts
from bot.screens.rivals import gm_panel
from bot.store import journal, messages
from bot.widgets.components import Reply
from engine.api.facts import GM, PUBLIC, Seat
from engine.base.model import Refusal
from engine.base.names import digest, matches
from engine.base.text import listed
from engine.play.dossier import dossier
from engine.play.standings import Turn, ranked

DOSSIER_TURNS = 12
TREND_TURNS = 3
"""How many finished turns a dossier, and the standings, look back over."""


class Reading(Cog):
    @app_commands.command(name="sheet")
    @app_commands.describe(org="A rival, or leave it out for your own.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def sheet_command(self, interaction: Interaction, org: str | None = None) -> None:
        """See your sheet, or what you know of a rival."""

        def candidates(game: Game) -> Iterator[Candidate]:
            held, own = game.seats_of(interaction.user.id), game.orgs_of(interaction.user.id)
            for target in orgs_named(game, org or "") if org or not own else own:
                for seat in [target] if target in own else [GM] if GM in held else held:
                    viewer, to, _ = from_seat(game, seat, requests.Sheet(org=target))
                    seen_by = f", as {viewer} knows it" if len(own) > 1 and seat != target else ""
                    yield Candidate(game.campaign.world.name_of(target) + seen_by, to)

        await self.run(interaction, candidates)

    @app_commands.command(name="standings")
    async def standings_command(self, interaction: Interaction) -> None:
        """See every org in one list, as your seat knows them."""

        def candidates(game: Game) -> list[Candidate]:
            held = game.seats_of(interaction.user.id)
            return [from_seat(game, seat, requests.Standings()) for seat in held]

        await self.run(interaction, candidates)

    async def _topic_names(self, interaction: Interaction, typed: str) -> Suggestions:
        found: list[Game | None] = [*await self.games_to_suggest_from(interaction)]
        user = interaction.user.id
        names = [name for game in found or [None] for name in topics(game, _reader(game, user))]
        return matching(typed, [*names, *(term for game in found for term in terms(game))])

    @app_commands.command(name="help")
    @app_commands.describe(topic="What to read about, or a word to look up.")
    @app_commands.autocomplete(topic=_topic_names)
    async def help_command(self, interaction: Interaction, topic: str = "") -> None:
        """How to play, and this campaign's actions and house rules."""

        def candidates(game: Game | None) -> list[Candidate]:
            here = Address(game.id, _reader(game, interaction.user.id)) if game else Address()
            names = list(topics(game, here.seat))
            found = matches(topic or names[0], {name: name for name in (*names, *terms(game))})
            if not found:
                raise Refusal(f"There is no help on that. Choose {listed(names, 'or')}.")
            return [Candidate(name, here.to(requests.Help(topic=digest(name)))) for name in found]

        async def anywhere() -> Reply:
            if await nearby(self.router, interaction):
                return await follow(self.router, interaction, candidates)
            return await go_or_ask(self.router, interaction, candidates(None))

        await self.router.respond(interaction, anywhere())

    @handler
    async def home(self, context: Context, request: requests.Home) -> Reply | requests.Request:
        game = await context.game()
        if context.seat == GM:
            queue = await self.database.query(messages.waiting, game.id)
            return await game.compute(status.status, game, context.user, queue, request.page)
        if (org := game.campaign.world.heir_of(context.seat)) is None:
            return requests.History()
        return await game.compute(
            gm_panel, game, org, context.user, slot=request.slot, page=request.page
        )

    @handler
    async def sheet(self, context: Context, request: requests.Sheet) -> Reply | requests.Request:
        game, seat, org = await context.game(), context.seat, request.org
        world = game.campaign.world
        if org not in world.orgs:
            raise Refusal("That org has left the game. /history has what it did.")
        if seat in world.retired:
            return requests.Home()
        if seat in (GM, org):
            return await game.compute(sheet.own_sheet, game, seat, org, request.page)
        since, turns = await self._recent(game, seat, DOSSIER_TURNS)

        def rival_sheet() -> Reply:
            known = dossier(game.campaign, seat, org, turns)
            return sheet.rival_sheet(game, seat, known, since, request.page)

        return await in_queue(rival_sheet)

    @handler
    async def standings(
        self, context: Context, request: requests.Standings
    ) -> Reply | requests.Request:
        game, seat = await context.game(), context.seat
        if seat in game.campaign.world.retired:
            return requests.Home()
        since, turns = await self._recent(game, seat, TREND_TURNS)

        def listing() -> Reply:
            every = ranked(game.campaign, seat, list(turns))
            return standings.standings(game, seat, every, since, request.page)

        return await in_queue(listing)

    async def _recent(self, game: Game, seat: Seat, count: int) -> tuple[int, Iterator[Turn]]:
        """The number of the first, and the turns. Each is read only as it is reached."""
        now = game.campaign.world.turn
        since = max(now - count, 1)
        rows = await self.database.query(journal.told, game, seat, since, now)
        chapters = journal.as_chapters(game.campaign, rows, seat)
        return since, ((chapter.turn, chapter.facts) for chapter in chapters)

    @reads
    def prompts(self, game: Game, context: Context, request: requests.Prompts) -> Reply:
        return prompts(game, context.seat, request.page)

    @handler
    async def help(self, context: Context, request: requests.Help) -> Reply:
        if not context.address.game:
            return help_page(None, context.address, request.topic, request.page)
        game = await context.game()
        return await game.compute(help_page, game, context.address, request.topic, request.page)


def _reader(game: Game | None, user: int) -> Seat:
    """A GM who also plays an org gets the GM's help, which has both."""
    return game.seats_of(user)[-1] if game else PUBLIC
