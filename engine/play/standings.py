"""How each org stands, as one seat knows it: from its profile and the facts that the seat saw."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.api.facts import GM, Fact, OrgId, Seat, seen_by
from engine.api.house_orders.events import Spied
from engine.api.ruleset import Fortune
from engine.api.world import Profile, Sighting
from engine.play import books, levels
from engine.play.campaign import Campaign
from engine.play.events import Shared

Turn = tuple[int, Sequence[Fact]]
"""A turn's number and its facts."""


@dataclass(frozen=True)
class Standing:
    profile: Profile
    tracks: Mapping[str, int]
    """Those that the seat can see now, by name."""
    sighting: Sighting | None
    """Its ratings as they were last seen, unless the seat can see them now."""
    changes: Mapping[str, int]
    """The sum of the known changes to each rating, by name. Of a rival, there may be others."""
    fortune: Fortune | None
    """Only the GM, who knows every org's, has it."""


def standing(campaign: Campaign, seat: Seat, org: OrgId, turns: Sequence[Turn]) -> Standing:
    """A sighting may already hold its own turn's changes, so only later ones are counted."""
    profile = campaign.profile(org, seat)
    tracks = levels.values(campaign, org, seat)
    sightings = [] if profile.ratings else [profile.seen]
    sightings += _spied(campaign, seat, org, turns, {*profile.ratings, *tracks})
    sighting = max(filter(None, reversed(sightings)), key=lambda each: each.turn, default=None)
    later = (facts for turn, facts in turns if not sighting or turn > sighting.turn)
    net = books.net(org, (fact for facts in later for fact in seen_by(seat, facts)))
    changes = {campaign.rating_name(key): net[key] for key in _in_sheet_order(campaign, net)}
    fortune = campaign.sheet(org).fortune if seat == GM else None
    return Standing(profile, tracks, sighting, changes, fortune)


def ranked(campaign: Campaign, seat: Seat, turns: Sequence[Turn]) -> list[Standing]:
    """For the GM, by fortune. Another seat has its own org, then the rest as they were founded."""

    def place(each: Standing) -> tuple[bool, bool, int]:
        fortune = each.fortune
        return each.profile.id != seat, not fortune, -fortune.amount if fortune else 0

    return sorted((standing(campaign, seat, org, turns) for org in campaign.world.orgs), key=place)


def _spied(
    campaign: Campaign, seat: Seat, org: OrgId, turns: Sequence[Turn], in_view: Container[str]
) -> Iterator[Sighting]:
    """What house actions showed the seat of this org, and what others spied out and shared."""
    name = campaign.world.house.name
    for turn, fact in ((turn, fact) for turn, facts in turns for fact in facts):
        event = fact.event
        if isinstance(event, Shared | Spied) and seat in fact.audience and event.deed.actor == org:
            seen = {name(key): value for key, value in event.deed.ratings_seen.items()}
            if ratings := {key: value for key, value in seen.items() if key not in in_view}:
                yield Sighting(event.turn if isinstance(event, Shared) else turn, ratings)


def _in_sheet_order(campaign: Campaign, net: Mapping[str, int]) -> list[str]:
    keys = *campaign.ruleset.org.booked, *campaign.world.house.tracks, *net
    # A track that is gone has no value to have changed, and a new one may have its name.
    gone = campaign.world.house.former
    return [key for key in dict.fromkeys(keys) if net.get(key) and key not in gone]
