"""Options that make an org stronger: new dots, the projects on its agenda and better leaders."""

from collections.abc import Iterator

from engine.api.aims import Option
from engine.api.text import fold

from ..goals import MINOR
from ..orders import Grow, Reallocate, Shift
from ..starting import growing
from ..terms import SCALES, command
from ..traits import ASSETS, Asset
from .position import Position

COST = max(SCALES["simple"], MINOR)
"""The least that each of these projects needs."""
WHY: dict[Asset, str] = {
    "size": "it wants more people",
    "influence": "it wants more pull",
    "competence": "Competence speeds its work",
    "reach": "it wants to act more widely",
    "wealth": "it wants to be richer",
}


def options(position: Position) -> Iterator[Option]:
    if position.can_spare(COST):
        for kind in _dots, _buildings, _retraining, _promotion:
            yield from kind(position)


def _dots(position: Position) -> Iterator[Option]:
    busy = growing(position.org)
    # Rivals can sabotage only what they know of.
    secret = position.hides() or (bool(position.attackers) and position.hides())
    for asset in ASSETS:
        if asset in busy or _rating_ahead(position, asset) >= position.scene.rules.max_asset:
            continue
        order = Grow(asset=asset, secret=secret)
        if promise := position.promise(order):
            why = WHY[asset] + (", and hides the work from saboteurs" if secret else "")
            yield Option(order, position.value(asset) * promise, why, raises={asset: 1})


def _rating_ahead(position: Position, asset: Asset) -> int:
    orders = (each.order for each in position.org.projects)
    coming = sum(isinstance(each, Reallocate) and each.to == asset for each in orders)
    return position.org.rating(asset) + coming


def _buildings(position: Position) -> Iterator[Option]:
    """An aim's points are the successes that a roll needs, as far as the scales go."""
    org = position.org
    begun = (each.order.text for each in org.projects if isinstance(each.order, Grow))
    had = set(map(fold, (*org.built, *begun)))
    for aim in position.outlook.agenda:
        if aim.build and fold(aim.build) not in had:
            scale = max(
                (key for key in SCALES if SCALES[key] <= max(aim.points or 0, COST)),
                key=SCALES.__getitem__,
            )
            order = Grow(text=aim.build, scale=scale)
            if position.can_spare(SCALES[scale]) and (promise := position.promise(order)):
                yield Option(order, promise / 2, "it is on its agenda", builds=aim.build)


def _retraining(position: Position) -> Iterator[Option]:
    """Size and Reach slow all work and Competence speeds it, so moving a dot counts twice."""
    org = position.org
    source: Asset = "size" if org.size >= org.reach else "reach"
    wanted = growing(org) | {aim.raises for aim in position.outlook.agenda}
    if position.runs(Reallocate) or source in wanted or org.rating(source) < 2:
        return
    room = position.scene.rules.max_asset - org.competence - ("competence" in growing(org))
    drag = org.size + org.reach - org.competence
    order = Reallocate(asset=source, to="competence")
    if room > 0 and drag > 0 and (promise := position.promise(order)):
        worth = promise * (position.value("competence") - position.value(source) + drag / 10)
        why = f"its {source.title()} slows its work"
        yield Option(order, worth, why, raises={"competence": 1, source: -1})


def _promotion(position: Position) -> Iterator[Option]:
    org = position.org
    if position.runs(Shift) or all(each.authority for each in org.leaders):
        return
    best = command(org, Grow(proxy=True))
    if best.pool > command(org, Grow()).pool:
        order = Shift(goal="empower", member=best.leader.name)
        if promise := position.promise(order):
            yield Option(order, 1.2 * promise, "that leader would roll more dice")
