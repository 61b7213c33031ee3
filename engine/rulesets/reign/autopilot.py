"""The autopilot's options: each action at its chance times its worth, less the wear it causes.

It leaves alone whatever needs the GM to invent a result.
"""

from collections.abc import Iterator, Sequence

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.facts import OrgId
from engine.api.forms import Pass
from engine.api.ruleset import Orders

from . import limits
from .chances import chance
from .known import Known, Threat
from .odds import UNOPPOSED, spied_defence
from .orders import (
    Action,
    Annex,
    CounterSpy,
    Culture,
    Defend,
    Inform,
    PlantSpy,
    Preempt,
    Raid,
    Spy,
    Stature,
    Symbolic,
    Train,
    Unconventional,
    Yield,
)
from .org import DEFEND, Org
from .outlook import after, before
from .pools import for_action
from .prospects import Prospect, prospect, struck
from .qualities import QUALITIES, Quality
from .sets import Pool
from .temperaments import WEIGHTS

PURSUITS = Pursuits(raises=QUALITIES, takes=QUALITIES)

MAX_ACTIONS = 4
MIN_ODDS = 0.08
"""A longer shot is not worth a line in the report. Two dice match 1 time in 10."""
LIKELY_DEFENCE = Pool(5)
VITAL: tuple[Quality, ...] = ("territory", "sovereignty")
"""No company is conquered while it has both of these."""
OPENING_MONTHS = 3
"""In these it spares the vital qualities, so that a new player has time to learn the game."""
IMPROVEMENTS = (Train(), Culture(permanent=True), Stature(permanent=True), Culture(), Stature())
HARMLESS = (Symbolic, Spy, PlantSpy, Inform, CounterSpy)


def options(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    known = outlook.known
    if known.step == DEFEND:
        yield _answer(known.own, known.threats[slot])
        return
    yield Option(None if orders else Pass(), 0, "nothing is worth the wear on its defences")
    earlier = before(slot, orders)
    if len(earlier) >= MAX_ACTIONS:
        return
    org = after(known, earlier)
    for action in _actions(outlook, earlier):
        hoped = prospect(outlook, action)
        if hoped and (odds := _odds(known, org, action)) >= MIN_ODDS:
            yield _option(org, action, hoped, odds)


def _answer(org: Org, threat: Threat) -> Option:
    if "attack" not in org.defends:
        return Option(Yield(), 1, "its standing choice is not to defend")
    if threat.label == Symbolic.label:
        return Option(Yield(), 1, "a symbolic attack costs it nothing")
    return Option(Defend(), 1, "it could lose a point for good")


def _actions(outlook: Outlook[Known], earlier: Sequence[Action]) -> Iterator[Action]:
    """In a month it tries each kind of action once, and strikes one blow at most."""
    actions: list[Action] = [*IMPROVEMENTS]
    for target in outlook.targets:
        if target in outlook.known.targets:
            actions += (kind(target=target) for kind in HARMLESS)
            if not any(each.is_attack for each in earlier):
                actions += _blows(outlook, target)
    tried = {each.action for each in earlier}
    return (each for each in actions if each.action not in tried)


def _blows(outlook: Outlook[Known], target: OrgId) -> Iterator[Action]:
    wanted = {aim.take for aim in outlook.agenda if aim.rival in ("", target)}
    whim = QUALITIES[int(outlook.chance.random() * len(QUALITIES))]
    blows: list[Action] = [kind(target=target) for kind in (Raid, Annex, Preempt)]
    blows += (Unconventional(target=target, quality=q) for q in QUALITIES if q in {whim, *wanted})
    spared = [each for each in VITAL if _spares(outlook.known, target, each, each in wanted)]
    return (each for each in blows if struck(each) not in spared)


def _spares(known: Known, target: OrgId, vital: Quality, wanted: bool) -> bool:
    """Only an aim to take a vital quality makes it risk a rival's last point."""
    dossier = known.own.dossiers.get(target)
    # The rival may have lost a point in each whole month since it was spied on.
    least = dossier.qualities[vital] - (known.turn - dossier.month - 1) if dossier else 0
    return known.turn <= OPENING_MONTHS or (least <= 1 and not wanted)


def _odds(known: Known, org: Org, action: Action) -> float:
    planned = for_action(org, action)
    if limits.at_limit(org, action) or not planned.can_roll:
        return 0
    defence = spied_defence(known, action) or (LIKELY_DEFENCE if action.against else UNOPPOSED)
    return chance(planned.pool, defence, limits.difficulty(org, action))


def _option(org: Org, action: Action, hoped: Prospect, odds: float) -> Option:
    wear = WEIGHTS[org.temperament].guard * len({*action.uses} & {*Defend.uses})
    return Option(
        action,
        odds * hoped.worth - wear,
        hoped.why,
        raises={quality: odds * points for quality, points in hoped.raises.items()},
        harms={quality: odds * points for quality, points in hoped.harms.items()},
    )
