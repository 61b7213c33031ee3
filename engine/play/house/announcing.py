"""Telling each seat how the house rules have changed, as far as it can see them."""

from collections.abc import Iterator

from engine.api.facts import GM, PUBLIC, Fact, told
from engine.api.house.actions import Action
from engine.api.house.system import House
from engine.api.house.tracks import Track
from engine.forms.fields import questions
from engine.play.campaign import Campaign
from engine.play.house import editing
from engine.play.house_events import Defined, Definition


def facts(before: Campaign, after: Campaign) -> Iterator[Fact]:
    """Nobody is told in private what the channel has heard."""
    was, now = before.world.house, after.world.house
    # The channel need not hear of each piece while the GM is still setting up.
    seats = () if before.world.is_setting_up else (PUBLIC, *after.world.orgs)
    news = {seat: _differences(*editing.as_followed(was, now, seat)) for seat in (*seats, GM)}
    for seat, found in news.items():
        heard = [] if seat == PUBLIC else news.get(PUBLIC, [])
        if unheard := tuple(each for each in found if each not in heard):
            yield told([seat], Defined(definitions=unheard))


def touched(was: House, now: House) -> set[str]:
    """The keys that are gone, or mean something else. A new name is neither."""
    return {each.key for each in _differences(was, now) if each.how in ("changed", "removed")}


def _differences(was: House, now: House) -> list[Definition]:
    old, new = _definitions(was), _definitions(now)
    changed = (key for key in old | new if old.get(key) != new.get(key))
    return [_difference(key, old.get(key), new.get(key)) for key in changed]


def _difference(key: str, was: Track | Action | None, now: Track | Action | None) -> Definition:
    found = Definition(
        key=key, what="track" if isinstance(was or now, Track) else "action", how="added"
    )
    if not (was and now):
        return found.but(how="removed") if was else found
    asked = (each for each in questions(type(now)) if each.key != "name")
    parts = tuple(each.label for each in asked if getattr(was, each.key) != getattr(now, each.key))
    return found.but(
        how="changed" if parts else "renamed",
        parts=parts,
        once_called="" if was.name == now.name else was.name,
    )


def _definitions(house: House) -> dict[str, Track | Action]:
    return {**house.tracks, **house.actions}
