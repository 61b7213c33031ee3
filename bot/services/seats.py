"""Seating people and unseating them, and telling those who did not choose to go."""

from collections.abc import Iterable

from bot.base import clock
from bot.model.game import HANDOVER, Game
from bot.model.seating import Player
from bot.services import deadlines, notifying, turns
from bot.widgets.markdown import mention
from bot.widgets.screen import Colour, Line, screen, small
from engine.api.facts import PUBLIC, OrgId
from engine.base.model import Refusal
from engine.base.text import bold, listed, shorten

MAX_PLAYERS = 25
"""The most players in one org, and the most GMs in a campaign."""


def seat(game: Game, user: int, org: OrgId) -> None:
    if user not in game.holders(org):
        game.seating = game.seating.but(
            players=(*game.seating.players, Player(user=user, org=org)),
            awaited=tuple(each for each in game.seating.awaited if each != org),
        )
        turns.pilot_the_unseated(game)
    notifying.welcome(game, org, user)


def unseat(game: Game, user: int, org: OrgId) -> None:
    """The org keeps the orders that they filed."""
    seating, heir_of = game.seating, game.campaign.world.heir_of
    players = [p for p in seating.players if p.user != user or org not in (p.org, heir_of(p.org))]
    seating = seating.without_drafts(lambda draft: (draft.user, draft.seat) == (user, org))
    game.seating = seating.but(players=tuple(players))
    turns.pilot_the_unseated(game)
    deadlines.watch(game)


def leave(game: Game, user: int, readable: Iterable[OrgId], place: str = "the campaign") -> None:
    """They lose every seat, but their orders stand. `readable` comes from `homes.open_to`."""
    orgs, was_gm = game.orgs_of(user), game.is_gm(user)
    if not game.ended:
        for org in orgs:
            unseat(game, user, org)
    seating = game.seating.without_drafts(lambda draft: draft.user == user)
    game.seating = seating.but(
        gms=tuple(each for each in seating.gms if each != user),
        players=tuple(each for each in seating.players if each.user != user),
    )
    closed = shut_out(game, user, readable)
    if was_gm and not game.seating.gms:
        _lose_the_last_gm(game)
    elif (orgs or was_gm or closed) and not game.ended:
        who = "A GM" if was_gm else f"A player of {_names(game, orgs)}" if orgs else "A player"
        news = f"{who} has left {place}, and has no seat now. /gm status shows who is seated."
        notifying.tell_gms(game, news, *closed)


def vacate(game: Game, user: int, org: OrgId, readable: Iterable[OrgId], *, by: int) -> str:
    """A GM unseats a player. Returns what to tell that GM."""
    if user not in game.holders(org):
        raise Refusal(f"{mention(user)} does not have that seat.")
    unseat(game, user, org)
    name = bold(game.campaign.world.name_of(org))
    if user != by:
        farewell(game, user, f"You no longer play {name}: the GM has changed who is seated.")
    return " ".join([f"{mention(user)} no longer plays {name}.", *shut_out(game, user, readable)])


def set_gm(game: Game, user: int, *, remove: bool, by: int) -> None:
    if game.is_gm(user) != remove:
        raise Refusal(f"{mention(user)} is {'not' if remove else 'already'} a GM.")
    others = tuple(each for each in game.seating.gms if each != user)
    gms = others if remove else (*others, user)
    if not gms:
        raise Refusal("A campaign needs a GM. Add another before you step down.")
    if len(gms) > MAX_PLAYERS:
        raise Refusal(f"A campaign can have at most {MAX_PLAYERS} GMs.")
    own = game.orgs_of(user)
    seating = game.seating.without_drafts(lambda d: d.user == user and d.seat not in own)
    game.seating = seating.but(gms=gms)
    if not remove:
        notifying.appoint(game, user, f"{mention(by)} made you a GM.")
    elif user != by:
        farewell(game, user, "You are no longer a GM: another GM has removed you.")


def shut_out(game: Game, user: int, readable: Iterable[OrgId]) -> list[str]:
    """After someone has lost a seat, gives up the homes that they should not read.

    `safe_home` cannot: it watches only the people in the campaign. Returns what to tell the GM.
    """
    lost = [org for org in readable if org in game.seating.homes and not game.may_see(user, org)]
    for org in lost:
        game.seating = game.seating.with_home(org, None)
    names = _names(game, lost)
    news = f"They may still read the home channel of {names}, so DMs are used until /gm home."
    return [news] if lost else []


def farewell(game: Game, user: int, news: str) -> None:
    """A DM that needs no seat, so `news` must hold no secret."""
    message = screen(Colour.PRIVATE, small(game.campaign.name), Line(news))
    notifying.write(game, PUBLIC, user, [message])


def _names(game: Game, orgs: Iterable[OrgId]) -> str:
    return shorten(listed(map(game.campaign.world.name_of, orgs)), 600)


def _lose_the_last_gm(game: Game) -> None:
    deadlines.pause(game)
    if game.seating.handover:  # nobody is left to object
        game.seating = game.seating.with_alarm(HANDOVER, clock.now())
    elif not game.ended:
        notifying.announce(
            game,
            f"{game.campaign.name} has no GM",
            "Its GM has left. Someone with Manage Server can name another with /campaign handover.",
        )
