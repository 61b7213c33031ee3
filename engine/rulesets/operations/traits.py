"""The rows of a sheet: Intimacies, characters, Merits and Flaws."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from engine.api.forms import Choice, Mark, Model, Name, Phrase

Strength = Literal["minor", "major", "defining"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
"""Levels 1 to 3. Level 0 is no Intimacy at all."""

Standing = Literal["leader", "major", "outsider"]
Rating = Annotated[int, Field(ge=0, le=10)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
Modified = Literal["dice", "maintenance", "resistance", "secrecy"]
MODIFIED: tuple[Modified, ...] = get_args(Modified)


def level(strength: Strength | None) -> int:
    return STRENGTHS.index(strength) + 1 if strength else 0


def boost(strengths: Iterable[Strength | None]) -> int:
    """The strongest Intimacy adds 2, 3 or 4."""
    return max((level(each) + 1 for each in strengths if each), default=0)


def drag(strengths: Iterable[Strength | None]) -> int:
    """The strongest Intimacy takes away 1, 2 or 3."""
    return -max(map(level, strengths), default=0)


class Intimacy(Model):
    name: Name
    strength: Strength = "minor"
    favours: Annotated[
        Phrase, Field(description="A character or org, who meets less Resistance and Secrecy.")
    ] = ""
    opposes: Annotated[
        Phrase, Field(description="A character or org, who meets more Resistance and Secrecy.")
    ] = ""


class Merit(Model):
    """A Merit or a Flaw. The two differ only in the list that they are on."""

    name: Name
    dice: Annotated[Modifier, Field(description="Added to every Operation Roll.")] = 0
    maintenance: Modifier = 0
    resistance: Modifier = 0
    secrecy: Modifier = 0
    notes: Annotated[Phrase, Mark.RARE] = ""


class Pool(NamedTuple):
    dice: int
    parts: tuple[tuple[str, int], ...]
    """Where they come from, by name."""

    @property
    def working(self) -> str:
        (name, first), *rest = self.parts
        terms = (f" {'+' if dice > 0 else '−'} {name} {abs(dice)}" for name, dice in rest)
        is_capped = self.dice < sum(dice for _, dice in self.parts)
        return f"{name} {first}{''.join(terms)}" + (f", at most {self.dice}" if is_capped else "")


class Figure(Model):
    """A character as a sheet shows them: by their pools, without the traits behind those."""

    name: str
    standing: Standing
    manage: int
    audit: int
    persuade: int


class Character(Model):
    name: Name
    standing: Annotated[
        Standing,
        Choice("leader", "Leader", "A major figure, with the authority to audit this org."),
        Choice("major", "Major figure", "Restructures it with no penalty."),
        Choice(
            "outsider", "Outsider", "Not a major figure: +2 Resistance and Size to restructure."
        ),
    ] = "leader"
    intelligence: Rating = 2
    perception: Rating = 2
    charisma: Rating = 2
    manipulation: Rating = 2
    bureaucracy: Rating = 0
    presence: Rating = 0
    socialize: Rating = 0

    @property
    def figure(self) -> Figure:
        return Figure(
            name=self.name,
            standing=self.standing,
            manage=self.managing().dice,
            audit=self.auditing().dice,
            persuade=self.persuading().dice,
        )

    def managing(self, bonus: int = 0) -> Pool:
        return self._best(["intelligence"], ["bureaucracy"], bonus)

    def auditing(self, bonus: int = 0) -> Pool:
        return self._best(["perception"], ["bureaucracy", "socialize"], bonus)

    def persuading(self, bonus: int = 0) -> Pool:
        return self._best(["charisma", "manipulation"], ["presence", "bureaucracy"], bonus)

    def _best(self, attributes: list[str], abilities: list[str], bonus: int) -> Pool:
        used = (max(each, key=lambda key: getattr(self, key)) for each in (attributes, abilities))
        return summed(*((key.title(), getattr(self, key)) for key in used), ("GM", bonus))


def summed(*parts: tuple[str, int]) -> Pool:
    """A pool from its named parts."""
    first, *rest = parts
    counting = (first, *((name, dice) for name, dice in rest if dice))
    return Pool(max(sum(dice for _, dice in parts), 0), counting)
