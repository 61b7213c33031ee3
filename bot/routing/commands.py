"""Finding which campaign and seat a slash command means, and asking when there are several."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from discord import Interaction

from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import Request
from bot.routing.router import Router
from bot.screens import replies
from bot.screens.report import seat_name
from bot.services.rights import NotGM, check_open
from bot.store import games
from bot.widgets.components import Reply
from bot.widgets.controls import Option
from engine.api.facts import GM, OrgId, Seat
from engine.base.model import Refusal
from engine.base.names import matches
from engine.base.text import listed, quoted, shorten
from engine.forms.answers import excerpt


class Candidate(NamedTuple):
    """One thing that a command may mean."""

    name: str
    to: Address
    hint: str = ""


Candidates = Callable[[Game], Iterable[Candidate]]


def from_seat(game: Game, seat: Seat, request: Request) -> Candidate:
    return Candidate(seat_name(game, seat), Address(game.id, seat, request))


def about(game: Game, orgs: Iterable[OrgId], ask: Callable[[OrgId], Request]) -> list[Candidate]:
    """The GM's request about each of these orgs, named for that org."""
    return [Candidate(game.campaign.world.name_of(o), Address(game.id, GM, ask(o))) for o in orgs]


async def nearby(router: Router, interaction: Interaction) -> list[Game]:
    """This channel's campaign, or else the person's own: in this server, or anywhere from a DM.

    In a channel that has only archives, it is the person's own among them, or else any one.
    """
    async with router.coordinator.database.read() as db:
        here = await games.in_channel(db, interaction.channel_id or 0, or_ended=True)
        if here and not here.ended:
            return [here]
        own = await games.of_person(db, interaction.user.id, interaction.guild_id)
    if here:
        return [game for game in own if game.channel_id == here.channel_id] or [here]
    gone = await asyncio.gather(*(router.members.unseat_if_gone(interaction, g.id) for g in own))
    return [game for game, is_gone in zip(own, gone, strict=True) if not is_gone]


async def follow(router: Router, interaction: Interaction, candidates: Candidates) -> Reply:
    """Does the one thing that a command can mean in the campaigns nearby, or asks which."""
    meant, refusals = [], []
    found = await nearby(router, interaction)
    for game in found:
        # A hint tells apart two campaigns of one name.
        which = f" · {game.campaign.name}" if len(found) > 1 else ""
        which += " (ended)" if which and game.ended else ""
        hint = place_of(interaction, game) if which else game.campaign.name
        try:
            for each in candidates(game):
                check_open(game, each.to.request)
                meant.append(Candidate(each.name + which, each.to, hint))
        except Refusal as refusal:
            refusals.append(refusal)
    if not meant:
        none = "There is no campaign of yours here. Ask a GM for a seat, or use /campaign start."
        raise min(refusals, key=lambda each: isinstance(each, NotGM), default=Refusal(none))
    return await go_or_ask(router, interaction, meant)


async def go_or_ask(router: Router, interaction: Interaction, meant: Sequence[Candidate]) -> Reply:
    if len(meant) == 1:
        return await router.go(interaction, meant[0].to)
    return replies.which([Option(*each) for each in meant])


def orgs_named(game: Game, typed: str, *, retired: bool = False) -> list[OrgId]:
    world = game.campaign.world
    names = {org: world.name_of(org) for org in (*world.orgs, *(world.retired if retired else ()))}
    if found := matches(typed, names):
        return found
    if not names:
        raise Refusal(f"{game.campaign.name} has no orgs yet. A GM adds them with /gm edit.")
    raise Refusal(
        f"{game.campaign.name} has no org called {quoted(excerpt(typed))}. "
        f"Choose {shorten(listed(names.values(), 'or'), 600)}."
    )


def place_of(interaction: Interaction, game: Game) -> str:
    guild = interaction.client.get_guild(game.guild_id)
    channel = guild and guild.get_channel_or_thread(game.channel_id or 0)
    return f"#{channel.name} in {channel.guild.name}" if channel else ""
