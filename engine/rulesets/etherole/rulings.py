"""The GM's rulings, for what the player characters did."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Seat, moved, told
from engine.api.forms import Choice, OrgRef, Refusal
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling

from .assets import shift
from .events import Captured, Helped, Ruled
from .org import MAX_BONUS, Aided, Asset, Points, World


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
    return _ruled(world, move, Ruled(target=move.org, how="blow", asset=move.asset, points=-lost))


def grant(world: World, _seat: Seat, move: Grant, _dice: Dice) -> Outcome[World]:
    windfall = Ruled(target=move.org, how="windfall", asset=move.asset, points=move.points)
    return _ruled(world, move, windfall)


def capture(world: World, _seat: Seat, move: Capture, _dice: Dice) -> Outcome[World]:
    asset, taken = move.asset, min(move.points, world.orgs[move.target].rating(move.asset))
    org, news = shift(world.orgs[move.org], (asset, taken))
    target, their_news = shift(world.orgs[move.target], (asset, -taken))
    changes = moved(org.id, "captured", **{asset: taken}) + moved(
        target.id, "harm", **{asset: -taken}
    )
    captured = Captured(actor=org.id, target=target.id, asset=asset, points=taken)
    facts = [move.fact(captured, *changes), *news]
    if move.audience == "org" and taken:
        # Like the target of covert warfare, it learns what it lost, but not to whom.
        robbed = Ruled(target=target.id, how="robbery", asset=asset, points=-taken)
        facts.append(told([target.id], robbed, *moved(target.id, **{asset: -taken})))
    return Outcome(world.with_org(org, target), [*facts, *their_news])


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
    fact = move.fact(Helped(target=org.id, extra=move.dice, roll=move.roll))
    return Outcome(world.with_org(org), [fact])


def _ruled(world: World, move: Ruling, event: Ruled) -> Outcome[World]:
    org, news = shift(world.orgs[move.org], (event.asset, event.points))
    fact = move.fact(event, *moved(org.id, **{event.asset: event.points}))
    return Outcome(world.with_org(org), [fact, *news])
