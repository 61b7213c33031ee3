"""A house action: its cost, its roll, and what each margin brings."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.api.dice import Reading
from engine.api.house.tracks import MAX_AMOUNT, MAX_TRACKS, Amount
from engine.base.model import Model, remembered
from engine.forms.fields import Choice, Mark, Name, Text

MAX_ACTIONS = 25
MAX_OUTCOMES = 10
MAX_DICE = 40
MAX_SIDES = 100
_MAX_NAMED = 2 * MAX_TRACKS
"""It leaves room for a ruleset's own ratings and traits."""

Names = Annotated[tuple[str, ...], Field(max_length=_MAX_NAMED)]
Changes = Annotated[dict[str, Amount], Field(max_length=_MAX_NAMED)]
Renaming = Callable[[str], str | None]
"""What to put in the place of a key. None leaves it out."""


class Pool(Model):
    """The dice to roll, and how they are read."""

    dice: Annotated[int, Field(ge=0, le=MAX_DICE, title="Number of dice")] = 0
    sides: Annotated[int, Field(ge=1, le=MAX_SIDES, title="Sides on each die")] = 6
    pool: Annotated[Names, Field(title="One more die for each point of")] = ()
    add: Annotated[Names, Field(title="Add to the result")] = ()
    read: Annotated[
        Reading,
        Field(title="How the dice are read"),
        Choice("sum", "Add them up"),
        Choice("highest", "Take the highest die"),
        Choice("successes", "Count successes", "Each die that shows a high enough face counts 1."),
    ] = "sum"
    success_on: Annotated[
        int | None,
        Field(ge=1, le=MAX_SIDES, description="When counting successes: the lowest face that is."),
        Mark.RARE,
    ] = None
    bonus: Annotated[Amount, Field(description="A number to add to the result."), Mark.RARE] = 0

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if self.read != "successes" and self.success_on:
            raise ValueError("has a face to succeed on (success_on), but does not count successes")
        if self.read == "successes" and not self.success_on:
            raise ValueError("counts successes, so needs the face to succeed on (success_on)")
        if self.success_on and self.success_on > self.sides:
            raise ValueError(f"cannot succeed on {self.success_on} with a d{self.sides}")
        return self

    @property
    def names(self) -> tuple[str, ...]:
        return *self.pool, *self.add

    @property
    def has_dice(self) -> bool:
        return bool(self.dice or self.pool)

    def renamed(self, to: Renaming) -> Self:
        pool, add = (tuple(filter(None, map(to, each))) for each in (self.pool, self.add))
        return self.but(pool=pool, add=add)


