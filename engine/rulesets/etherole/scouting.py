"""What anyone can tell of an org from the dice that it rolls in the open."""

from collections.abc import Iterable

from engine.api.facts import Fact

from .events import Attacked, Extracted, Recruited
from .org import Asset, Shown, World
from .pools import Roll
from .warfare import spoils

_NOTHING = Shown()


def watched(world: World, facts: Iterable[Fact]) -> World:
    """The world, with what these facts show to everyone. Private ones are passed over."""
    shown = dict(world.shown)
    for deed in (fact.event for fact in facts if fact.public):
        if isinstance(deed, Extracted):
            own = _rolling(shown.get(deed.actor, _NOTHING), deed.roll)
            shown[deed.actor] = _having(_having(own, "territory", 1), "material", deed.gain)
        elif isinstance(deed, Recruited) and deed.actor in shown:
            shown[deed.actor] = _having(shown[deed.actor], "human", deed.gain)
        elif isinstance(deed, Attacked):
            shown[deed.actor] = _attacker(shown.get(deed.actor, _NOTHING), deed)
            shown[deed.target] = _defender(shown.get(deed.target, _NOTHING), deed)
    return world if shown == world.shown else world.but(shown=shown)


def _attacker(was: Shown, deed: Attacked) -> Shown:
    captured = deed.taken if deed.capture else 0
    now = _having(_rolling(was, deed.attack), deed.asset, captured)
    return now.but(ground_lost=now.ground_lost - captured) if deed.asset == "territory" else now


def _defender(was: Shown, deed: Attacked) -> Shown:
    now = _rolling(was, deed.defence)
    net = deed.attack.successes + deed.automatic - deed.defence.successes
    if deed.taken < spoils(net, capture=deed.capture) and deed.asset not in now.lacks:
        now = now.but(lacks=(*now.lacks, deed.asset))
    return now.but(ground_lost=now.ground_lost + deed.taken) if deed.asset == "territory" else now


def _rolling(was: Shown, roll: Roll) -> Shown:
    return was if was.pool == len(roll.faces) else was.but(pool=len(roll.faces))


def _having(was: Shown, asset: Asset, points: int) -> Shown:
    if not points or asset not in was.lacks:
        return was
    return was.but(lacks=tuple(each for each in was.lacks if each != asset))
