"""The GM's requests that change who sits where."""

from collections.abc import Iterable

from discord import ComponentType

from bot.access import homes
from bot.model.game import Game
from bot.routing.checks import check_org
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.screens import status
from bot.screens.frame import header, way_home
from bot.services import notifying, turns
from bot.services.seats import farewell
from bot.widgets import inputs
from bot.widgets.components import Popup, part
from bot.widgets.markdown import channel, mention
from bot.widgets.screen import (
    Button,
    Colour,
    Line,
    Screen,
    Style,
    buttons,
    paragraph,
    screen,
    small,
)
from engine.api.facts import GM, OrgId
from engine.base.model import Refusal
from engine.base.text import bold, listed
from engine.forms.fields import Question

MAX_PLAYERS = 25
"""In one org, and likewise GMs."""


def _which_org(game: Game) -> Question:
    return inputs.asking("org", "Org", choices=game.campaign.world.choices())


@route("seating", Seats.GM)
async def ask_who(visit: Visit) -> Reply:
    game = await visit.game()
    if visit.interaction.guild_id != game.guild_id:
        raise Refusal("Players are chosen in the server. Use /gm status there, and press it again.")
    people = part(ComponentType.user_select, custom_id="players", max_values=10)
    fields = [
        *inputs.inputs([_which_org(game)], {}),
        inputs.labelled("Players", "Several can share an org. Each gets a DM.", people),
    ]
    return Popup("Seat a player", visit.address.to("seat"), fields)


@route("seat", Seats.GM)
async def seat(visit: Visit) -> Reply:
    game, address = await visit.game(), visit.address
    org, users, leaving = address.arg(0), [address.number(1)], address.number(2)
    if visit.typed:
        org = inputs.answers([_which_org(game)], visit.typed)["org"]
        users = [int(user) for user in visit.typed["players"]]
        if visit.names_a_bot:
            raise Refusal("One of those is a bot. Choose people.")
    check_org(game, org)
    await check_in_server(visit.interaction, game, users)
    spies = {} if address.arg(3) else await _can_read_a_rivals_home(visit, game, org, users)
    if not (users := [user for user in users if user not in spies]):
        return _warning(visit, game, org, spies)
    readable = await _homes_open_to(visit, leaving) if leaving else []
    async with visit.change() as (game, _):
        check_org(game, org)
        if leaving in users:
            raise Refusal("Nobody can replace themselves. Leave that option out.")
        if len({*game.holders(org), *users} - {leaving}) > MAX_PLAYERS:
            raise Refusal(f"An org can have at most {MAX_PLAYERS} players. Unassign one first.")
        for user in users:
            turns.seat(game, user, org)
        left = f" {_leave(visit, game, leaving, org, readable)}" if leaving else ""
    name = bold(game.campaign.world.name_of(org))
    news = f"{listed(map(mention, users))} seated in {name}. Sending the panel by DM.{left}"
    if spies:
        return _warning(visit, game, org, spies, f"✅ {news}")
    return status.after(game, visit.user, news)


async def check_in_server(interaction: Interaction, game: Game, users: Iterable[int]) -> None:
    for user in users:
        if await interaction.client.members.has_left(game.guild_id, user):
            raise Refusal(f"{mention(user)} is not in the campaign's server. Invite them first.")


async def _can_read_a_rivals_home(
    visit: Visit, game: Game, org: OrgId, users: Iterable[int]
) -> dict[int, list[int]]:
    """Those who can, each with the channels."""
    found = {
        user: await homes.secrets_open_to(visit.interaction.client, game, user, besides=org)
        for user in users
        if user not in game.holders(org)
    }
    return {user: channels for user, channels in found.items() if channels}


def _warning(
    visit: Visit, game: Game, org: OrgId, spies: dict[int, list[int]], *news: str
) -> Screen:
    lines = [
        f"⚠️ {mention(user)} is not seated yet. They can read a rival's past secrets in "
        f"{listed(map(channel, channels[:3]))}{' and elsewhere' if channels[3:] else ''}."
        for user, channels in spies.items()
    ]
    anyway = [
        Button(
            f"Seat {visit.name_of(user)} anyway" if visit.typed else "Seat them anyway",
            visit.address.to("seat", org, user, visit.address.number(2), "sure"),
            Style.DANGER,
        )
        for user in spies
    ]
    return screen(
        Colour.WARNING,
        *header(game, f"A seat in {game.campaign.world.name_of(org)}"),
        *map(Line, news),
        *paragraph(lines),
        small("Hide that from them first. While they can read a home, its org gets DMs instead."),
        *buttons(*anyway, *way_home(game, GM)),
    )


@route("unseat", Seats.GM)
async def unseat(visit: Visit) -> Reply:
    org, user = visit.address.arg(0), visit.address.number(1)
    readable = await _homes_open_to(visit, user)
    async with visit.change() as (game, _):
        news = _leave(visit, game, user, org, readable)
    return status.after(game, visit.user, news)


async def _homes_open_to(visit: Visit, user: int) -> list[OrgId]:
    """Asked before the game is locked, as Discord may be slow to say."""
    return await homes.open_to(visit.interaction.client, await visit.game(), user)


def _leave(visit: Visit, game: Game, user: int, org: OrgId, readable: list[OrgId]) -> str:
    if user not in game.holders(org):
        raise Refusal(f"{mention(user)} does not have that seat.")
    turns.unseat(game, user, org)
    name = bold(game.campaign.world.name_of(org))
    if user != visit.user:
        farewell(game, user, f"You no longer play {name}: the GM has changed who is seated.")
    news = f"{mention(user)} no longer plays {name}."
    return " ".join([news, *homes.shut_out(game, user, readable)])


@route("cogm", Seats.GM)
async def cogm(visit: Visit) -> Reply:
    user, remove = visit.address.number(0), bool(visit.address.number(1))
    readable = await _homes_open_to(visit, user) if remove else []
    if not remove:
        await check_in_server(visit.interaction, await visit.game(), [user])
    async with visit.change() as (game, _):
        if game.is_gm(user) != remove:
            raise Refusal(f"{mention(user)} is {'not' if remove else 'already'} a GM.")
        gms = (
            tuple(each for each in game.seating.gms if each != user)
            if remove
            else (*game.seating.gms, user)
        )
        if not gms:
            raise Refusal("A campaign needs a GM. Add another before you step down.")
        if len(gms) > MAX_PLAYERS:
            raise Refusal(f"A campaign can have at most {MAX_PLAYERS} GMs.")
        own = game.orgs_of(user)
        drafts = tuple(
            each for each in game.seating.drafts if each.user != user or each.seat in own
        )
        game.seating = game.seating.but(gms=gms, drafts=drafts)
        closed = homes.shut_out(game, user, readable)
        if not remove:
            notifying.appoint(game, user, f"{mention(visit.user)} made you a GM.")
        elif user != visit.user:
            farewell(game, user, "You are no longer a GM: another GM has removed you.")
    news = f"{mention(user)} is {'no longer' if remove else 'now'} a GM."
    return status.after(game, visit.user, " ".join([news, *closed]))
