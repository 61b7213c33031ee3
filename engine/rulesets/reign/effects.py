"""What comes of a roll, before it is decided who hears of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.api.facts import DISMISS, GM, Answer, Prompt, RatingChange, moved
from engine.api.rulings import rulings_on

from . import events
from .contest import Contest
from .events import Plan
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
from .qualities import MAX_RATING, Quality

TARGETS_SEEN_AT = 6
"""The height at which being informed of a company also tells whom it is acting against."""


@dataclass(frozen=True)
class Effect:
    actor: Org
    target: Org | None
    event: events.Attempt
    """The result alone. `reports` adds who rolled what, as far as each seat may know."""
    changes: Sequence[RatingChange] = ()
    prompt: Prompt | None = None
    """A question for the GM, if the result is the GM's to tell."""


def effect(world: World, rolled: Contest) -> Effect:
    actor, action, target, success = rolled.actor, rolled.action, rolled.target, rolled.success
    if target and rolled.stopped and action.against == "espionage":
        return Effect(actor.without_spies_in(target.id), target, events.Unmasked())
    if success is None:
        failed = events.Failed(difficulty=rolled.difficulty, stopped=rolled.stopped)
        return Effect(actor, target, failed)
    if target:
        return _on_rival(world, actor, action, target, success.height)
    if not isinstance(action, Improvement):
        return Effect(actor, None, events.Succeeded(), prompt=_question(actor))
    if not action.permanent:
        return _raise_next_month(actor, None, action.raises)
    actor = actor.shifted(action.raises, 1)
    improved = events.Improved(quality=action.raises, rating=actor.rating(action.raises))
    return Effect(actor, None, improved, moved(actor.id, **{action.raises: 1}))


def pays(ours: int, theirs: int, rules: Rules) -> bool:
    """Whether a raid or an annexation gains what its target loses."""
    return theirs > ours or (rules.gain_from_equal and 0 < theirs == ours < MAX_RATING)


def plan(action: Action, *, with_target: bool = True) -> Plan:
    return Plan(action=action.action, target=(with_target and action.aim) or "")


def _on_rival(world: World, actor: Org, action: Action, target: Org, height: int) -> Effect:
    match action:
        case Seizure(prize=prize):
            gains = pays(actor.rating(prize), target.rating(prize), world.rules)
            return _damage(actor, target, prize, gained=int(gains))
        case Symbolic():
            return _raise_next_month(actor, target, action.quality)
        case Preempt():
            return _damage(actor, target, "might")
        case Unconventional():
            return _damage(actor, target, action.quality)
        case Inform():
            plans = (plan(each, with_target=height >= TARGETS_SEEN_AT) for each in target.declared)
            # A question that came with the order is still the GM's to answer.
            prompt = _question(actor) if action.narration else None
            return Effect(actor, target, events.Informed(plans=tuple(plans)), prompt=prompt)
        case Spy():
            dossier = Dossier(month=world.turn, qualities=target.qualities)
            actor = actor.but(dossiers=actor.dossiers | {target.id: dossier})
            prompt = _question(actor).but(free_form=bool(action.narration))
            return Effect(actor, target, events.Spied(qualities=target.qualities), prompt=prompt)
        case PlantSpy():
            spies = actor.spies.get(target.id, 0) + 1
            actor = actor.but(spies=actor.spies | {target.id: spies})
            return Effect(actor, target, events.Planted(spies=spies))
        case CounterSpy():
            found = events.Hunted(spies=target.spies.get(actor.id, 0))
            return Effect(actor, target.without_spies_in(actor.id), found)
        case ChangeMinds():
            grant = Answer(label="Grant a raise", action="raise", values={"org": actor.id})
            return Effect(actor, target, events.Succeeded(), prompt=_question(actor, grant))
    return Effect(actor, target, events.Succeeded(), prompt=_question(actor))


def _damage(actor: Org, target: Org, quality: Quality, gained: int = 0) -> Effect:
    lost = min(target.rating(quality), 1)
    return Effect(
        actor.shifted(quality, gained),
        target.shifted(quality, -lost),
        events.Damaged(quality=quality, lost=lost, gained=gained),
        moved(target.id, "loss", **{quality: -lost}) + moved(actor.id, "gain", **{quality: gained}),
    )


def _raise_next_month(actor: Org, target: Org | None, quality: Quality) -> Effect:
    held = actor.next_raises.get(quality, 0)
    points = min(MAX_RATING - held, 1)
    actor = actor.but(next_raises=actor.next_raises | {quality: held + points})
    return Effect(actor, target, events.Raised(quality=quality, points=points))


def _question(actor: Org, *more: Answer) -> Prompt:
    return Prompt(seat=GM, answers=(rulings_on(actor.id).tell, *more, DISMISS), free_form=True)
