"""What anyone can tell of an org from the dice that it rolls in the open."""

from collections.abc import Iterable

from engine.api.dice import Roll
from engine.api.facts import Fact

from .events import Attacked, Extracted, Recruited
from .org import Asset, Rules, Shown, World
from .warfare import spoils

_NOTHING = Shown()


def watched(world: World, facts: Iterable[Fact]) -> World:
    """The world, with what these facts show to everyone. Private ones are passed over."""
    shown = dict(world.shown)
    for deed in (fact.event for fact in facts if fact.public):
        if isinstance(deed, Extracted):
            own = _rolling(shown.get(deed.actor, _NOTHING), deed.roll)
            shown[deed.actor] = _extractor(own, deed, world.rules)
        elif isinstance(deed, Recruited) and deed.actor in shown:
            shown[deed.actor] = _having(shown[deed.actor], "human", deed.gain)
        elif isinstance(deed, Attacked):
            shown[deed.actor] = _attacker(shown.get(deed.actor, _NOTHING), deed)
            shown[deed.target] = _defender(shown.get(deed.target, _NOTHING), deed)
    return world if shown == world.shown else world.but(shown=shown)


def _extractor(was: Shown, deed: Extracted, rules: Rules) -> Shown:
    """A yield needs both people and ground. One that was capped may show that people have gone."""
    now = _having(_having(was, "territory", 1), "material", deed.gain)
    needed = 2 * deed.gain if rules.extraction_cap == "successes" else deed.gain
    capped = deed.gain < deed.roll.successes // 2
    human, territory = needed if capped else max(was.human, needed), max(was.territory, needed)
    if (human, territory) == (was.human, was.territory):
        return now
    return now.but(human=human, territory=territory)


def _attacker(was: Shown, deed: Attacked) -> Shown:
    captured = deed.taken if deed.capture else 0
    now = _having(_rolling(was, deed.attack), deed.asset, captured)
    return _moved(_moved(now, "human", -deed.human_lost), deed.asset, captured)


def _defender(was: Shown, deed: Attacked) -> Shown:
    now = _rolling(was, deed.defence)
    net = deed.attack.successes + deed.automatic - deed.defence.successes
    if deed.taken < spoils(net, capture=deed.capture) and deed.asset not in now.lacks:
        now = now.but(lacks=(*now.lacks, deed.asset))
    return _moved(now, deed.asset, -deed.taken)


def _moved(was: Shown, asset: Asset, by: int) -> Shown:
    if asset == "territory":
        return was.but(territory=max(was.territory + by, 0), ground_lost=was.ground_lost - by)
    return was.but(human=max(was.human + by, 0)) if asset == "human" else was


def _rolling(was: Shown, roll: Roll) -> Shown:
    return was if was.pool == len(roll.faces) else was.but(pool=len(roll.faces))


def _having(was: Shown, asset: Asset, points: int) -> Shown:
    if not points or asset not in was.lacks:
        return was
    return was.but(lacks=tuple(each for each in was.lacks if each != asset))
