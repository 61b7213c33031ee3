"""Selling out: one org offers Territory, and another accepts. It costs no action point."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import GM, Answer, OrgId, Prompt, Seat, moved, private, public, told
from engine.api.forms import Move, OrgRef, Refusal
from engine.api.ruleset import Outcome
from engine.api.text import digest

from .assets import shift
from .events import CalledOff, Offered, Sold
from .org import MATERIAL, MAX_RATING, Org, Points, Rating, World

FAIR_PRICE = 2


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
    action: Literal["buy"] = "buy"
    seller: OrgId
    territory: Points
    price: Rating


class CallOff(Move):
    """This act is made only from an offer's prompts."""

    label = "Call off a sale"
    hint = "Decline an offer, or withdraw your own."
    action: Literal["call_off"] = "call_off"
    partner: OrgId


def offer(world: World, seat: Seat, sale: Sell, dice: Dice) -> Outcome[World]:
    """The buyer's means are not checked here: a refusal would tell the seller its ratings."""
    seller = world.orgs[seat]
    price = FAIR_PRICE * sale.territory if sale.price is None else sale.price
    if reason := _cannot_sell(seller, sale.territory, price):
        raise Refusal(reason)

    buyer = world.orgs[sale.buyer]
    terms = {"seller": seller.id, "territory": sale.territory, "price": price}
    accept = Answer(label="Accept", action="buy", values=terms)
    decline = Answer(label="Decline", action="call_off", values={"partner": seller.id})
    withdraw = Answer(label="Withdraw", action="call_off", values={"partner": buyer.id})
    offered = Offered(actor=seller.id, target=buyer.id, territory=sale.territory, price=price)
    # The dice's key names this one act, so it tells two identical offers apart.
    topic = f"sale {digest(dice.key)}"
    to_buyer = Prompt(seat=buyer.id, answers=(accept, decline), lasts=0, topic=topic)
    to_seller = Prompt(seat=seller.id, answers=(withdraw,), lasts=0, topic=topic)
    received = private(buyer.id, offered, prompt=to_buyer)
    sent = told([seller.id], offered, prompt=to_seller)
    return Outcome(world, [received, sent])


def buy(world: World, seat: Seat, sale: Buy, _dice: Dice) -> Outcome[World]:
    buyer = world.orgs[seat]
    if buyer.material < sale.price:
        raise Refusal(
            f"{buyer.name} has {buyer.material} {MATERIAL}, so it cannot pay {sale.price}. "
            "Ask for a lower price."
        )
    if buyer.territory + sale.territory > MAX_RATING:
        raise Refusal(
            f"{buyer.name} has {buyer.territory} Territory, and {sale.territory} more would pass "
            f"{MAX_RATING}. Ask for a smaller offer."
        )
    seller = world.orgs.get(sale.seller)
    if not seller or _cannot_sell(seller, sale.territory, sale.price):
        name = world.name_of(sale.seller)
        raise Refusal(f"{name} can no longer make this sale. Decline it, or ask for a new offer.")

    seller, seller_news = shift(seller, ("material", sale.price), ("territory", -sale.territory))
    buyer, buyer_news = shift(buyer, ("material", -sale.price), ("territory", sale.territory))
    sold = public(
        Sold(actor=seller.id, target=buyer.id, territory=sale.territory, price=sale.price),
        *moved(seller.id, "sold", material=sale.price, territory=-sale.territory),
        *moved(buyer.id, "bought", material=-sale.price, territory=sale.territory),
    )
    return Outcome(world.with_org(seller, buyer), [sold, *seller_news, *buyer_news])


def call_off(world: World, seat: Seat, move: CallOff, _dice: Dice) -> Outcome[World]:
    called_off = CalledOff(actor=seat, target=move.partner)
    return Outcome(world, [told([seat, move.partner, GM], called_off)])


def _cannot_sell(seller: Org, territory: int, price: int) -> str:
    if seller.territory < territory:
        return (
            f"{seller.name} has {seller.territory} Territory, so it cannot sell {territory}. "
            "Offer less."
        )
    if seller.material + price > MAX_RATING:
        return (
            f"{seller.name} has {seller.material} {MATERIAL}, and {price} more would pass "
            f"{MAX_RATING}. Ask at most {MAX_RATING - seller.material}."
        )
    return ""
