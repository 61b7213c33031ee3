"""Warfare: a stake, an opposed roll, and losses on both sides."""

from typing import NamedTuple

from engine.api.dice import Roll
from engine.api.facts import moved, private

from .actions import Result, Victim
from .assets import Change, shift
from .events import Attacked, StakeCut
from .orders import Warfare
from .org import Org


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


def spoils(net: int, *, capture: bool) -> int:
    """The points taken by an attack that won by this many successes."""
    return max(net // 2 if capture else net, 0)


def clash(attack: int, defence: int, stake: Stake, *, capture: bool) -> Clash:
    """Settle a month of war from the successes that each side rolled."""
    net = attack + stake.automatic - defence
    return Clash(taken=spoils(net, capture=capture), lost=min(defence, stake.total))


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
        cut = StakeCut(actor=org.id, human=stake.human, material=stake.material)
        news.insert(0, private(org.id, cut))

    material, human, captured = (points for _, points in changes)
    deed = Attacked(
        actor=org.id,
        target=target.id,
        asset=order.asset,
        capture=order.capture,
        attack=attack,
        automatic=stake.automatic,
        defence=defence,
        taken=taken,
        material_lost=-material,
        human_lost=-human,
    )
    own = moved(org.id, "stake", material=material, human=human)
    own += moved(org.id, "captured", **{order.asset: captured})
    victim = Victim(defender, moved(target.id, "harm", **{order.asset: -taken}), their_news)
    return Result(attacker, deed, own, news, victim)
