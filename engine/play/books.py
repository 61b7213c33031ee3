"""An org's books: the changes to its ratings that it has been told of, and any that it has not."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.api.facts import Fact, OrgId, moved, told
from engine.api.world import World
from engine.base.names import HOUSE_KEY
from engine.play.events import Adjusted


def net(org: OrgId, facts: Iterable[Fact]) -> Counter[str]:
    """The sum of these facts' changes to each of an org's ratings."""
    total = Counter[str]()
    for change in (change for fact in facts for change in fact.changes if change.org == org):
        total[change.rating] += change.by
    return total


def with_untold(
    waiting: Sequence[Fact], before: World[Any, Any], after: World[Any, Any], facts: Sequence[Fact]
) -> tuple[Fact, ...]:
    """What waits for the next reports, with the changes that `facts` did not tell their orgs.

    Each org has one such fact, so that it cannot count the GM's secret edits.
    """
    kept = [fact for fact in waiting if not isinstance(fact.event, Adjusted)]
    earlier = [fact for fact in waiting if isinstance(fact.event, Adjusted)]
    balances = {org: after.balances(org) for org in after.orgs}
    # A track that is new to an org's sheet, or gone from it, has not moved.
    accounted = {org: after.tracks_of(org, org) | before.balances(org) for org in before.orgs}
    for fact in facts:
        for change in fact.changes:
            if change.org in accounted and (change.org in fact.audience or fact.public):
                books = accounted[change.org]
                books[change.rating] = books.get(change.rating, 0) + change.by
    for org, now in balances.items():
        if earlier or accounted.get(org) != now:
            untold = net(org, earlier)
            if org in accounted:
                untold.update(now)
                untold.subtract(accounted[org])
            gone = {key for key in untold if key.startswith(HOUSE_KEY) and key not in now}
            kept += _adjustment(org, {key: by for key, by in untold.items() if key not in gone})
    return tuple(kept)


def uncounted(org: OrgId, facts: Sequence[Fact]) -> list[Fact]:
    """An org's facts with its untold changes as one, though they reached it apart."""
    untold = net(org, (fact for fact in facts if isinstance(fact.event, Adjusted)))
    return [*(f for f in facts if not isinstance(f.event, Adjusted)), *_adjustment(org, untold)]


def _adjustment(org: OrgId, untold: Mapping[str, int]) -> list[Fact]:
    changes = moved(org, **untold)
    return [told([org], Adjusted(target=org), *changes)] if changes else []
