"""What the autopilot expects of an action that succeeds, from what its company knows."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.api.aims import Outlook
from engine.api.facts import OrgId

from .effects import pays
from .known import Known
from .orders import (
    Action,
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
from .qualities import Quality
from .temperaments import WEIGHTS

PERMANENT_WORTH, TEMPORARY_WORTH = 1.5, 0.2
URGENCY = 0.15
"""What each point that it lacks adds to the worth of an improvement."""
SCOUTING = 0.1
"""The headway towards more Territory that spying makes, as it annexes only what it has seen."""
STALE_MONTHS = 6
"""The months over which it stops trusting what its spies saw."""
LIKELY_RATINGS = (1, 2, 3, 4)
"""What it supposes of a rival that it has not spied on."""
WATCH_MONTHS = 3
"""It looks into a rival's plans, and for its spies, once in this many months."""


class Prospect(NamedTuple):
    worth: float
    why: str
    raises: Mapping[str, float] = {}
    harms: Mapping[str, float] = {}


def prospect(outlook: Outlook[Known], action: Action) -> Prospect | None:
    """None if a success would do the company no good."""
    known = outlook.known
    if isinstance(action, Improvement):
        return _of_improvement(outlook, action)
    if quality := struck(action):
        return _of_blow(known, action, quality)
    weights, doubt = WEIGHTS[known.own.temperament], _doubt(known, action.aim or "")
    found = None
    match action:
        case Symbolic(quality=quality) if known.own.rating(quality) < weights.content_at[quality]:
            found = Prospect(weights.prestige, f"a victory would lift its {quality.title()}")
        case Spy() if any(aim.raises == "territory" for aim in outlook.agenda) and doubt > 0:
            found = Prospect(SCOUTING, "it looks for land to annex", raises={"territory": SCOUTING})
        case Spy() if doubt == 1:
            found = Prospect(weights.news, "it wants to know how strong they are")
        case PlantSpy() if doubt == 1 and action.target not in known.own.spies:
            found = Prospect(weights.news / 3, "an insider will make spying easier")
        case Inform() if known.turn % WATCH_MONTHS == 2:
            found = Prospect(weights.vigilance, "they may be plotting against it")
        case CounterSpy() if known.turn % WATCH_MONTHS == 0:
            found = Prospect(weights.vigilance, "they may have planted spies")
    return found if found and found.worth > 0 else None


def struck(action: Action) -> Quality | None:
    """The quality that a success takes from the target."""
    match action:
        case Seizure():
            return action.prize
        case Preempt():
            return "might"
        case Unconventional():
            return action.quality
    return None


def _of_improvement(outlook: Outlook[Known], action: Improvement) -> Prospect | None:
    org, quality, name = outlook.known.own, action.raises, action.raises.title()
    lack = max(WEIGHTS[org.temperament].content_at[quality] - org.rating(quality), 0)
    if not lack and all(aim.raises != quality for aim in outlook.agenda):
        return None
    if not action.permanent:
        why = f"an extra die of {name} will help next month"
        return Prospect(TEMPORARY_WORTH, why) if lack else None
    why = f"it wants more {name} than {org.rating(quality)}"
    return Prospect(PERMANENT_WORTH + URGENCY * lack, why, raises={quality: 1})


def _of_blow(known: Known, action: Action, quality: Quality) -> Prospect | None:
    weights, ours = WEIGHTS[known.own.temperament], known.own.rating(quality)
    ratings = _supposed(known, action.aim or "", quality)
    loss = sum(share for rating, share in ratings if rating)
    if loss < 0.5:
        return None
    gain = 0.0
    if isinstance(action, Seizure):
        gain = sum(share for rating, share in ratings if pays(ours, rating, known.rules))
    why = f"it wants to weaken their {quality.title()}"
    if gain:
        why = f"they may have more {quality.title()} than its {ours}"
    worth = weights.plunder * gain + weights.harm * loss
    return Prospect(worth, why, raises={quality: gain} if gain else {}, harms={quality: loss})


def _doubt(known: Known, rival: OrgId) -> float:
    """From 0, if it has just spied on the rival, to 1."""
    dossier = known.own.dossiers.get(rival)
    return min((known.turn - dossier.month - 1) / STALE_MONTHS, 1) if dossier else 1


def _supposed(known: Known, rival: OrgId, quality: Quality) -> list[tuple[int, float]]:
    """The ratings that a rival may have, each with its share of belief."""
    doubt = _doubt(known, rival)
    guesses = [(rating, doubt / len(LIKELY_RATINGS)) for rating in LIKELY_RATINGS]
    dossier = known.own.dossiers.get(rival)
    return [*guesses, (dossier.qualities[quality], 1 - doubt)] if dossier else guesses
