"""Options that concern other orgs: attacks, defence, loans and ties."""

from collections.abc import Iterator

from engine.api.aims import Option
from engine.api.facts import OrgId

from ..goals import MODERATE
from ..orders import AttackAsset, AttackProject, Contest, Protect, Shift, Transfer
from ..projects import CAPITAL_PER_PENALTY
from ..starting import BLIND_STAKE
from ..traits import ASSETS
from .position import Position

COVETING, PROVOKED = 0.8, 0.4
"""The least that an attack is worth, on an org that its agenda names or that is attacking it."""
LOAN = 2
"""The least that gives anything to an org with no tie to the lender."""


def options(position: Position) -> Iterator[Option]:
    yield from _defences(position)
    yield from _loans(position)
    if position.can_spare(BLIND_STAKE):
        yield from _attacks(position)
        yield from _hindrances(position)


def _defences(position: Position) -> Iterator[Option]:
    scene, org = position.scene, position.org
    # Protection does nothing against a Contest.
    struck = any(
        each.aim == org.id and each.action in ("attack_asset", "attack_project")
        for rival in position.attackers
        for each in scene.orgs[rival].projects.values()
    )
    can_guard = position.free >= CAPITAL_PER_PENALTY and not position.runs(Protect)
    if struck and can_guard and position.promise(Protect()):
        yield Option(Protect(), position.weights.guard, "it knows of an attack on it")
    if position.free < MODERATE or position.runs(Shift):
        return
    for rival in (each for each in position.attackers if scene.tied(org.id, each)):
        if promise := position.promise(order := Shift(goal="sever", target=rival)):
            yield Option(order, 1.5 * promise, "they have turned on it")


def allies(position: Position) -> dict[OrgId, str]:
    """The orgs that it has a reason to lend to, each with the reason."""
    scene, own = position.scene, position.org.id
    reasons = {
        helper: "they are fighting its attacker"
        for foe in position.attackers
        for helper in position.attackers_of(foe)
    } | {
        rival: "they are tied to it, and under attack"
        for rival in position.outlook.known.rivals
        if scene.tied(own, rival) and position.attackers_of(rival)
    }
    victims = (each.order.aim for each in position.org.projects if each.order.is_attack)
    foes = {own, *position.attackers, *victims, *(aim.rival for aim in position.outlook.agenda)}
    return {rival: why for rival, why in reasons.items() if rival not in foes}


def _loans(position: Position) -> Iterator[Option]:
    """It is worth little, so it gets only Capital that would lie idle."""
    if (
        position.org.reserve.own >= LOAN
        and position.can_spare(LOAN)
        and not position.runs(Transfer)
    ):
        for ally, why in allies(position).items():
            if position.promise(order := Transfer(target=ally, capital=LOAN)):
                yield Option(order, 0.25, why)


def _attacks(position: Position) -> Iterator[Option]:
    """One at a time, so that nobody is stripped bare."""
    if position.runs(AttackAsset):
        return
    secret = position.hides()
    for rival in position.outlook.targets:
        for asset in ASSETS:
            order = AttackAsset(target=rival, asset=asset, capital=BLIND_STAKE, secret=secret)
            if promise := position.promise(order):
                why = "it wants a rival weakened" + (", and not to be blamed" if secret else "")
                yield Option(order, _appetite(position, rival), why, harms={asset: min(promise, 1)})


def _hindrances(position: Position) -> Iterator[Option]:
    """Sabotage or a Contest, against a rival's growth or its attack on this org."""
    org = position.org
    if position.runs(AttackProject, Contest):
        return
    secret = position.hides()
    for rival in position.outlook.targets:
        for key, seen in position.scene.orgs[rival].projects.items():
            if seen.aim == org.id and seen.action == "attack_asset":
                worth, why, harms = 0.8, "it wants to stop an attack on it", {}
            elif seen.action == "grow":
                worth, why = _appetite(position, rival) - 0.3, "it wants to hold a rival back"
                harms = {str(seen.asset): 0.5} if seen.asset else {}
            else:
                continue
            for kind in (AttackProject, Contest) if org.competence else (Contest,):
                order = kind(target=rival, project=key, capital=BLIND_STAKE, secret=secret)
                if position.promise(order):
                    yield Option(order, worth, why, harms=harms)


def _appetite(position: Position, rival: OrgId) -> float:
    if position.covets(rival):
        return max(position.weights.attack, COVETING)
    if rival in position.attackers:
        return max(position.weights.attack, PROVOKED)
    return position.weights.attack - position.scene.tied(position.org.id, rival)
