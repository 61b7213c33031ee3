"""What orgs remember of each other. A seat remembers only what it was told."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from engine.api.deals import Agreed
from engine.api.facts import PUBLIC, Event, Fact, OrgId, Seat
from engine.api.world import World
from engine.base.model import Model
from engine.play.events import Exposed, PactBroken, Shared

Kind = Literal["attack", "betrayal", "exposure", "gift", "confidence"]


class Effect(NamedTuple):
    goodwill: float
    """What it gains or loses its actor in its target's eyes, while it is fresh."""
    lasts: int
    """The turns over which that fades to nothing."""
    words: str


EFFECTS: dict[Kind, Effect] = {
    "attack": Effect(-3, 6, "attacked it"),
    "betrayal": Effect(-6, 12, "broke their pact"),
    "exposure": Effect(-2, 4, "exposed its secret"),
    "gift": Effect(1.5, 6, "gave it a gift"),
    "confidence": Effect(1, 6, "shared a secret with it"),
}


class Incident(Model):
    """Something that one org did to another. It counts once a turn, however often it is told."""

    kind: Kind
    actor: OrgId
    target: OrgId
    turn: int

    def goodwill(self, now: int) -> float:
        effect = EFFECTS[self.kind]
        return effect.goodwill * min(1 - (now - self.turn) / effect.lasts, 1)


Memories = dict[Seat, tuple[Incident, ...]]
"""An org has what was done to it and the attacks that it made. The public has open attacks."""


def after(
    memories: Mapping[Seat, Iterable[Incident]],
    turn: int,
    facts: Iterable[Fact],
    world: World[Any, Any],
) -> Memories:
    """With what the facts of `turn` taught, and without what has faded in the world they left."""
    held = {seat: list(each) for seat, each in memories.items()}
    for fact in facts:
        for incident in _incidents(fact.event, turn):
            others = (incident.actor, PUBLIC) if incident.kind == "attack" else ()
            for seat in (incident.target, *others):
                if fact.public or seat in fact.audience:
                    held.setdefault(seat, []).append(incident)
    playing = (seat for seat in held if seat == PUBLIC or seat in world.orgs)
    kept = {seat: tuple(dict.fromkeys(_current(held[seat], world))) for seat in playing}
    return {seat: incidents for seat, incidents in kept.items() if incidents}


def _incidents(event: Event, turn: int) -> Iterator[Incident]:
    for attacker, victim in event.hostilities:
        made, _ = event.made_at or (turn, 0)
        yield Incident(kind="attack", actor=attacker, target=victim, turn=made)
    match event:
        case PactBroken():
            yield Incident(kind="betrayal", actor=event.actor, target=event.target, turn=turn)
        case Exposed():
            yield Incident(kind="exposure", actor=event.by, target=event.actor, turn=turn)
        case Shared():
            yield Incident(kind="confidence", actor=event.by, target=event.to, turn=turn)
        case Agreed() if event.give and not (event.get or event.pact):
            yield Incident(kind="gift", actor=event.actor, target=event.target, turn=turn)


def _current(incidents: Iterable[Incident], world: World[Any, Any]) -> Iterator[Incident]:
    """An org that has merged leaves its heir to answer for it. An unknown attacker has none."""
    for each in incidents:
        actor, target = world.heir_of(each.actor), world.heir_of(each.target)
        if (
            actor
            and target
            and actor != target
            and world.turn < each.turn + EFFECTS[each.kind].lasts
        ):
            is_same = (actor, target) == (each.actor, each.target)
            yield each if is_same else each.but(actor=actor, target=target)
