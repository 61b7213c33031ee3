"""What tracks do by themselves: they move when a turn ends, and ask the GM when they fill."""

from collections.abc import Iterator
from typing import Any

from engine.api.facts import DISMISS, GM, Answer, Fact, Prompt, Seat, moved, told
from engine.api.house.tracks import Holder
from engine.api.ruleset import Outcome
from engine.api.rulings import rulings_on
from engine.api.world import AnyWorld
from engine.play.house_events import Advanced, Due, Filled, Ticked


def after_step(before: AnyWorld, outcome: Outcome[Any]) -> Outcome[Any]:
    world = outcome.world
    if not world.house.tracks:
        return outcome
    facts = [*outcome.facts, *filled(before, world)]
    if world.turn == before.turn:
        return Outcome(world, facts)
    ticked = _tick(world)
    return Outcome(ticked.world, [*facts, *ticked.facts, *filled(world, ticked.world)])


def filled(before: AnyWorld, after: AnyWorld) -> Iterator[Fact]:
    """For each track with a `when_full` that has just reached its highest value."""
    for key, track in after.house.tracks.items():
        was = before.house.tracks.get(key)
        for holder, now in after.tracks.items() if was and track.when_full else ():
            then = before.tracks.get(holder, {}).get(key)
            if was and then is not None and then < was.max and now.get(key) == track.max:
                if audience := [seat for seat in after.watchers(holder, key) if seat != GM]:
                    yield told(audience, Filled(target=holder, track=key))
                due = Due(target=holder, track=key, note=track.when_full)
                yield told([GM], due, prompt=_asking(holder))


def _asking(holder: Holder) -> Prompt:
    tell, edit = rulings_on(holder)
    answers = (tell, edit) if holder else (Answer(label=tell.label, action=tell.action),)
    return Prompt(seat=GM, answers=(*answers, DISMISS))


def _tick(before: AnyWorld) -> Outcome[Any]:
    """Every value is read from the world as it was before any was added."""
    world, facts = before, list[Fact]()
    moving = {key: track for key, track in before.house.tracks.items() if track.each_turn}
    for holder, held in before.tracks.items() if moving else ():
        ratings = before.orgs[holder].balances if holder else {}
        values = ratings | before.tracks.get("", {}) | held
        by_audience: dict[tuple[Seat, ...], dict[str, int]] = {}
        for key in (each for each in moving if each in held):
            track, source = moving[key], moving[key].each_turn
            added = source if isinstance(source, int) else values.get(source, 0)
            value = track.clamped(held[key] + added)
            if not (by := value - held[key]):
                continue
            world = world.gaining(holder, {key: by})
            if holder:
                by_audience.setdefault(before.watchers(holder, key), {})[key] = by
            else:
                event = Advanced(track=key, by=by, value=value, low=track.min, high=track.max)
                facts.append(told(before.watchers("", key), event, *moved("", **{key: by})))
        facts += (
            told(audience, Ticked(target=holder, amounts=amounts), *moved(holder, **amounts))
            for audience, amounts in by_audience.items()
        )
    return Outcome(world, facts)
