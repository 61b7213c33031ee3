"""The numbers that a seat can see, by name: an org's ratings and tracks, and the world's tracks."""

from typing import NamedTuple

from engine.api.facts import GM, OrgId, Seat
from engine.api.house.tracks import Holder
from engine.base.text import gauge
from engine.play.campaign import Campaign


class Level(NamedTuple):
    value: int
    low: int
    high: int
    is_secret: bool


def tracks(campaign: Campaign, holder: Holder, seat: Seat) -> dict[str, Level]:
    every = campaign.world.house.tracks
    return {
        every[key].name: Level(value, every[key].min, every[key].max, every[key].is_secret)
        for key, value in campaign.world.tracks_of(holder, seat).items()
    }


def values(campaign: Campaign, holder: Holder, seat: Seat) -> dict[str, int]:
    return {name: level.value for name, level in tracks(campaign, holder, seat).items()}


def bars(campaign: Campaign, holder: Holder, seat: Seat) -> list[str]:
    return [
        f"{name} {gauge(value, low, high)}{' 🙈' if is_secret else ''}"
        for name, (value, low, high, is_secret) in tracks(campaign, holder, seat).items()
    ]


def numbers(campaign: Campaign, org: OrgId, seat: Seat) -> dict[str, int]:
    """Its ratings, and then its tracks."""
    shown = campaign.sheet(org) if seat in (GM, org) else campaign.profile(org, seat)
    return {**shown.ratings, **values(campaign, org, seat)}
