"""The GM's rulings, for what the player characters did."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Fact, Seat
from engine.api.forms import Choice, OrgRef, Refusal
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling
from engine.api.text import bold, counted

from .assets import Change, privately, shift, tally
from .org import AIDED, ASSETS, MAX_BONUS, Aided, Asset, Points, World


class Destroy(Ruling):
    label = "Destroy assets"
    hint = "The player characters cost an org some points."
    action: Literal["destroy"] = "destroy"
    asset: Asset
    points: Points = 1


class Capture(Ruling):
    label = "Capture assets"
    hint = "The player characters win an org some points from a rival."
    action: Literal["capture"] = "capture"
    org: Annotated[OrgRef, Field(title="Org that gains")]
    target: Annotated[OrgRef, Field(title="Org that loses")]
    asset: Asset
    points: Points = 1


class Grant(Ruling):
    label = "Grant assets"
    hint = "The player characters bring an org some points."
    action: Literal["grant"] = "grant"
    asset: Asset
    points: Points = 1


class Aid(Ruling):
    label = "Add dice"
    hint = "The player characters help: extra dice for one roll of an org's."
    action: Literal["aid"] = "aid"
    dice: Annotated[int, Field(ge=1, le=MAX_BONUS)] = 1
    roll: Annotated[
        Literal["any", Aided],
        Field(title="For its next"),
        Choice("any", "Order of any kind"),
        Choice("extract", "Extraction"),
        Choice("recruit", "Recruitment"),
        Choice("warfare", "Attack"),
    ] = "any"


def destroy(world: World, _seat: Seat, move: Destroy, _dice: Dice) -> Outcome[World]:
    lost = min(move.points, world.orgs[move.org].rating(move.asset))
    return _change(world, move, "suffers a blow", (move.asset, -lost))


def grant(world: World, _seat: Seat, move: Grant, _dice: Dice) -> Outcome[World]:
    return _change(world, move, "has a windfall", (move.asset, move.points))


def capture(world: World, _seat: Seat, move: Capture, _dice: Dice) -> Outcome[World]:
    target = world.orgs[move.target]
    taken = min(move.points, target.rating(move.asset))
    target, news = shift(target, (move.asset, -taken))
    gained = _change(
        world.with_org(target), move, f"captures from {bold(target.name)}", (move.asset, taken)
    )
    facts = [*gained.facts]
    if move.audience == "org" and taken:
        # Like the target of covert warfare, it learns what it lost, but not to whom.
        loss = f"⭐ {bold(target.name)} is robbed of {taken} {ASSETS[move.asset]}"
        facts.append(Fact(audience=(target.id,), lines=(loss,)))
    return Outcome(gained.world, [*facts, *privately(target, news)])


def aid(world: World, _seat: Seat, move: Aid, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    held = org.bonus_dice + sum(org.bonus_for.values())
    if held + move.dice > MAX_BONUS:
        raise Refusal(
            f"{org.name} can hold {MAX_BONUS} extra dice, and has {held}. "
            "Add fewer, or wait until it has rolled them."
        )
    if move.roll == "any":
        org = org.but(bonus_dice=org.bonus_dice + move.dice)
    else:
        kept = org.bonus_for.get(move.roll, 0) + move.dice
        org = org.but(bonus_for=org.bonus_for | {move.roll: kept})
    fact = move.fact(f"⭐ {bold(org.name)} gets {extra_dice(move.dice, move.roll)}")
    return Outcome(world.with_org(org), [fact])


def extra_dice(dice: int, roll: Literal["any", Aided]) -> str:
    purpose = "the next order that it rolls" if roll == "any" else f"its next {AIDED[roll]}"
    return f"{counted(dice, 'extra die', 'extra dice')} for {purpose}"


def _change(world: World, move: Ruling, what: str, change: Change) -> Outcome[World]:
    org, news = shift(world.orgs[move.org], change)
    fact = move.fact(f"⭐ {bold(org.name)} {what}", tally(change) or "There was nothing to take")
    return Outcome(world.with_org(org), [fact, *privately(org, news)])
