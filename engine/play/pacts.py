"""Keeping pacts: warning of an attack on a partner, and breaking one when an attack is known."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, told
from engine.api.pacts import Pact
from engine.api.ruleset import Note, Outcome
from engine.api.world import Known, World
from engine.forms.form import Move
from engine.play.events import PactBroken


def warnings(known: Known[Any, Any], order: Move) -> list[Note]:
    victims = known.house.victims(order)
    partners = (known.rivals[org].name for org in victims if org in known.pacts)
    return [
        Note(f"You have a pact with {name}. This breaks it, if they learn who did it.", warns=True)
        for name in partners
    ]


def judged(before: World[Any, Any], outcome: Outcome[Any]) -> Outcome[Any]:
    """A step or an act, with the pacts that its facts break, and without those that are over."""
    world, was = outcome.world, outcome.world.pacts
    if not was:
        return outcome
    pacts = was
    for fact in outcome.facts:
        for attacker, victim in fact.event.hostilities:
            made = fact.event.made_at or (before.turn, before.step)
            pacts = _witnessed(pacts, attacker, victim, made, fact.audience)
    # A public pact that was broken in private is kept, for those to whom it still seems to stand.
    kept = tuple(
        pact
        for pact in pacts
        if pact.until >= world.turn and (pact.stands_for(GM) or pact.stands_for(PUBLIC))
    )
    world = world if kept == was else world.but(pacts=kept)
    return Outcome(world, [*outcome.facts, *_breaches(world, was, pacts)])


def _witnessed(
    pacts: Sequence[Pact],
    attacker: OrgId,
    victim: OrgId,
    made: tuple[int, int],
    seats: Sequence[Seat],
) -> tuple[Pact, ...]:
    """Two orgs may have both an open and a secret pact. Breaking either ends the other."""
    theirs = [pact for pact in pacts if pact.is_between(attacker, victim)]
    betrayed = [pact for pact in theirs if pact.since <= made]
    breaks = not {victim, PUBLIC}.isdisjoint(seats) and any(p.stands_for(GM) for p in betrayed)

    def after(pact: Pact) -> Pact:
        if pact in betrayed:
            return pact.witnessed(attacker, *seats)
        return pact.witnessed(attacker, victim) if breaks and pact in theirs else pact

    return tuple(map(after, pacts))


def _breaches(world: World[Any, Any], was: Sequence[Pact], now: Sequence[Pact]) -> Iterator[Fact]:
    """Each seat is told apart, so that none learns who else knows."""
    learned = {
        (seat, attacker, new.partner_of(attacker)): not new.secret
        for old, new in zip(was, now, strict=True)
        if old is not new
        for seat in (PUBLIC, GM, *world.orgs)
        if old.stands_for(seat)
        for attacker in new.breakers(seat)
    }
    for (seat, attacker, victim), is_open in learned.items():
        if seat == PUBLIC or (PUBLIC, attacker, victim) not in learned:
            unseen = is_open and seat != PUBLIC
            yield told([seat], PactBroken(actor=attacker, target=victim, unseen=unseen))
