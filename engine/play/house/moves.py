"""The GM's acts on tracks and house actions."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.house.actions import Action
from engine.api.house.tracks import Track
from engine.forms.form import Move


class HouseAct(Move):
    """These have a screen of their own, and so are left out of the GM's menu."""

    gm_only = True


class AddTrack(HouseAct, Track):
    label = "Add a track"
    hint = "An extra rating, a goal or a clock."
    action: Literal["add_track"] = "add_track"


class ChangeTrack(HouseAct, Track):
    label = "Change a track"
    hint = "Whatever uses it follows a new name."
    action: Literal["change_track"] = "change_track"
    which: Annotated[str, Field(title="Track")]


class AddAction(HouseAct, Action):
    label = "Add an action"
    hint = "An order of your own making, with a cost, a roll and outcomes."
    action: Literal["add_action"] = "add_action"


class ChangeAction(HouseAct, Action):
    label = "Change an action"
    hint = "Orgs that have filed it are told."
    action: Literal["change_action"] = "change_action"
    which: Annotated[str, Field(title="Action")]


class Remove(HouseAct):
    label = "Remove"
    hint = "Takes a track or an action out of the house rules. The history keeps it."
    look_first = True
    action: Literal["remove"] = "remove"
    which: Annotated[str, Field(title="Track or action", description="Remove which?")]


ACTS = (AddTrack, ChangeTrack, AddAction, ChangeAction, Remove)
