"""The GM judges each new payment in kind and each building. Until then it does not happen."""

from dataclasses import dataclass
from hashlib import blake2s

from engine.api.ruleset import Orders

from .books import Books, name_taken
from .known import Known
from .orders import SLOT, Allow, Budget, Building, Forbid, Request, Verdict
from .org import Org, Precedent


@dataclass(frozen=True)
class Judged:
    """A budget, with the GM's word so far on each of its requests."""

    known: Known
    budget: Budget
    verdicts: dict[Request, Verdict | None]

    @property
    def unanswered(self) -> list[Request]:
        return [request for request, verdict in self.verdicts.items() if verdict is None]

    @property
    def forbidden(self) -> list[Request]:
        return [request for request, said in self.verdicts.items() if isinstance(said, Forbid)]

    def books(self) -> Books:
        """The season as it would be played now."""
        return self._without({*self.forbidden, *self.unanswered})

    def if_allowed(self) -> Books:
        """The season if the GM allows all that is unanswered."""
        return self._without({*self.forbidden})

    def upkeep(self, building: Building) -> int:
        verdict = self.verdicts.get(building)
        upkeep = verdict.upkeep if isinstance(verdict, Allow) else None
        return building.cost if upkeep is None else upkeep

    def _without(self, barred: set[Request]) -> Books:
        unbuilt = {each.name for each in barred if isinstance(each, Building)}
        budget = self.budget.but(
            build=tuple(
                each.but(cost=self.upkeep(each)) for each in self.budget.build if each not in barred
            ),
            in_kind=tuple(row for row in self.budget.in_kind if row.line not in unbuilt),
        )
        return Books(self.known, budget, barred)


def _budget_of(org: Org, orders: Orders) -> Budget:
    filed = orders.get(SLOT)
    return filed if isinstance(filed, Budget) else org.standing


def judged(known: Known, orders: Orders, budget: Budget | None = None) -> Judged:
    """Judges `budget` or, given none, the one that these orders would play."""
    budget = budget or _budget_of(known.own, orders)
    said = _verdicts_by_slot(known.own, orders)
    requests = _requests(known.own, budget)
    return Judged(known, budget, {each: said.get(slot_key(each)) for each in requests})


def requests_by_slot(org: Org, orders: Orders) -> dict[str, Request]:
    # Standing orders are filed only as a season resolves, so until there is a budget the GM is
    # asked again about what went unanswered last season.
    carried = () if SLOT in orders else org.unanswered
    return {slot_key(each): each for each in (*_requests(org, _budget_of(org, orders)), *carried)}


def slot_key(request: Request) -> str:
    """A changed request has another slot, so an answer covers only what the GM was shown.

    The key is as long as allowed, so that nobody can find two requests with the same one.
    """
    return "q" + blake2s(request.model_dump_json().encode(), digest_size=7).hexdigest()


def with_precedents(org: Org, season: Judged, orders: Orders) -> Org:
    """The org after a season, with the verdicts that it may need again."""
    was = season.known.own
    said = _verdicts_by_slot(was, orders)
    requests = [*(each.request for each in was.precedents), *requests_by_slot(was, orders).values()]
    precedents = (
        Precedent(request=each, verdict=said[slot_key(each)])
        for each in dict.fromkeys([*requests, *was.unanswered])
        if slot_key(each) in said and not name_taken(org, each)
    )
    return org.but(precedents=tuple(precedents), unanswered=tuple(season.unanswered))


def _requests(org: Org, budget: Budget) -> list[Request]:
    """A building whose name is taken is left out, as there is nothing to judge."""
    asked: list[Request] = [*budget.build, *(row.pairing for row in budget.in_kind)]
    return [each for each in dict.fromkeys(asked) if not name_taken(org, each)]


def _verdicts_by_slot(org: Org, orders: Orders) -> dict[str, Verdict]:
    remembered = {slot_key(each.request): each.verdict for each in org.precedents}
    return remembered | {key: said for key, said in orders.items() if isinstance(said, Verdict)}
