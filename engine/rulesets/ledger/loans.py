"""Lending units of a resource. Neither side learns anything else of the other's books."""

from typing import Literal

from engine.api.dice import Dice
from engine.api.facts import GM, Fact, Seat, private, told
from engine.api.forms import Move, Refusal
from engine.api.ruleset import Outcome
from engine.api.text import counted

from .events import Lent, YieldGivenUp
from .orders import Lending
from .org import IN_KIND, Loan, Org, World, loan_name, named, replacing

SECTION = "Loans"


class Lend(Lending, Move):
    """Lends at once. A loan in a budget stays sealed until the season resolves."""

    label = "Lend now"
    hint = "Give up a unit's yield, so that an ally can pay in kind with it this season."
    look_first = True
    action: Literal["lend"] = "lend"


def lend(world: World, seat: Seat, loan: Lend, _dice: Dice) -> Outcome[World]:
    lender = world.orgs[seat]
    resource = named(lender.resources, loan.resource)
    if loan.units > resource.worked:
        raise Refusal(
            f"{lender.name} has {counted(resource.worked, 'unit')} of {resource.name} free, "
            f"so it cannot lend {loan.units}. Lend {resource.worked} at most."
        )
    resources = replacing(lender.resources, resource.but(lent=resource.lent + loan.units))
    poorer = lender.but(resources=resources)
    world, fact = deliver(world.with_org(poorer), lender, loan, world.turn)
    cost = YieldGivenUp(actor=lender.id, before=lender.income, after=poorer.income)
    return Outcome(world, [fact, private(lender.id, cost)])


def deliver(world: World, lender: Org, loan: Lending, season: int) -> tuple[World, Fact]:
    borrower, value = world.orgs[loan.to], named(lender.resources, loan.resource).value
    name = loan_name(loan.resource, lender.name)
    held = {each.name: each for each in borrower.borrowed}
    units = loan.units + (held[name].units if name in held else 0)
    held[name] = Loan(name=name, units=units, value=value, origin=(loan.resource, lender.id))
    lent = Lent(
        actor=lender.id,
        target=borrower.id,
        resource=loan.resource,
        units=loan.units,
        worth=value * IN_KIND,
        season=season,
    )
    fact = told([lender.id, borrower.id, GM], lent)
    return world.with_org(borrower.but(borrowed=tuple(held.values()))), fact


def returned(org: Org) -> Org:
    """At the end of a season every loan ends, used or not."""
    resources = tuple(each.but(lent=0) if each.lent else each for each in org.resources)
    return org.but(resources=resources, borrowed=())
