"""How each org stands, as one seat knows it: from its profile and the facts that the seat saw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.api.facts import GM, Fact, OrgId, Seat, seen_by
from engine.api.ruleset import Fortune
from engine.api.world import Profile, Sighting
from engine.play import books
from engine.play.campaign import Campaign
from engine.play.events import Shared

Turn = tuple[int, Sequence[Fact]]
"""A turn's number and its facts."""


@dataclass(frozen=True)
class Standing:
    profile: Profile
    sighting: Sighting | None
    """Its ratings as they were last seen, unless the seat can see them now."""
    changes: Mapping[str, int]
    """The sum of the known changes to each rating, by name. Of a rival, there may be others."""
    fortune: Fortune | None
    """Only the GM, who knows every org's, has it."""


def standing(campaign: Campaign, seat: Seat, org: OrgId, turns: Sequence[Turn]) -> Standing:
    """A sighting may already hold its own turn's changes, so only later ones are counted."""
    profile = campaign.profile(org, seat)
    sightings = [] if profile.ratings else [profile.seen, *_passed_on(seat, org, turns)]
    sighting = max(filter(None, sightings), key=lambda each: each.turn, default=None)
    later = (facts for turn, facts in turns if not sighting or turn > sighting.turn)
    net = books.net(org, (fact for facts in later for fact in seen_by(seat, facts)))
    changes = {campaign.rating_name(key): net[key] for key in _in_sheet_order(campaign, net)}
    return Standing(profile, sighting, changes, campaign.sheet(org).fortune if seat == GM else None)


def ranked(campaign: Campaign, seat: Seat, turns: Sequence[Turn]) -> list[Standing]:
    """For the GM, by fortune. Another seat has its own org, then the rest as they were founded."""

    def place(each: Standing) -> tuple[bool, bool, int]:
        fortune = each.fortune
        return each.profile.id != seat, not fortune, -fortune.amount if fortune else 0

    return sorted((standing(campaign, seat, org, turns) for org in campaign.world.orgs), key=place)


def _passed_on(seat: Seat, org: OrgId, turns: Sequence[Turn]) -> Iterator[Sighting]:
    """What other orgs spied out of this one, and shared with the seat."""
    for event in (fact.event for _, facts in turns for fact in facts if seat in fact.audience):
        if isinstance(event, Shared) and event.actor == org and event.deed.ratings_seen:
            yield Sighting(event.turn, event.deed.ratings_seen)


def _in_sheet_order(campaign: Campaign, net: Mapping[str, int]) -> list[str]:
    return [key for key in dict.fromkeys((*campaign.ruleset.org.booked, *net)) if net.get(key)]
