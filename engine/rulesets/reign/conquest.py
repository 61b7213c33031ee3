"""Total conquest, and the victor's reward."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import GM, Answer, Fact, OrgId, Prompt, Seat, private, public
from engine.api.forms import Move, Refusal, Values
from engine.api.ruleset import Outcome

from .events import AskedForSpoils, Conquered, NoSpoils, SpoilsForgone, SpoilsTaken, SpoilsWon
from .org import Org, Reward, World
from .qualities import MAX_RATING, QUALITIES, Quality, tally
from .reports import CONQUESTS, SPOILS
from .requests import ask


class Spoils(Move):
    """This act is made only from a prompt: the victor's, or the GM's for a raise of 2."""

    label = "Claim the spoils"
    hint = "Raise your qualities for good, after a total conquest."
    action: Literal["spoils"] = "spoils"
    org: OrgId
    points: Reward
    quality: Annotated[Quality, Field(title="Raise")]
    second: Annotated[
        Quality | None, Field(title="And raise", description="The same one twice needs the GM.")
    ] = None


class Forgo(Move):
    """This act is made only from a conquest's prompt."""

    label = "Take no spoils"
    hint = "Give up a conquest's reward for good."
    look_first = True
    action: Literal["forgo"] = "forgo"
    org: OrgId
    points: Reward


def reward(victor: int, victim: int) -> int:
    """The points won, from the two companies' sizes before the last blow."""
    if victim >= victor:
        return 2
    return 1 if 2 * victim > victor else 0


def conquer(world: World, victor: Org, victim: Org) -> Outcome[World]:
    """`world` is after the last blow, and the two companies are as they were before it."""
    world = world.with_org(world.orgs[victim.id].but(conquered=True))
    news = public(Conquered(actor=victor.id, target=victim.id), section=CONQUESTS)
    if points := reward(victor.size, victim.size):
        world = world.with_org(world.orgs[victor.id].but(spoils=(*victor.spoils, points)))
        won = offer(victor.id, points, victim.id)
    else:
        won = private(victor.id, NoSpoils(actor=victor.id, target=victim.id))
    return Outcome(world, [news, won.but(section=SPOILS)])


def claim(world: World, seat: Seat, spoils: Spoils, _dice: Dice) -> Outcome[World]:
    org = world.orgs[spoils.org]
    org.check_unconquered("take spoils")
    chosen = [each for each in (spoils.quality, spoils.second) if each]
    room = MAX_RATING * len(QUALITIES) - org.size
    if len(chosen) < min(spoils.points, room):
        raise Refusal(f"{org.name} has won 2 raises, and has chosen 1. Choose a second.")
    gains = Counter(chosen)
    after = _without_reward(org, spoils.points)
    for quality, points in gains.items():
        if org.rating(quality) + points > MAX_RATING:
            raise Refusal(
                f"{org.name} has {quality.title()} {org.rating(quality)}, and {points} more "
                f"would pass {MAX_RATING}. Choose another quality."
            )
        after = after.shifted(quality, points)
    if len(gains) == len(chosen) or seat == GM:
        taken = private(org.id, SpoilsTaken(actor=org.id, gains=gains), *org.changes_to(after))
        return Outcome(world.with_org(after), [taken])
    agree = Answer(label="Agree", action="spoils", values=spoils.model_dump(exclude={"action"}))
    asked = AskedForSpoils(actor=org.id, gains=gains)
    return Outcome(world, ask(asked, tally(gains), agree, spoils.points))


def forgo(world: World, _seat: Seat, move: Forgo, _dice: Dice) -> Outcome[World]:
    org = _without_reward(world.orgs[move.org], move.points)
    fact = private(org.id, SpoilsForgone(actor=org.id, points=move.points))
    return Outcome(world.with_org(org), [fact])


def _without_reward(org: Org, points: int) -> Org:
    return org.but(spoils=tuple((Counter(org.spoils) - Counter([points])).elements()))


def offer(victor: OrgId, points: int, victim: OrgId = "") -> Fact:
    values: Values = {"org": victor, "points": points}
    nothing = Answer(label="Take nothing", action="forgo", values=values)
    if points == 1:
        values = values | {"second": None}
    answer = Answer(label="Claim the spoils", action="spoils", values=values)
    prompt = Prompt(seat=victor, answers=(answer, nothing), lasts=None)
    return private(victor, SpoilsWon(actor=victor, target=victim, points=points), prompt=prompt)