class Result(Model):
    """One of an action's outcomes."""

    at_least: Annotated[
        Amount | None,
        Field(
            title="Margin needed",
            description="The roll needed, or its lead over the target's. Empty takes any lower.",
        ),
    ] = None
    own: Annotated[Changes, Field(title="Changes to itself")] = Field(default_factory=dict)
    theirs: Annotated[Changes, Field(title="Changes to the target")] = Field(default_factory=dict)
    text: Annotated[
        Text, Field(title="What happens", description="Optional. Players can read it in advance.")
    ] = ""
    learns: Annotated[
        bool, Field(title="Shows the target's sheet", description="Only to the org that acts.")
    ] = False
    ask_gm: Annotated[
        bool, Field(title="Asks the GM", description="You are asked what else comes of it.")
    ] = False
    per: Annotated[
        int | None,
        Field(
            ge=1,
            le=MAX_AMOUNT,
            title="Repeat for every",
            description="With 2, the changes are made once for every whole 2 of margin.",
        ),
        Mark.RARE,
    ] = None

    def times(self, margin: int) -> int:
        return max(margin // self.per, 0) if self.per else 1

    def renamed(self, to: Renaming) -> Self:
        return self.but(own=_renamed(self.own, to), theirs=_renamed(self.theirs, to))


class Action(Model):
    name: Name
    help: Annotated[Text, Field(title="What it is for", description="A line for the players.")] = ""
    cost: Annotated[
        dict[str, Annotated[int, Field(ge=0, le=MAX_AMOUNT)]], Field(max_length=_MAX_NAMED)
    ] = Field(default_factory=dict)
    covert: Annotated[
        Literal["never", "may", "always"],
        Field(title="Done covertly", description="A rival that beats its roll finds it out."),
        Choice("never", "Never"),
        Choice("may", "If the org chooses"),
        Choice("always", "Always"),
    ] = "never"
    target: Annotated[bool, Field(title="Aimed at a rival")] = False
    repeats: Annotated[bool, Field(title="More than once a turn")] = False
    roll: Pool | None = None
    against: Annotated[Pool | None, Field(title="Target's roll")] = None
    outcomes: Annotated[
        tuple[Result, ...],
        Field(max_length=MAX_OUTCOMES, description="The best one that the roll reaches happens."),
    ] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        marks = [each.at_least for each in self.outcomes]
        for mark in (each for each in marks if marks.count(each) > 1):
            which = "no margin" if mark is None else f"the margin {mark}"
            raise ValueError(f"Two outcomes have {which} (at_least). Keep one of them")
        is_opposed = self.against not in (None, Pool())
        if not self.target and (is_opposed or any(e.theirs or e.learns for e in self.outcomes)):
            raise ValueError(
                "Only an action that is aimed at a rival (target) can be rolled against, change "
                "a target, or show its sheet"
            )
        if is_opposed and not self.roll:
            raise ValueError("The target rolls (against), but the org does not. Give it a roll")
        if self.covert != "never" and not (self.roll and self.roll.has_dice):
            raise ValueError("A covert action must roll dice, for rivals to try to beat")
        return self

    @remembered
    def ranked(self) -> list[Result]:
        """The outcomes from the highest margin down."""
        return sorted(self.outcomes, key=lambda e: (e.at_least is None, -(e.at_least or 0)))

    @property
    def needs_margin(self) -> bool:
        """Whether what comes of it depends on its roll."""
        return any(each.per or each.at_least is not None for each in self.outcomes)

    def outcome(self, margin: int) -> tuple[Result | None, int]:
        """What a margin brings, and how many times."""
        reached = (e for e in self.ranked() if e.at_least is None or margin >= e.at_least)
        result = next(reached, None)
        times = result.times(margin) if result else 0
        return result if times else None, times

    def rolled(self) -> Iterator[str]:
        """The keys in both sides' rolls."""
        for pool in filter(None, (self.roll, self.against)):
            yield from pool.names

    def inputs(self) -> Iterator[str]:
        """The keys in its cost and its rolls."""
        yield from self.cost
        yield from self.rolled()

    def names(self) -> Iterator[str]:
        """The key of every track, rating and trait that it uses."""
        yield from self.inputs()
        for each in self.outcomes:
            yield from (*each.own, *each.theirs)

    def renamed(self, to: Renaming) -> Self:
        return self.but(
            cost=_renamed(self.cost, to),
            roll=self.roll and self.roll.renamed(to),
            against=self.against and self.against.renamed(to),
            outcomes=tuple(each.renamed(to) for each in self.outcomes),
        )

    def without(self, hidden: frozenset[str]) -> Self:
        """As it looks to someone who does not know of these tracks.

        Outcomes that then look alike are joined, as the margin between them would be a clue. That
        is done to every action, or else the joining would be one.
        """
        action = self
        if not hidden.isdisjoint(self.names()):
            action = self.renamed(lambda key: None if key in hidden else key)
        kept: list[Result] = []
        below = Result()
        for each in reversed(action.ranked()):
            if each.but(at_least=None, per=None) == Result():
                each = each.but(per=None)
            if each.but(at_least=None) != below:
                kept.insert(0, each)
                below = each.but(at_least=None)
        return action.but(outcomes=tuple(kept))


def _renamed(amounts: Mapping[str, int], to: Renaming) -> dict[str, int]:
    return {new: amount for key, amount in amounts.items() if (new := to(key))}
