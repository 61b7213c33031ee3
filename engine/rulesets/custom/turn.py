"""A turn: a round for each order, with the orgs in an order that is drawn anew each turn."""

from collections.abc import Mapping

from engine.api.dice import Dice
from engine.api.facts import Event, Fact, OrgId, Weight, private, public, under
from engine.api.house.system import HouseOrder
from engine.api.house_orders import resolving
from engine.api.ruleset import Orders, Outcome, Phase
from engine.api.text import bold
from engine.api.wording import Narrator, Wording, Words

from .org import World

WORDING = Wording()


class Drawn(Event, kind="turn_order", weight=Weight.DETAIL):
    orgs: tuple[OrgId, ...]


@WORDING.of
def _drawn(event: Drawn, say: Narrator) -> Words:
    return Words([f"🧭 {bold('Drawn order')}: {', '.join(map(say.name, event.orgs))}"])


def slot_key(step: int) -> str:
    return f"round{step + 1}"


def round_name(step: int) -> str:
    return f"Round {step + 1}"


def phase(world: World) -> Phase:
    has_rounds = world.rules.orders > 1 or world.step
    return Phase(f"{world.rules.turn} {world.turn}", round_name(world.step) if has_rounds else "")


def resolve(world: World, orders: Mapping[OrgId, Orders], dice: Dice) -> Outcome[World]:
    drawn = _turn_order(world, dice)
    opening = [] if world.step else [public(Drawn(orgs=drawn))]
    facts, afterwards, rolls = list[Fact](), list[Fact](), dice.at(world.turn, world.step)
    for org in drawn:
        order = orders.get(org, {}).get(slot_key(world.step))
        if not isinstance(order, HouseOrder):
            continue
        # To everyone else, an order that comes to nothing looks like a pass.
        if hindered := resolving.obstacle(world, org, order):
            facts.append(private(org, hindered))
        else:
            played = resolving.perform(world, org, order, rolls)
            world = played.world
            facts += played.facts
            afterwards += played.afterwards
    told = [*opening, *under(phase(world).step, [*facts, *afterwards])]
    is_last = world.step + 1 >= world.rules.orders
    world = world.but(turn_order=() if is_last else drawn)
    return Outcome(world.next_turn() if is_last else world.next_step(), told)


def _turn_order(world: World, dice: Dice) -> tuple[OrgId, ...]:
    """An org that was founded after the draw comes last."""
    kept = [org for org in world.turn_order if org in world.orgs]
    rest = (org for org in world.orgs if org not in kept)
    return *kept, *sorted(rest, key=lambda org: dice.stream(world.turn, org, "draw").random())
