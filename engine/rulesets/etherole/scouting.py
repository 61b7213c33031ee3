"""What anyone can tell of an org from the dice that it rolls in the open."""

from collections.abc import Iterable

from engine.api.facts import Fact, OrgId

from .events import Attacked, Extracted, Recruited
from .org import Asset, Shown, World
from .pools import Roll
from .warfare import spoils

_NOTHING = Shown()


def watched(world: World, facts: Iterable[Fact]) -> World:
    """The world, with what these facts show to everyone. Private ones are passed over."""
    shown = dict(world.shown)

    def note(org: OrgId, roll: Roll | None, asset: Asset | None = None, has: bool = True) -> None:
        was = shown.get(org, _NOTHING)
        pool, lacks = len(roll.faces) if roll else was.pool, was.lacks
        if asset and has == (asset in lacks):
            lacks = tuple(each for each in lacks if each != asset) if has else (*lacks, asset)
        if (pool, lacks) != (was.pool, was.lacks):
            shown[org] = Shown(pool=pool, lacks=lacks)

    for deed in (fact.event for fact in facts if fact.public):
        match deed:
            case Extracted():
                note(deed.actor, deed.roll, "material" if deed.gain else None)
                note(deed.actor, None, "territory")
            case Recruited():
                note(deed.actor, None, "human" if deed.gain else None)
            case Attacked():
                net = deed.attack.successes + deed.automatic - deed.defence.successes
                emptied = deed.taken < spoils(net, capture=deed.capture)
                note(deed.actor, deed.attack, deed.asset if deed.capture and deed.taken else None)
                note(deed.target, deed.defence, deed.asset if emptied else None, has=False)
    return world if shown == world.shown else world.but(shown=shown)
