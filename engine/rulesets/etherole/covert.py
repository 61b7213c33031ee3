"""Covert actions: who detects them, and who is then told."""

from typing import NamedTuple

from engine.api.dice import Dice
from engine.api.facts import DISMISS, GM, PUBLIC, Answer, Fact, Prompt, Seat
from engine.api.text import bold, listed

from .org import Org, Skill, World
from .pools import Roll, roll

MONTHS_TO_EXPOSE = 12


class Detection(NamedTuple):
    facts: list[Fact]
    aware: set[Seat]
    """The rivals that now know the secret."""


def detects(search: int, hiding: int) -> bool:
    """A rival needs one net success over the action's roll, before caps and stakes."""
    return search > hiding


def detection(
    world: World, actor: Org, skill: Skill, hiding: int, secret: Fact, dice: Dice
) -> Detection:
    """Every rival rolls against a secret. One that fails is not even told that it rolled."""
    rolls = [
        (rival, roll(rival.pool(skill), world.rules, dice.at(rival.id, "detect", actor.id)))
        for rival in world.orgs.values()
        if rival.id != actor.id
    ]
    finders = [(rival, search) for rival, search in rolls if detects(search.successes, hiding)]
    names = listed(rival.name for rival, _ in finders)
    for_gm = Fact(
        audience=(GM,),
        lines=(f"🔎 Detected by {names}" if finders else "🔎 Nobody detects it",),
        details=tuple(f"{rival.name} 🎲 {_contest(search, hiding)}" for rival, search in rolls),
        dice=tuple(search.faces for _, search in rolls),
    )
    if finders and (world.rules.reveals == "public" or len(finders) == len(rolls)):
        gist = secret.but(lines=(secret.lines[0], "The rest is posted for everyone"), dice=())
        out = secret.but(audience=(PUBLIC,), lines=(f"📣 {bold('A secret is out')}", *secret.lines))
        reveals = [_reveal(rival, search, hiding, gist) for rival, search in finders]
        return Detection([for_gm, *reveals, out], {rival.id for rival, _ in rolls})
    reveals = [
        _reveal(rival, search, hiding, secret).but(prompt=_exposing(world, actor, rival, secret))
        for rival, search in finders
    ]
    return Detection([for_gm, *reveals], {rival.id for rival, _ in finders})


def _contest(search: Roll, hiding: int) -> str:
    return f"{search}, and it needed {hiding + 1}"


def _reveal(finder: Org, search: Roll, hiding: int, secret: Fact) -> Fact:
    found = (f"🕵️ {bold(finder.name)} uncovers a secret", f"🔎 {_contest(search, hiding)}")
    return secret.but(
        audience=(finder.id,), lines=(*found, *secret.lines), dice=(search.faces, *secret.dice)
    )


def _exposing(world: World, actor: Org, finder: Org, secret: Fact) -> Prompt:
    lines = [*secret.lines, f"Done covertly in month {world.turn}"]
    expose = Answer(label="Expose", action="expose", values={"lines": lines, "actor": actor.id})
    topic = f"secret {world.turn} {world.step} {actor.id}"
    return Prompt(seat=finder.id, answers=(expose, DISMISS), lasts=MONTHS_TO_EXPOSE, topic=topic)
