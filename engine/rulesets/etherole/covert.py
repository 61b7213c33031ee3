"""Covert actions: who detects them, and who is then told."""

from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.facts import DISMISS, EXPOSE, GM, Event, Fact, Prompt, Seat, public, told

from .events import Searched, SecretOut, Uncovered
from .orders import Action
from .org import World
from .pools import roll

MONTHS_TO_EXPOSE = 12


class Detection(NamedTuple):
    facts: list[Fact]
    aware: set[Seat]
    """The rivals that now know the secret."""


def detects(search: int, hiding: int) -> bool:
    """A rival needs one net success over the action's roll, before caps and stakes."""
    return search > hiding


def detection(world: World, order: Action, hiding: int, deed: Event, dice: Dice) -> Detection:
    """Every rival rolls against a secret. One that fails is not even told that it rolled."""
    searches = {
        org: roll(rival.pool(order.skill), world.rules, dice.at(org, "detect", deed.actor))
        for org, rival in world.orgs.items()
        if org != deed.actor
    }
    finders = tuple(org for org, search in searches.items() if detects(search.successes, hiding))
    searched = Searched(
        actor=deed.actor, label=order.label, hiding=hiding, searches=searches, finders=finders
    )
    posted = bool(finders) and (world.rules.reveals == "public" or len(finders) == len(searches))
    facts = [told([GM], searched)]
    for org in finders:
        found = Uncovered.of(deed, finder=org, search=searches[org], hiding=hiding, posted=posted)
        facts.append(told([org], found, prompt=None if posted else _exposing(world, org, deed)))
    if posted:
        return Detection([*facts, public(SecretOut.of(deed))], set(searches))
    return Detection(facts, set(finders))


def _exposing(world: World, finder: Seat, deed: Event) -> Prompt:
    topic = f"secret {world.turn} {world.step} {deed.actor}"
    return Prompt(
        seat=finder, answers=(EXPOSE, DISMISS), lasts=MONTHS_TO_EXPOSE, topic=topic, secret=deed
    )
