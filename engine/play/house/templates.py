"""Ready-made actions, fitted to a campaign's own ratings and dice, for a GM to start from."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.api.house.actions import Action, Pool, Result
from engine.api.house.tracks import WORLD
from engine.api.house_orders import resolving
from engine.api.house_orders.throws import TYPICAL, Throw, margins
from engine.base.model import Model, Refusal, Values
from engine.forms.answers import read
from engine.forms.fields import Choice, Name, Question, Text, questions
from engine.play.campaign import Campaign
from engine.play.house import vocabulary

_D10 = Pool(dice=1, sides=10)


class Start(Model):
    """What a GM is asked first. All the rest can be changed afterwards."""

    name: Name
    changes: str = ""
    rolls: Annotated[
        tuple[str, ...], Field(title="It rolls with", description="The more of these, the better.")
    ] = ()
    pays: Annotated[
        str, Field(title="It is paid for with", description="If empty, it is free.")
    ] = ""
    help: Annotated[Text, Field(title="What it is for", description="A line for the players.")] = ""


@dataclass(frozen=True)
class Template:
    hint: str
    changes: str = ""
    """What to call the rating that it changes, if it changes one."""
    price: int = 1


TEMPLATES = {
    "Attack": Template(
        "Roll against a rival, to harm one of its ratings. It can backfire.", "It strikes at"
    ),
    "Spy": Template("Covertly roll against a rival, to see its sheet."),
    "Earn": Template("Roll, to gain more or less of something.", "It earns"),
    "Build up": Template("Pay, to improve one of your ratings for certain.", "It improves", 2),
}


def asked(campaign: Campaign, template: str) -> list[Question]:
    ratings, changes = vocabulary.ratings(campaign), TEMPLATES[template].changes
    held = [
        Choice(key, each.name)
        for key, each in ratings.items()
        if template != "Attack" or each.owner != WORLD
    ]
    if changes and not held:
        raise Refusal(f"{template} needs a rating to change. Add a track first.")
    shown = [Choice(key, each.name) for key, each in ratings.items() if not each.is_secret]
    rolled = [*(Choice(name, name) for name in vocabulary.traits(campaign)), *shown]
    choices = {"changes": held if changes else [], "pays": shown}
    choices["rolls"] = [] if template == "Build up" else rolled
    every = (
        replace(each, choices=tuple(choices[each.key])) if each.key in choices else each
        for each in questions(Start)
    )
    return [
        replace(each, label=changes, required=True) if each.key == "changes" else each
        for each in every
        if each.choices != ()
    ]


def suggested(campaign: Campaign, template: str) -> Values:
    return {"name": template, "rolls": list(_usual_roll(campaign).names)}


def action(campaign: Campaign, template: str, answers: Values) -> Action:
    start = read(Start, answers, asked(campaign, template))
    cost = {start.pays: TEMPLATES[template].price} if start.pays else {}
    plain = Action(name=start.name, help=start.help, cost=cost)
    track = vocabulary.ratings(campaign).get(start.changes)
    better = -1 if track and track.more_is == "bad" else 1
    if template == "Build up":
        return plain.but(outcomes=(Result(own={start.changes: better}),))
    usual = _usual_roll(campaign)
    if usual.pool and start.rolls:
        roll = usual.but(pool=start.rolls, add=())
    else:
        roll = (_D10 if usual.pool or not usual.dice else usual).but(add=start.rolls)
    if template == "Earn":
        fair, great = _marks(campaign, plain.but(roll=roll))
        gains = {great: 3, fair: 2, None: 1}.items()
        outcomes = (Result(at_least=mark, own={start.changes: better * n}) for mark, n in gains)
        return plain.but(roll=roll, outcomes=tuple(outcomes))
    aimed = plain.but(target=True, roll=roll, against=roll)
    if template == "Spy":
        return aimed.but(covert="always", outcomes=(Result(at_least=0, learns=True),))
    wide = max(_marks(campaign, aimed)[1], 2)
    great_win, win = (
        Result(at_least=mark, theirs={start.changes: -better * points})
        for mark, points in ((wide, 2), (1, 1))
    )
    near_miss, backfire = Result(at_least=1 - wide), Result(own={start.changes: -better})
    return aimed.but(covert="may", outcomes=(great_win, win, near_miss, backfire))


def _usual_roll(campaign: Campaign) -> Pool:
    """That of the latest action with dice, or else the ruleset's own."""
    world = campaign.world
    rolls = (each.roll for each in reversed(world.house.actions.values()))
    usual = next((roll for roll in rolls if roll and roll.has_dice), None)
    return (usual or campaign.ruleset.org.usual_roll(world.rules) or _D10).but(bonus=0)


def _marks(campaign: Campaign, rolled: Action) -> tuple[int, int]:
    """The margins that the first org would reach about half the time, and one time in five."""
    if org := next(iter(campaign.world.orgs), None):
        typical = margins(*resolving.throws(campaign.world, org, org, rolled.but(cost={})))
    else:
        guess = dict.fromkeys(rolled.names(), 3)
        typical = margins(Throw.of(rolled.roll, guess), Throw.of(rolled.against, guess))
    fair = typical[TYPICAL // 2]
    return fair, max(typical[TYPICAL * 5 // 6], fair + 1)
