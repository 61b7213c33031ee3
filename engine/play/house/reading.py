"""A scenario's tracks and actions, and the values that its orgs start with."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.api.facts import OrgId
from engine.api.house.actions import Action
from engine.api.house.tracks import Amount, Track
from engine.base.model import Model, Values
from engine.forms.answers import read
from engine.forms.fields import questions
from engine.forms.form import Form
from engine.play import shifts
from engine.play.campaign import Campaign
from engine.play.house import checks, editing, vocabulary
from engine.play.house.moves import AddAction, AddTrack

KEY = "tracks"
"""The key of a scenario's org that holds its values."""
Within = Callable[[str, int, Values], AbstractContextManager[None]]
"""Says in which table of the file a refusal arose."""


class Held(Model):
    tracks: Annotated[dict[str, Amount], Field(default_factory=dict)]


def with_tracks(campaign: Campaign, written: Sequence[Values], within: Within) -> Campaign:
    asked, places = Form(AddTrack, {"owner": vocabulary.owners(campaign)}).questions, {}
    # Tracks can name each other, so all get their keys before any `each_turn` is read.
    for number, values in enumerate(written, 1):
        with within("Track", number, values):
            track, house = read(Track, values, asked), campaign.world.house
            checks.track_name(campaign, track.name)
        places[key := house.new_key(track.name)] = number, values
        campaign = editing.with_house(campaign, house.but(tracks=house.tracks | {key: track}))
    house, sources = campaign.world.house, vocabulary.sources(campaign)
    tracks = dict(house.tracks)
    for key, (number, values) in places.items():
        with within("Track", number, values):
            tracks[key] = tracks[key].but(each_turn=checks.source(tracks[key].each_turn, sources))
            checks.each_turn(tracks[key], tracks)
    return editing.with_house(campaign, house.but(tracks=tracks))


def with_actions(campaign: Campaign, written: Sequence[Values], within: Within) -> Campaign:
    asked = Form(AddAction, vocabulary.action_choices(campaign)).questions if written else ()
    for number, values in enumerate(written, 1):
        with within("Action", number, values):
            checks.takes_actions(campaign)
            campaign = editing.with_action(campaign, "", read(Action, values, asked))
    return campaign


def with_values(campaign: Campaign, org: OrgId, written: Values) -> Campaign:
    choices = tuple(shifts.track_choices(campaign.world, org))
    asked = [replace(each, choices=choices) for each in questions(Held)]
    values = read(Held, {KEY: written[KEY]}, asked).tracks
    return campaign.but(world=shifts.with_tracks(campaign.world, org, values))
