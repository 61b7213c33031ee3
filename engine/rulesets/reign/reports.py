"""Who hears what of an action, and in which order."""

from collections.abc import Iterable

from engine.api.facts import DISMISS, GM, PUBLIC, Fact, Prompt, private, public
from engine.api.text import aside, bold, quotation

from .contest import Contest
from .defences import DEFENCES
from .effects import Effect
from .orders import Action, Attack, Inform, Police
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
        return SECTIONS.index(fact.section), places[fact.actor] if fact.public and fact.actor else 0

    return sorted(facts, key=place)


def skipped(org: Org, action: Action, reason: str) -> list[Fact]:
    headline = f"🚫 {bold(org.name)} skips: {action.label}"
    why = private(org.id, (headline, reason), section=ACTIONS, actor=org.id)
    if isinstance(action, Attack):
        return [why.but(audience=(PUBLIC,), lines=(headline,), section=ATTACKS), why]
    return [why]


def told(rolled: Contest, effect: Effect) -> list[Fact]:
    actor, action, defence = rolled.actor, rolled.action, rolled.defence
    head = [_headline(rolled), *quotation(action.narration)]
    attack = f"🎲 Rolls {rolled.attack}"
    defended = f"🛡️ Defence rolls {defence}" if defence else "🛡️ Undefended"
    rolls = [attack, defended] if action.aim and action.against else [attack]
    result = [_verdict(rolled), *effect.lines]
    whole = public(
        (*head, *rolls, *result),
        section=ATTACKS,
        actor=actor.id,
        dice=(rolled.attack.faces, *([defence.faces] if defence else [])),
    )
    if isinstance(action, Attack):
        return [whole]

    head.append(aside(rolled.working))
    prompt = Prompt(seat=GM, answers=(*effect.rulings, DISMISS)) if effect.rulings else None
    hidden = whole.but(section=ACTIONS)
    return [
        hidden.but(audience=(GM,), lines=(*head, *rolls, *result), prompt=prompt),
        # Neither side sees the other's dice: a pool gives away ratings, and can name its owner.
        hidden.but(audience=(actor.id,), lines=(*head, attack, *result), dice=whole.dice[:1]),
        *_for_target(rolled, effect),
    ]


def _headline(rolled: Contest) -> str:
    action = rolled.action
    whom = {Inform: "the world", Police: "crime"}.get(type(action), "")
    whom = bold(rolled.target.name) if rolled.target else whom
    return f"{action.icon} {bold(rolled.actor.name)} {action.verb} {whom}".rstrip()


def _verdict(rolled: Contest) -> str:
    if success := rolled.success:
        return f"✅ Succeeds with {bold(success)}"
    if rolled.stopped:
        return "❌ Fails: the defence cancels its matching dice"
    if rolled.difficulty > 1:
        return f"❌ Fails: no matching dice show {rolled.difficulty} or more"
    return "❌ Fails: no dice match"


def _for_target(rolled: Contest, effect: Effect) -> list[Fact]:
    """The target learns that it defended, or what it lost."""
    target, kind, defence = rolled.target, rolled.action.against, rolled.defence
    if not target or not kind or not (defence or effect.for_target):
        return []
    verb = "defends against" if defence else "suffers from"
    lines = (
        f"🛡️ {bold(target.name)} {verb} {DEFENCES[kind].meets}",
        *([f"🎲 Rolls {defence}"] if defence else []),
        *effect.for_target,
    )
    dice = (defence.faces,) if defence else ()
    return [Fact(audience=(target.id,), lines=lines, section=SUFFERED, dice=dice)]
