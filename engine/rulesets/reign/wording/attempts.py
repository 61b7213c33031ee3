"""A rolled action in words, for those who see its roll."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api.text import aside, bold, counted, counted_dice
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..qualities import rated, tally
from .month import listing
from .verbs import VERBS

WORDING = Wording()

_STOPPED = "❌ Fails: the defence cancels its matching dice"
_IMPROVED_BY = {"train": "from training", "culture": "from culture", "stature": "from renown"}


@WORDING.of
def _failed(event: events.Failed, say: Narrator) -> Words:
    verb, target = VERBS[event.action], event.target
    why = f"no matching dice show {event.difficulty} or more"
    why = why if event.difficulty > 1 else "no dice match"
    return Words(
        _lines(event, say, _STOPPED if event.stopped else f"❌ Fails: {why}"),
        [
            f"❌ {say.org(event.actor)} fails to {verb.aiming(target and say.org(target))}: "
            + ("the defence holds" if event.stopped else why)
        ],
        f"fails to {verb.aiming(target and say.name(target))}",
    )


@WORDING.of
def _unmasked(event: events.Unmasked, say: Narrator) -> Words:
    return Words(
        _lines(event, say, _STOPPED, "Unmasked: any spies there are lost"),
        [f"{_headline(event, say)}, and is unmasked: any spies there are lost"],
        f"is unmasked by {say.name(event.target)}",
    )


@WORDING.of
def _damaged(event: events.Damaged, say: Narrator) -> Words:
    actor, target, quality = say.name(event.actor), say.name(event.target), event.quality
    if not event.lost:
        nothing = f"has no {quality.title()} to lose"
        words = _success(event, say, [f"{target} {nothing}"], f", which {nothing}")
        return replace(words, phrase=f"{words.phrase} but finds no {quality.title()}")
    lines, ending = [f"{target} {tally({quality: -event.lost})}"], ", which loses"
    if event.gained:
        lines, ending = [*lines, f"{actor} {tally({quality: event.gained})}"], " and takes"
    words = _success(event, say, lines, f"{ending} {event.lost} {quality.title()}")
    return replace(words, causes={"loss": f"lost to {actor}", "gain": f"taken from {target}"})


@WORDING.of
def _raised(event: events.Raised, say: Narrator) -> Words:
    if not event.points:
        limit = f"month's {event.quality.title()} can be raised no further"
        return _success(event, say, [f"Next {limit}"], f", but next {limit}")
    gain = f"{tally({event.quality: event.points})} next month"
    return replace(_success(event, say, [gain], f": {gain}"), phrase=f"gets {gain}")


@WORDING.of
def _improved(event: events.Improved, say: Narrator) -> Words:
    gain = f"{tally({event.quality: 1})} for good"
    return replace(
        _success(event, say, [f"{gain}: now {event.rating}"], f": {gain}"),
        phrase=f"raises {event.quality.title()} to {event.rating}",
        causes={"": _IMPROVED_BY[event.action]},
    )


@WORDING.of
def _informed(event: events.Informed, say: Narrator) -> Words:
    plans = _plans(event.plans, say)
    return _findings(
        event, say, ["Its actions this month:", *plans] if plans else ["It takes no action"]
    )


@WORDING.of
def _plans_found(event: events.PlansFound, say: Narrator) -> Words:
    plans = _plans(event.plans, say) or ["It took none"]
    return Words([f"👂 The actions of {say.org(event.actor)}", *plans])


def _plans(plans: Sequence[events.Plan], say: Narrator) -> list[str]:
    return [f"• {listing(each, say)}" for each in plans]


@WORDING.of
def _spied(event: events.Spied, say: Narrator) -> Words:
    return _findings(event, say, _qualities(event.found))


@WORDING.of
def _qualities_found(event: events.QualitiesFound, say: Narrator) -> Words:
    return Words([f"🕵️ The qualities of {say.org(event.actor)}", *_qualities(event)])


def _qualities(found: events.QualitiesFound) -> list[str]:
    each = rated(found.qualities)
    return [" · ".join(each[:3]), " · ".join(each[3:])]


@WORDING.of
def _succeeded(event: events.Succeeded, say: Narrator) -> Words:
    return _findings(event, say, [aside("What comes of it is up to the GM")])


@WORDING.of
def _planted(event: events.Planted, say: Narrator) -> Words:
    bonus = f"+{counted_dice(event.spies)} when it next spies there"
    return _success(event, say, [bonus], f": {bonus}")


@WORDING.of
def _hunted(event: events.Hunted, say: Narrator) -> Words:
    if not event.spies:
        return _success(event, say, ["It has no spies here"], ", which has none here")
    found = f"{counted(event.spies, 'spy', 'spies')} found and removed"
    words = _success(event, say, [found], f": {found}")
    return replace(words, phrase=f"removes the spies of {say.name(event.target)}")


def _success(event: events.Attempt, say: Narrator, result: Sequence[str], ending: str) -> Words:
    """`ending` gives the result as the end of the headline."""
    return Words(
        _lines(event, say, f"✅ Succeeds with {bold(event.success)}", *result),
        [_headline(event, say) + ending],
        VERBS[event.action].doing(event.target and say.name(event.target)),
    )


def _findings(event: events.Attempt, say: Narrator, found: Sequence[str]) -> Words:
    """A report gives the set, because its height guides how much the GM tells."""
    words = _success(event, say, found, f", and succeeds with {event.success}")
    return replace(words, brief=[*words.brief, *found])


def _headline(event: events.Attempt, say: Narrator) -> str:
    verb, target = VERBS[event.action], event.target and say.org(event.target)
    return f"{verb.icon} {say.org(event.actor)} {verb.doing(target)}"


def _lines(event: events.Attempt, say: Narrator, *result: str) -> list[str]:
    return [
        _headline(event, say),
        *([aside(str(event.working))] if event.working else []),
        f"🎲 Rolls {event.roll}",
        *([f"🛡️ Defence rolls {event.defence}"] if event.defence else []),
        *(["🛡️ Undefended"] if event.undefended else []),
        *result,
    ]
