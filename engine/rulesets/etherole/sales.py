"""Selling out: a deal in which one org offers Territory, for the rest of the month."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api import deals
from engine.api.dice import Dice
from engine.api.facts import GM, Answer, OrgId, Seat, told
from engine.api.forms import Move, OrgRef
from engine.api.ruleset import Outcome

from .events import CalledOff
from .org import FAIR_PRICE, MATERIAL, Points, Rating, World
from .settling import settle


class Sell(Move):
    label = "Sell Territory"
    hint = "Offer Territory to a rival. It costs no action point."
    dealing = True
    action: Literal["sell"] = "sell"
    buyer: OrgRef
    territory: Annotated[Points, Field(title="Territory to sell")] = 1
    price: Annotated[
        Rating | None,
        Field(description=f"In {MATERIAL}, for all of it. Blank is {FAIR_PRICE} a point."),
    ] = None


class Buy(Move):
    """This act is made only from an offer's prompt."""

    label = "Accept an offer"
    hint = "Buy the Territory that a rival has offered. The sale is public."
    look_first = True
    synonym = "accept"
    action: Literal["buy"] = "buy"
    seller: OrgId
    territory: Points
    price: Rating


class CallOff(Move):
    """This act is made only from an offer's prompts."""

    label = "Call off a sale"
    hint = "Decline an offer, or withdraw your own."
    synonym = "reject"
    action: Literal["call_off"] = "call_off"
    partner: OrgId


def offer(world: World, seat: Seat, sale: Sell, _dice: Dice) -> Outcome[World]:
    price = FAIR_PRICE * sale.territory if sale.price is None else sale.price
    terms = {"seller": seat, "territory": sale.territory, "price": price}
    accept = Answer(label="Accept", action="buy", values=terms)
    decline = Answer(label="Decline", action="call_off", values={"partner": seat})
    withdraw = Answer(label="Withdraw", action="call_off", values={"partner": sale.buyer})
    deal = _deal(seat, sale.buyer, sale.territory, price)
    offered = deals.Offered(**deal.terms, action=sale.action, last_turn=world.turn)
    return deals.offer(world, offered, (accept, decline), withdraw)


def buy(world: World, seat: Seat, sale: Buy, _dice: Dice) -> Outcome[World]:
    return deals.accept(world, _deal(sale.seller, seat, sale.territory, sale.price), settle)


def call_off(world: World, seat: Seat, move: CallOff, _dice: Dice) -> Outcome[World]:
    called_off = CalledOff(actor=seat, target=move.partner)
    return Outcome(world, [told([seat, move.partner, GM], called_off)])


def _deal(seller: OrgId, buyer: OrgId, territory: int, price: int) -> deals.Deal:
    get = {"material": price} if price else {}
    return deals.Deal(actor=seller, target=buyer, give={"territory": territory}, get=get)
