"""Warfare: a stake, an opposed roll, and losses on both sides."""

from typing import NamedTuple

from engine.api.text import bold

from .actions import Result, Victim
from .assets import Change, shift, tally
from .orders import Warfare
from .org import ASSETS, HUMAN, MATERIAL, Org
from .pools import Roll


class Stake(NamedTuple):
    human: int
    material: int

    @property
    def total(self) -> int:
        return self.human + self.material

    @property
    def automatic(self) -> int:
        """Automatic successes. The first point of people only opens hostilities."""
        return self.total - 1


class Clash(NamedTuple):
    taken: int
    """The points taken from the target, if it has that many."""
    lost: int
    """The points lost from the stake, win or lose."""


def clash(attack: int, defence: int, stake: Stake, *, capture: bool) -> Clash:
    """Settle a month of war from the successes that each side rolled."""
    net = max(attack + stake.automatic - defence, 0)
    return Clash(taken=net // 2 if capture else net, lost=min(defence, stake.total))


def stake_of(order: Warfare) -> Stake:
    return Stake(order.risk_human, order.risk_material)


def affordable_stake(org: Org, order: Warfare) -> Stake:
    return Stake(min(order.risk_human, org.human), min(order.risk_material, org.material))


def attacker_changes(order: Warfare, stake: Stake, fought: Clash) -> list[Change]:
    """What the attacker loses, goods before people, and then what it captures."""
    material = min(fought.lost, stake.material)
    captured = fought.taken if order.capture else 0
    return [("material", -material), ("human", material - fought.lost), (order.asset, captured)]


def wage(org: Org, target: Org, order: Warfare, attack: Roll, defence: Roll) -> Result:
    stake = affordable_stake(org, order)
    fought = clash(attack.successes, defence.successes, stake, capture=order.capture)
    taken = min(fought.taken, target.rating(order.asset))
    changes = attacker_changes(order, stake, Clash(taken, fought.lost))
    attacker, news = shift(org, *changes)
    defender, their_news = shift(target, (order.asset, -taken))
    if stake != stake_of(order):
        risked = f"{stake.human} {HUMAN} and {stake.material} {MATERIAL}"
        news.insert(0, f"⚠️ {bold(org.name)}'s stake is cut to what it had: {risked}")
    if not order.covert:
        defender = defender.but(grudge=org.id)

    verb = "tries to capture" if order.capture else "attacks"
    aim = f"{verb} {bold(target.name)}'s {ASSETS[order.asset]}"
    bonus = f", +{stake.automatic} for the stake" if stake.automatic else ""
    total = f" = {bold(attack.successes + stake.automatic)}" if bonus else ""
    defended = f"🛡️ Defence: {defence}"
    damage = f"{target.name} {tally((order.asset, -taken)) or 'loses nothing'}"
    lines = [
        f"⚔️ {bold(org.name)} {aim}",
        f"🎲 Attack: {attack}{bonus}{total}",
        defended,
        damage,
        f"{org.name} {tally(*changes) or 'loses nothing'}",
    ]
    # The attacker's dice are left out, because the size of a pool can name its owner.
    anonymous = (f"⚔️ {bold('Someone')} {aim}", defended, damage)
    return Result(attacker, lines, news, Victim(defender, defence.faces, anonymous, their_news))
