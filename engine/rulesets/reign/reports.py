"""Who hears what of an action, and in which order."""

from collections.abc import Iterable

from engine.api.facts import GM, Fact, finding, private, public, told, under

from . import events
from .contest import Contest
from .defences import Kind
from .effects import Effect
from .known import unconquered
from .orders import Action, Attack
from .org import Org, World

ATTACKS = "Attacks"
CONQUESTS = "Conquests"
ACTIONS = "Actions"
SUFFERED = "Against you"
SPOILS = "Spoils"
SECTIONS = (ATTACKS, CONQUESTS, ACTIONS, SUFFERED, SPOILS)


def arranged(world: World, facts: Iterable[Fact]) -> list[Fact]:
    """Public facts go company by company: the order of play would show where secrets fell."""
    places = {org: place for place, org in enumerate(world.orgs)}

    def place(fact: Fact) -> tuple[int, int]:
        is_open = fact.section in (ATTACKS, CONQUESTS)
        return SECTIONS.index(fact.section), places[fact.event.actor] if is_open else 0

    return sorted(facts, key=place)


def of_skip(world: World, org: Org, action: Action, obstacle: events.Obstacle) -> list[Fact]:
    why = events.Obstructed(actor=org.id, action=action.action, obstacle=obstacle)
    if not isinstance(action, Attack):
        return [private(org.id, why, section=ACTIONS)]
    # A target that has gone is not named, as the attack on it may never have been announced.
    target = action.target if action.target in unconquered(world) else ""
    skipped = events.Skipped(actor=org.id, target=target, action=action.action)
    return under(ATTACKS, [public(skipped), private(org.id, why.but(announced=True))])


def of_roll(rolled: Contest, effect: Effect) -> list[Fact]:
    actor, action, changes = rolled.actor.id, rolled.action, effect.changes
    own = effect.event.but(
        actor=actor,
        target=action.aim or "",
        action=action.action,
        narration=action.narration,
        roll=rolled.attack,
        success=rolled.success,
    )
    undefended = bool(action.aim and action.against and not rolled.defence)
    whole = own.but(defence=rolled.defence, undefended=undefended)
    if isinstance(action, Attack):
        return [public(whole, *changes, section=ATTACKS)]

    working = rolled.working
    found = finding(actor, own.found) if isinstance(own, events.Informed | events.Spied) else None
    facts = [
        told([GM], whole.but(working=working), *changes, section=ACTIONS, prompt=effect.prompt),
        # Neither side sees the other's dice: a pool gives away ratings, and can name its owner.
        told([actor], own.but(working=working), *changes, section=ACTIONS, prompt=found),
    ]
    if action.aim and action.against and (felt := _felt(whole, action.against)):
        facts.append(told([action.aim], felt, *changes, section=SUFFERED))
    return facts


def _felt(attempt: events.Attempt, against: Kind) -> events.Felt | None:
    """The target learns that it defended, or what it lost."""
    defended = events.Defended(target=attempt.target, against=against, defence=attempt.defence)
    known = defended.model_dump(exclude_unset=True)
    match attempt:
        case events.Damaged(lost=1):
            return events.Struck(**known, action=attempt.action, quality=attempt.quality)
        case events.Unmasked():
            return events.Caught(**known, actor=attempt.actor)
        case events.Hunted(spies=spies) if spies:
            return events.SpiesLost(
                **known, actor=attempt.actor, action=attempt.action, spies=spies
            )
    return defended if attempt.defence else None
