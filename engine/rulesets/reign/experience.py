"""Spending the characters' experience on a company. The GM approves, and the bot records it."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import Answer, OrgId, Seat, private
from engine.api.forms import MAX_ROWS, Move, Refusal, Text
from engine.api.ruleset import Outcome
from engine.api.text import fold, quoted

from .events import AskedForAsset, AskedForLevel, AssetBought, LevelBought
from .org import Asset, Org, Rules, World
from .qualities import Quality
from .requests import ask

LEVEL_COSTS = {1: 5_000, 2: 10_000, 3: 25_000, 4: 60_000, 5: 150_000, 6: 500_000}
NO_ROOM = f"A company holds at most {MAX_ROWS} assets. Ask the GM to remove one."


class BuyLevel(Move):
    label = "Spend XP on a quality"
    hint = "Raise a quality by 1 for good with your characters' experience, if the GM approves."
    action: Literal["buy_level"] = "buy_level"
    quality: Quality
    narration: Annotated[Text, Field(title="How the characters do it", min_length=1)]


class BuyAsset(Move, Asset):
    label = "Spend XP on an asset"
    hint = "Buy bonus dice for one circumstance with experience, if the GM approves."
    action: Literal["buy_asset"] = "buy_asset"


class ApproveLevel(Move):
    """This act is made only from a request's prompt."""

    label = "Approve a level"
    hint = "Record the experience as spent, and raise the quality."
    gm_only = True
    action: Literal["approve_level"] = "approve_level"
    org: OrgId
    quality: Quality
    level: int
    cost: int


class ApproveAsset(Move, Asset):
    """This act is made only from a request's prompt."""

    label = "Approve an asset"
    hint = "Record the experience as spent, and add the asset."
    gm_only = True
    action: Literal["approve_asset"] = "approve_asset"
    org: OrgId
    cost: int


def level_cost(level: int, rules: Rules) -> int:
    return LEVEL_COSTS[level] if rules.xp_costs == "table" else 1_000 * level


def asset_cost(org: Org) -> int:
    return 5_000 * len(org.assets) if org.assets else 2_500


def ask_for_level(world: World, seat: Seat, move: BuyLevel, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    level = org.rating(move.quality) + 1
    cost = level_cost(level, world.rules)
    values = {"org": org.id, "quality": move.quality, "level": level, "cost": cost}
    approve = Answer(label="Approve", action="approve_level", values=values)
    asked = AskedForLevel(
        actor=seat, quality=move.quality, level=level, cost=cost, narration=move.narration
    )
    return Outcome(world, ask(asked, f"{move.quality.title()} {level}", approve))


def ask_for_asset(world: World, seat: Seat, move: BuyAsset, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    _check_room(org, move)
    cost = asset_cost(org)
    values = {"org": org.id, "cost": cost, **move.model_dump(exclude={"action"})}
    approve = Answer(label="Approve", action="approve_asset", values=values)
    asked = AskedForAsset(actor=seat, asset=_asset(move), cost=cost)
    return Outcome(world, ask(asked, quoted(move.name), approve))


def approve_level(world: World, _seat: Seat, move: ApproveLevel, _dice: Dice) -> Outcome[World]:
    org, name = world.orgs[move.org], move.quality.title()
    org.check_unconquered("gain a level")
    if org.rating(move.quality) != move.level - 1:
        raise Refusal(
            f"{org.name} asked to go from {name} {move.level - 1} to {move.level}, and now has "
            f"{org.rating(move.quality)}. Decline, so that it can ask again."
        )
    bought = LevelBought(actor=org.id, quality=move.quality, level=move.level, cost=move.cost)
    return _bought(world, org.shifted(move.quality, 1), bought)


def approve_asset(world: World, _seat: Seat, move: ApproveAsset, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    _check_room(org, move)
    if asset_cost(org) != move.cost:
        raise Refusal(
            f"{org.name} offered {move.cost:,} XP, and its next asset now costs "
            f"{asset_cost(org):,}. Decline, so that it can ask again."
        )
    bought = AssetBought(actor=org.id, name=move.name, cost=move.cost)
    return _bought(world, org.but(assets=(*org.assets, _asset(move))), bought)


def _asset(move: Asset) -> Asset:
    return Asset(name=move.name, circumstance=move.circumstance, dice=move.dice)


def _check_room(org: Org, asset: Asset) -> None:
    if len(org.assets) >= MAX_ROWS:
        raise Refusal(NO_ROOM)
    if any(fold(each.name) == fold(asset.name) for each in org.assets):
        raise Refusal(f"{org.name} already has {quoted(asset.name)}. Give this one its own name.")


def _bought(world: World, org: Org, event: LevelBought | AssetBought) -> Outcome[World]:
    fact = private(org.id, event, *world.orgs[org.id].changes_to(org))
    return Outcome(world.with_org(org.but(xp_spent=org.xp_spent + event.cost)), [fact])
