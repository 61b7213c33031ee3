"""What comes of a roll, before it is decided who hears of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.api.facts import Answer
from engine.api.rulings import rulings_on
from engine.api.text import bold, counted, counted_dice

from .contest import Contest
from .known import in_words
from .orders import (
    Action,
    ChangeMinds,
    CounterSpy,
    Improvement,
    Inform,
    PlantSpy,
    Preempt,
    Seizure,
    Spy,
    Symbolic,
    Unconventional,
)
from .org import Dossier, Org, Rules, World
from .qualities import MAX_RATING, Quality, tally

TARGETS_SEEN_AT = 6
"""The height at which being informed of a company also tells whom it is acting against."""


@dataclass(frozen=True)
class Effect:
    actor: Org
    target: Org | None
    lines: Sequence[str] = ()
    """For whoever sees the roll."""
    for_target: Sequence[str] = ()
    """What the target of a secret action learns."""
    rulings: tuple[Answer, ...] = ()
    """The GM's answers, if the result is the GM's to tell."""


def effect(world: World, rolled: Contest) -> Effect:
    actor, action, target, success = rolled.actor, rolled.action, rolled.target, rolled.success
    if target and rolled.stopped and action.against == "espionage":
        return _caught(actor, target)
    if success is None:
        return Effect(actor, target)
    if target:
        return _on_rival(world, actor, action, target, success.height)
    if not isinstance(action, Improvement):
        return _for_the_gm(actor, None)
    if not action.permanent:
        return _raise_next_month(actor, None, action.raises)
    actor = actor.shifted(action.raises, 1)
    gain = f"{tally({action.raises: 1})} for good: now {actor.rating(action.raises)}"
    return Effect(actor, None, [gain])


def pays(ours: int, theirs: int, rules: Rules) -> bool:
    """Whether a raid or an annexation gains what its target loses."""
    return theirs > ours or (rules.gain_from_equal and 0 < theirs == ours < MAX_RATING)


def listing(world: World, action: Action, *, with_target: bool = True) -> str:
    """A declared action in a few words."""
    aim = action.aim if with_target else None
    return action.in_words(world.name_of(aim) if aim else "")


def _on_rival(world: World, actor: Org, action: Action, target: Org, height: int) -> Effect:
    match action:
        case Seizure():
            return _seize(world, actor, target, action.prize)
        case Symbolic():
            return _raise_next_month(actor, target, action.quality)
        case Preempt():
            return _damage(actor, target, "might")
        case Unconventional():
            return _damage(actor, target, action.quality)
        case Inform():
            seen = height >= TARGETS_SEEN_AT
            plans = [f"• {listing(world, each, with_target=seen)}" for each in target.declared]
            lines = ["Its actions this month:", *plans] if plans else ["It takes no action"]
            # A question that came with the order is still the GM's to answer.
            if action.narration:
                return _for_the_gm(actor, target, lines)
            return Effect(actor, target, lines)
        case Spy():
            dossier = Dossier(month=world.turn, qualities=target.qualities)
            actor = actor.but(dossiers=actor.dossiers | {target.id: dossier})
            return _for_the_gm(actor, target, in_words(dossier))
        case PlantSpy():
            spies = actor.spies.get(target.id, 0) + 1
            actor = actor.but(spies=actor.spies | {target.id: spies})
            return Effect(actor, target, [f"+{counted_dice(spies)} when it next spies there"])
        case CounterSpy():
            return _remove_spies(actor, target)
        case ChangeMinds():
            grant = Answer(label="Grant a raise", action="raise", values={"org": actor.id})
            return _for_the_gm(actor, target, more=(grant,))
    return _for_the_gm(actor, target)


def _damage(actor: Org, target: Org, quality: Quality) -> Effect:
    if target.rating(quality) == 0:
        return Effect(actor, target, [f"{target.name} has no {quality.title()} to lose"])
    loss = f"{target.name} {tally({quality: -1})}"
    return Effect(actor, target.shifted(quality, -1), [loss], [loss])


def _seize(world: World, actor: Org, target: Org, quality: Quality) -> Effect:
    harm = _damage(actor, target, quality)
    if pays(actor.rating(quality), target.rating(quality), world.rules):
        gain = f"{actor.name} {tally({quality: 1})}"
        return Effect(actor.shifted(quality, 1), harm.target, [*harm.lines, gain])
    return harm


def _raise_next_month(actor: Org, target: Org | None, quality: Quality) -> Effect:
    held = actor.next_raises.get(quality, 0)
    if held == MAX_RATING:
        return Effect(actor, target, [f"Next month's {quality.title()} can be raised no further"])
    actor = actor.but(next_raises=actor.next_raises | {quality: held + 1})
    return Effect(actor, target, [f"{tally({quality: 1})} next month"])


def _for_the_gm(
    actor: Org, target: Org | None, lines: Sequence[str] = (), more: tuple[Answer, ...] = ()
) -> Effect:
    tell = rulings_on(actor.id).tell
    return Effect(actor, target, lines or ["The GM will say more"], rulings=(tell, *more))


def _caught(actor: Org, target: Org) -> Effect:
    """Counter-espionage has stopped the attempt."""
    return Effect(
        actor.without_spies_in(target.id),
        target,
        ["Unmasked: any spies there are lost"],
        [f"Stopped: it was {bold(actor.name)}", "Any spies of theirs are removed"],
    )


def _remove_spies(actor: Org, suspect: Org) -> Effect:
    if actor.id not in suspect.spies:
        return Effect(actor, suspect, ["It has no spies here"])
    spies = counted(suspect.spies[actor.id], "spy", "spies")
    return Effect(
        actor,
        suspect.without_spies_in(actor.id),
        [f"{spies} found and removed"],
        [f"It loses {spies} in {bold(actor.name)}"],
    )
