"""What one seat knows of a rival, from its profile and the facts that the seat saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.api.deals import Agreed, Deal
from engine.api.facts import Fact, OrgId, Seat, seen_by
from engine.base.text import aside, counted
from engine.play import reports
from engine.play.campaign import Campaign
from engine.play.events import Exposed, Shared
from engine.play.reports import Item, Part
from engine.play.standings import Standing, Turn, standing

TO_US, BY_US = "What it did to you", "What you did to it"
TOLD, DEALS = "Its secrets that were shared", "Its deals"
NEWS, DEEDS = "News of it", "What else it did"
TURNS_SHOWN = 3
"""How many turns each part tells of: the latest in which it has anything to tell."""


@dataclass(frozen=True)
class Dossier:
    standing: Standing
    parts: Sequence[Part]


def dossier(campaign: Campaign, seat: Seat, org: OrgId, turns: Iterable[Turn]) -> Dossier:
    """The turns come oldest first. Only the facts that involve the org are kept from each."""
    known = [
        (turn, [fact for fact in seen_by(seat, facts) if fact.involves(org)])
        for turn, facts in turns
    ]
    parts = []
    for heading in (TO_US, BY_US, TOLD, DEALS, NEWS, DEEDS):
        under = [
            (turn, [fact for fact in facts if _heading(fact, seat, org) == heading])
            for turn, facts in known
        ]
        if items := _latest(campaign, under):
            parts.append(Part(heading, items))
    return Dossier(standing(campaign, seat, org, known), parts)


def _heading(fact: Fact, seat: Seat, org: OrgId) -> str | None:
    if isinstance(fact.event, Deal):
        return DEALS if isinstance(fact.event, Agreed) else None
    if isinstance(fact.event, Shared) and fact.actor == org:
        return TOLD
    if _did(fact, org, seat):
        return TO_US
    if _did(fact, seat, org):
        return BY_US
    if not fact.actor:
        return NEWS
    return DEEDS if fact.actor == org else None


def _did(fact: Fact, doer: Seat, other: Seat) -> bool:
    event = fact.event
    if isinstance(event, Shared):
        return (event.by, event.to) == (doer, other)
    if isinstance(event, Exposed):
        # An exposure is done to the secret's owner, and the secret was not done to its exposer.
        exposes = (event.by, event.actor) == (doer, other)
        return exposes or (event.actor == doer and other in event.deed.about)
    return fact.actor == doer and fact.involves(other)


def _latest(campaign: Campaign, turns: Sequence[Turn]) -> list[Item]:
    """An item for each turn, newest first."""
    items = []
    for turn, facts in reversed(turns):
        if lines := [line for item in reports.news(campaign, facts) for line in item.lines]:
            items.append(Item([aside(campaign.turn_name(turn)), *lines]))
    if left := len(items[TURNS_SHOWN:]):
        items[TURNS_SHOWN:] = [Item([aside(f"And in {counted(left, 'earlier turn')}.")])]
    return items
