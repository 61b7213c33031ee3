"""Whether a person may make a request of a game."""

from dataclasses import dataclass

from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import Request, Seats
from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.model import Refusal


class NoSeat(Refusal):
    """The same words whether the campaign is gone or someone else's."""

    def __init__(self) -> None:
        super().__init__(
            "That belongs to a seat that you do not hold. "
            "Use /declare for your own orders, or ask the GM for a seat."
        )


class NotGM(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Only the campaign's GM can do that. To give your own orders, use /declare."
        )


class Ended(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__(
            f"{game.campaign.name} has ended, so nothing in it can change. /history still works."
        )


@dataclass(frozen=True)
class Caller:
    """Who is asking for what, and in which channel."""

    user: int
    channel_id: int | None
    address: Address

    @property
    def seat(self) -> Seat:
        return self.address.seat

    def admitted_to(self, game: Game) -> Game:
        seat, world = self.seat, game.campaign.world
        kind = {GM: Seats.GM, PUBLIC: Seats.PUBLIC}.get(seat, Seats.ORG)
        if kind is Seats.PUBLIC:
            # Someone who cannot see the campaign's channel is not its public.
            holds = self.user in game.seating.people or self.channel_id == game.channel_id
        else:
            holds = seat in (GM, *world.orgs, *world.retired) and game.may_see(self.user, seat)
        if not holds or kind not in self.address.request.seats or game.ended == "deleted":
            raise NoSeat
        check_open(game, self.address.request)
        return game


def check_open(game: Game, request: Request) -> None:
    if game.ended and not request.archives:
        raise Ended(game)


def check_org(game: Game, org: OrgId) -> None:
    if org not in game.campaign.world.orgs:
        raise Refusal("That org has left the game. Choose another.")
