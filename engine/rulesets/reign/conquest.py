"""Total conquest, and the victor's reward."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import GM, Answer, Fact, OrgId, Prompt, Seat, private, public
from engine.api.forms import Move, Refusal, Values
from engine.api.ruleset import Outcome
from engine.api.text import bold, counted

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
    line = f"🏴 {bold(victor.name)} conquers {bold(victim.name)}"
    news = public((line,), section=CONQUESTS, actor=victor.id)
    if points := reward(victor.size, victim.size):
        world = world.with_org(world.orgs[victor.id].but(spoils=(*victor.spoils, points)))
        won = offer(victor, points)
    else:
        reason = f"{victim.name} was half its size or less"
        won = private(victor.id, (f"🏆 No spoils for {bold(victor.name)}", reason))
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
        lines = (f"🏆 {bold(org.name)} takes its spoils", f"{tally(gains)} for good")
        return Outcome(world.with_org(after), [private(org.id, lines)])
    agree = Answer(label="Agree", action="spoils", values=spoils.model_dump(exclude={"action"}))
    return Outcome(world, ask(org, f"{tally(gains)} as spoils", agree, spoils=spoils.points))


def forgo(world: World, _seat: Seat, move: Forgo, _dice: Dice) -> Outcome[World]:
    org = _without_reward(world.orgs[move.org], move.points)
    loss = f"It gives up {counted(move.points, 'quality point')} for good"
    fact = private(org.id, (f"🏆 {bold(org.name)} takes no spoils", loss))
    return Outcome(world.with_org(org), [fact])


def _without_reward(org: Org, points: int) -> Org:
    return org.but(spoils=tuple((Counter(org.spoils) - Counter([points])).elements()))


def offer(victor: Org, points: int) -> Fact:
    values: Values = {"org": victor.id, "points": points}
    nothing = Answer(label="Take nothing", action="forgo", values=values)
    terms = "+1 to two qualities, or +2 to one if the GM agrees"
    if points == 1:
        values, terms = values | {"second": None}, "+1 to a quality that the conquest explains"
    answer = Answer(label="Claim the spoils", action="spoils", values=values)
    return private(
        victor.id,
        (f"🏆 {bold(victor.name)} wins spoils", terms),
        prompt=Prompt(seat=victor.id, answers=(answer, nothing), lasts=None),
    )
