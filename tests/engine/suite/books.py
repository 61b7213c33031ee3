"""Holding the books against the sheets."""

from collections import Counter

from engine.api.facts import GM, seen_by
from engine.play import books


def held(world, holder, seat):
    """The booked ratings and the tracks that a seat can see. The holder "" is the world."""
    return (world.orgs[holder].balances if holder else {}) | world.tracks_of(holder, seat)


def assert_books_add_up(before, change):
    """For each org and for the GM. Returns the keys of all that moved."""
    after, moved = change.campaign, set()
    for holder in ("", *(org for org in before.world.orgs if org in after.world.orgs)):
        for seat in filter(None, (GM, holder)):
            was, now = (held(each.world, holder, seat) for each in (before, after))
            told = books.net(holder, seen_by(seat, change.facts))
            if seat != GM:
                told.update(books.net(holder, after.for_next_report))
                told.subtract(books.net(holder, before.for_next_report))
            actual = Counter({key: value - was.get(key, 0) for key, value in now.items()})
            # A track that is new to a sheet, or gone from it, has not moved.
            tracks = before.world.house.tracks | after.world.house.tracks
            for key in tracks.keys() & (was.keys() ^ now.keys()):
                del told[key], actual[key]
            assert told == actual, f"{seat}'s books for {holder or 'the world'}"
            moved.update(key for key in actual if actual[key])
    return moved
