"""/campaign: starting one, from a sample, a file or nothing, and handing one to a new GM."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.base.threads import in_queue
from bot.export.format import MAX_PACKED, Export
from bot.export.lines import is_export
from bot.export.restoring import unpack
from bot.membership.permissions import check_channel, check_person
from bot.model import requests
from bot.model.game import HANDOVER, Game
from bot.model.seating import Handover, Seating
from bot.routing.cog import UNDER_CAMPAIGN, Cog, changes
from bot.routing.context import Context
from bot.screens import status
from bot.screens.frame import done
from bot.services import handover, notifying, turns
from bot.services.notifying import announce, appoint
from bot.store import games
from bot.store.records import Row
from bot.widgets.components import Reply
from bot.widgets.markdown import date, mention
from engine.base.model import Refusal
from engine.forms.answers import read
from engine.forms.fields import MAX_NAME
from engine.play import scenario
from engine.play.dealings.letters import Letter
from engine.play.scenario import Scenario
from engine.rulesets import RULESETS

_ANOTHER_PART = "Only for an export that came in parts."


class Campaigns(Cog):
    @app_commands.command(extras=UNDER_CAMPAIGN)
    @app_commands.describe(
        name="What the campaign is called.",
        ruleset=f"The rules to play by. {next(iter(RULESETS.values())).title} if left out.",
        sample="Begin with the ruleset's ready-made orgs.",
        file="A scenario file to begin from, or an export to restore.",
        gm="Who runs it, if not you.",
        part2=_ANOTHER_PART,
        part3=_ANOTHER_PART,
        part4=_ANOTHER_PART,
        part5=_ANOTHER_PART,
    )
    @app_commands.choices(
        ruleset=[
            app_commands.Choice(name=each.title, value=each.name) for each in RULESETS.values()
        ]
    )
    async def start(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, MAX_NAME],
        ruleset: str | None = None,
        sample: bool = False,
        file: discord.Attachment | None = None,
        gm: discord.User | None = None,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
    ) -> None:
        """Start a campaign in this channel."""

        async def work() -> Reply:
            assert interaction.guild_id and interaction.channel_id
            check_channel(interaction)
            runner = gm or interaction.user
            check_person(runner)
            data = await _uploaded(
                [each for each in (file, part2, part3, part4, part5) if each], sample
            )
            where = {"guild_id": interaction.guild_id, "channel_id": interaction.channel_id}

            def begin() -> tuple[Game, Sequence[Row], Sequence[Letter]]:
                source = _source(name, ruleset, sample, data)
                if isinstance(source, Export):
                    return _restored(source, **where, gm=runner.id), source.journal, source.letters
                game = turns.new_game(scenario.found(source), **where, gm=runner.id)
                is_asked = bool(game.campaign.ruleset.recommended) and not (data or sample)
                game.seating = game.seating.but(asks_rules=is_asked)
                return game, (), ()

            # Without a file there is little to do, so it need not wait behind others' files.
            game, past, written = await in_queue(begin) if data else begin()
            reply = await game.compute(status.after, game, runner.id, "The campaign has begun.")
            if runner != interaction.user:
                appoint(game, runner.id, f"{mention(interaction.user.id)} made you the GM.")
                reply = done(f"The campaign has begun, with {mention(runner.id)} as its GM.")
            await self.coordinator.start(game, past, written)
            return reply

        await self.router.respond(interaction, work())

    @app_commands.command(name="handover", extras=UNDER_CAMPAIGN)
    @app_commands.describe(gm="Who takes over. They will see every secret.")
    async def handover_command(self, interaction: Interaction, gm: discord.User) -> None:
        """Name a new GM when the old one has gone. Needs Manage Server."""
        await self.router.respond(interaction, self._propose(interaction, gm))

    async def _propose(self, interaction: Interaction, gm: discord.User) -> Reply:
        # A server can open a command to anyone, so Discord's own check is not enough.
        if not interaction.permissions.manage_guild:
            raise Refusal("A handover needs Manage Server. A GM can use /gm cogm instead.")
        check_person(gm)
        check_channel(interaction)
        here = await self.database.query(
            games.in_channel, interaction.channel_id or 0, or_ended=True
        )
        if here is None:
            raise Refusal("There is no campaign here. Use the command in the campaign's channel.")
        await self.members.check_in_server(here, [gm.id])
        for each in here.seating.gms:
            await self.members.unseat_if_left(here, each)
        async with self.coordinator.change(here.id) as (game, _):
            if not game.seating.gms:
                await game.compute(handover.hand_over, game, gm.id)
                return done(f"{mention(gm.id)} is now the GM, as there was none left to object.")
            if game.seating.gms == (gm.id,):
                raise Refusal(f"{mention(gm.id)} is already the GM.")
            if game.seating.handover and game.seating.handover.to == gm.id:
                raise Refusal(f"That is already set for {date(game.seating.alarms[HANDOVER])}.")
            handover.give_notice(game, Handover(to=gm.id, by=interaction.user.id))
        return done(f"{mention(gm.id)} becomes the GM in 72 hours, unless a GM objects.")

    @changes
    def object_(self, game: Game, context: Context, request: requests.ObjectToHandover) -> Reply:
        if game.seating.handover is None:
            raise Refusal("No handover is waiting.")
        game.drop_handover()
        notifying.announce(
            game, "No handover", f"{mention(context.user)} objected, and is still the GM."
        )
        return done("The handover is off.")


async def _uploaded(files: Sequence[discord.Attachment], sample: bool) -> list[bytes]:
    if files and sample:
        raise Refusal("Choose the sample or a file, not both.")
    if any(file.size > MAX_PACKED for file in files):
        raise Refusal("A scenario can be at most 1 MiB, and an export 8 MiB. This file is larger.")
    return [await file.read() for file in files]


def _source(name: str, ruleset: str | None, sample: bool, data: list[bytes]) -> Scenario | Export:
    source = read(Scenario, {"name": name, "ruleset": ruleset or next(iter(RULESETS))})
    if not data:
        chosen = scenario.ruleset_named(source.ruleset)
        if sample:
            return scenario.sample(chosen).but(name=source.name)
        return source.but(rules=chosen.recommended)  # for a GM who skips the question
    if len(data) > 1 or is_export(data[0]):
        export = unpack(*data)
        _check_ruleset(ruleset, export.campaign.system)
        return replace(export, campaign=export.campaign.but(name=source.name))
    given = scenario.parse(data[0])
    _check_ruleset(ruleset, given.ruleset)
    return given.but(name=source.name)


def _check_ruleset(chosen: str | None, in_file: str) -> None:
    if chosen and (written := scenario.ruleset_named(in_file)).name != chosen:
        raise Refusal(f"That file is for {written.title}. Choose that ruleset, or leave it out.")


def _restored(export: Export, *, guild_id: int, channel_id: int, gm: int) -> Game:
    """As it was saved: no rule runs, and the autopilot files nothing."""
    saved = export.campaign.but(locks=())  # nobody has seen the new dice
    awaited = tuple(org for org in saved.world.orgs if org not in saved.piloted)
    seating = Seating(gms=(gm,), awaited=awaited, muted=export.muted)
    game = Game.new(saved, guild_id, channel_id, seating)
    game.revision = export.journal[-1].revision
    announce(
        game,
        saved.name,
        f"A campaign of {saved.ruleset.title} goes on from {saved.now}, run by {mention(gm)}.",
        "/history has the story so far.",
    )
    return game
