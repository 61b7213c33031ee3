"""A promise of peace between two orgs, and how it looks from each seat."""

from typing import Self

from pydantic import Field

from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.model import Model


class Pact(Model):
    orgs: tuple[OrgId, OrgId]
    since: tuple[int, int]
    """The turn and step in which it was agreed."""
    until: int
    """Its last turn."""
    secret: bool = False
    witnesses: dict[OrgId, tuple[Seat, ...]] = Field(default_factory=dict)
    """By attacker, who knows that it has attacked its partner. No org is ever shown this."""

    def partner_of(self, org: OrgId) -> OrgId:
        first, second = self.orgs
        return second if org == first else first

    def is_between(self, *orgs: OrgId) -> bool:
        return set(orgs) == set(self.orgs)

    def witnessed(self, attacker: OrgId, *seats: Seat) -> Self:
        known = dict.fromkeys((*self.witnesses.get(attacker, ()), *seats))
        return self.but(witnesses=self.witnesses | {attacker: tuple(known)})

    def breakers(self, seat: Seat) -> list[OrgId]:
        """Who has broken it, as far as a seat knows. It breaks only once the victim knows."""
        return [
            attacker
            for attacker, seats in self.witnesses.items()
            if PUBLIC in seats
            or (self.partner_of(attacker) in seats and seat in (GM, attacker, *seats))
        ]

    def stands_for(self, seat: Seat) -> bool:
        """Whether a seat knows of it, and not that it is broken. For the GM, that is the truth."""
        return (not self.secret or seat in (GM, *self.orgs)) and not self.breakers(seat)
