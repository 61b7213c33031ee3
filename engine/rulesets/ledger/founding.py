"""Founding a resource or a faction: an org proposes it, the GM prices it, a budget pays."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import DISMISS, GM, Answer, Prompt, Seat, private
from engine.api.forms import MAX_ROWS, Move, Name, Refusal, Text
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling, rulings_on
from engine.api.text import fold

from .events import Priced, Proposed
from .org import Founding, FoundingKind, Org, World, has_name


class Propose(Move):
    label = "Propose a founding"
    hint = "Ask the GM to price a new resource or faction, such as a guild or a school."
    action: Literal["propose"] = "propose"
    name: Name
    kind: FoundingKind = "resource"
    narration: Annotated[Text, Field(title="How you will go about it")] = ""


class SetPrice(Founding, Ruling):
    label = "Price a founding"
    hint = "Let an org pay, in a budget, to found a resource or a faction."
    action: Literal["price"] = "price"


def propose(world: World, seat: Seat, move: Propose, _dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    _check_name(org, move.name)
    values = {"org": org.id, "kind": move.kind, "name": move.name}
    answers = (Answer(label="Set a price", action="price", values=values), rulings_on(org.id).tell)
    prompt = Prompt(seat=GM, answers=(*answers, DISMISS))
    event = Proposed(actor=org.id, narration=move.narration, name=move.name, founding=move.kind)
    return Outcome(world, [private(org.id, event, prompt=prompt)])


def set_price(world: World, _seat: Seat, move: SetPrice, _dice: Dice) -> Outcome[World]:
    org = world.orgs[move.org]
    _check_name(org, move.name)
    others = [each for each in org.foundings if fold(each.name) != fold(move.name)]
    if len(others) >= MAX_ROWS:
        raise Refusal(f"{org.name} has {MAX_ROWS} foundings priced. Edit it to remove one first.")
    founding = Founding(**move.model_dump(include=set(Founding.model_fields)))
    fact = move.fact(Priced(target=org.id, founding=founding))
    return Outcome(world.with_org(org.but(foundings=(*others, founding))), [fact])


def _check_name(org: Org, name: str) -> None:
    if has_name((*org.lines, *org.resources), name):
        raise Refusal(f"{org.name} already has something called {name}. Choose another name.")
