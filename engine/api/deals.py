"""Gifts, trades and pacts. A ruleset's own sale can be built from these too."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import Field

from engine.api.facts import GM, PUBLIC, Answer, Event, OrgId, Prompt, Weight, moved, private, told
from engine.api.pacts import Pact
from engine.api.ruleset import Outcome
from engine.api.world import World
from engine.base.model import Refusal

W = TypeVar("W", bound=World[Any, Any])


class Deal(Event, weight=Weight.HEADLINE):
    """Terms that its actor has put to its target."""

    give: dict[str, int] = Field(default_factory=dict)
    get: dict[str, int] = Field(default_factory=dict)
    """What the actor would give and get, by the keys of its `goods`."""
    pact: int = 0
    """Turns of peace, counting the one in which it is agreed."""
    secret: bool = False

    @property
    def terms(self) -> dict[str, Any]:
        return self.model_dump(include={"actor", "target", "give", "get", "pact", "secret"})

    def gains(self, org: OrgId) -> dict[str, int]:
        """One side's gains, which are the other's losses."""
        side = 1 if org == self.actor else -1
        keys = self.give | self.get
        return {key: side * (self.get.get(key, 0) - self.give.get(key, 0)) for key in keys}


class Offered(Deal, kind="deal_offer"):
    last_turn: int
    """It lapses when this turn ends."""
    counters: bool = False
    """Whether it takes the place of the other side's offer."""


class Agreed(Deal, kind="deal"):
    turn: int


class Declined(Deal, kind="deal_declined"): ...


class Withdrawn(Deal, kind="deal_withdrawn"): ...


def offer(world: W, offered: Offered, answers: tuple[Answer, ...], withdraw: Answer) -> Outcome[W]:
    """A prompt for each side. The target's means are not checked, as that would disclose them."""
    _check_means(world, offered.actor, offered)
    lasts = offered.last_turn - world.turn
    theirs = Prompt(seat=offered.target, answers=answers, lasts=lasts)
    ours = Prompt(seat=offered.actor, answers=(withdraw,), lasts=lasts)
    received = private(offered.target, offered, prompt=theirs)
    return Outcome(world, [received, told([offered.actor], offered, prompt=ours)])


def accept(world: W, deal: Deal, settle: Callable[[W, W], Outcome[W]]) -> Outcome[W]:
    """Carries it out whole, or refuses in words that show the target only its own sheet."""
    after = one_side(world, deal, deal.target)
    try:
        after = one_side(after, deal, deal.actor)
    except Refusal:
        problem = f"{world.name_of(deal.actor)} can no longer make this deal"
        raise Refusal(f"{problem}, so nothing has moved. Decline it, or ask again.") from None
    sides = deal.actor, deal.target
    changes = [
        *moved(deal.actor, "offered", **deal.gains(deal.actor)),
        *moved(deal.target, "accepted", **deal.gains(deal.target)),
    ]
    agreed = Agreed(**deal.terms, turn=world.turn)
    settled = settle(world, after)
    fact = told((*sides, GM) if deal.secret else [PUBLIC], agreed, *changes)
    return Outcome(settled.world, [fact, *settled.facts])


def one_side(world: W, deal: Deal, org: OrgId) -> W:
    """The world once a deal has moved this org's goods, and no other's."""
    check_sides(world, deal)
    _check_means(world, org, deal)
    world = world.gaining(org, deal.gains(org))
    if not deal.pact:
        return world
    since, until = (world.turn, world.step), world.turn + deal.pact - 1
    sides = deal.actor, deal.target
    return world.with_pact(Pact(orgs=sides, since=since, until=until, secret=deal.secret))


def check_sides(world: World[Any, Any], deal: Deal) -> None:
    for org in (deal.actor, deal.target):
        if org not in world.orgs:
            heir = world.heir_of(org)
            fate = f"has merged into {world.name_of(heir)}" if heir else "has left the game"
            raise Refusal(f"{world.name_of(org)} {fate}, so this deal cannot be made. Decline it.")


def _check_means(world: World[Any, Any], org: OrgId, deal: Deal) -> None:
    goods, is_ours = world.goods(org), org == deal.actor
    for key, gain in deal.gains(org).items():
        if not (good := goods.get(key)):
            problem, advice = "does not deal in these goods", "Offer something else."
        elif good.low is not None and good.held + gain < good.low:
            problem = f"has {good.held} {good.label}, so it cannot pay {-gain}"
            advice = "Offer less."
        elif good.high is not None and good.held + gain > good.high:
            problem = f"has {good.held} {good.label}, and {gain} more would pass {good.high}"
            advice = f"Ask at most {good.high - good.held}."
        else:
            continue
        advice = advice if is_ours else "Ask for other terms."
        raise Refusal(f"{world.name_of(org)} {problem}. {advice}")
