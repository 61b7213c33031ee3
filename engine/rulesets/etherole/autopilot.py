"""The orders that an org on autopilot would consider, each with its worth and its reason."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.api.aims import Option, Outlook, Pursuits
from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Pass, remembered
from engine.api.house_orders import options as house_options
from engine.api.ruleset import Orders
from engine.api.text import fold

from .actions import advanced, barred, obstacle, with_project
from .ahead import open_rounds
from .appraisal import MAX_STAKE, Appraiser, Raid, Standing, appraiser
from .known import Known
from .orders import Build, Extract, HouseAction, Recruit, Warfare
from .org import ASSETS, MAX_RATING, Asset, Org, Project, Rules, Shown, upkeep_for
from .warfare import Stake

PURSUITS = Pursuits(raises=Org.booked, takes=Org.booked, builds=True, points=MAX_RATING)

UNIT, WAR_UNIT = 2, 1.7
"""The points of Material Resources that make 1 of an option's worth."""
HOPELESS = -3
"""No grudge or aim would make up for an attack that is worth less than this."""
WARINESS = 2
"""It credits a rival whose dice it has yet to see with this many more than its own."""
MERCY = 2
"""It takes no Territory from a rival that has lost this much, unless its agenda names that org."""
USUAL_POINTS = 3
"""The size of a project whose aim gives none."""
PLANNED, UNPLANNED = 0.3, 1.3
"""The worth of a point of a project on its agenda, which adds its own pull, and of any other."""
THRIFTY_PACE = 0.6
"""The share of its chances to build that it takes while it has no profit to pay for them."""

_UNSEEN = Shown()
_EXTRACT = Extract()
_WAIT = Option(Pass(), 0, "nothing else is worth its cost")


class Month(NamedTuple):
    """An org part of the way through choosing its orders."""

    org: Org
    judge: Appraiser
    standing: Standing
    material: int
    human: int
    """What it is sure to have, however its other orders go."""
    building: list[Build]
    covert: bool


def options(outlook: Outlook[Known], slot: str, orders: Orders) -> Iterator[Option]:
    known, org = outlook.known, outlook.known.own
    if not org.open_departments:
        yield Option(_WAIT.order, 0, "it has no open department")
        return
    judge = _judge(org, known.rules)
    done = {*org.used, *(order.action for order in orders.values())}
    earning = "extract" not in done and not barred(org, Extract)
    can_wait = earning and any(key > slot and key not in orders for key in open_rounds(known))
    income = judge.income(org.human, org.territory)
    # With a point to spare it never goes without its income. The only question is when.
    if earning and org.action_points > 1 and not (can_wait and _better_later(org, judge)):
        yield _extracting(org, judge, worth=income)
        return

    covert = outlook.chance.random() < judge.taste.secrecy
    month = _so_far(known, judge, orders, will_extract=can_wait, covert=covert)
    if can_wait:
        yield _extracting(org, judge, worth=0)
    elif earning:
        paid = judge.worth(month.standing._replace(will_extract=True))
        yield _extracting(org, judge, worth=paid - judge.worth(month.standing))
    if not can_wait:
        yield _WAIT
    projects, thrives = list(_projects(month, outlook)), judge.thrives(month.standing)
    if thrives or outlook.chance.random() < THRIFTY_PACE:
        yield from _building(month, outlook, projects)
    if "recruit" not in done:
        yield from _recruiting(month, outlook, projects)
    if known.house.actions:
        yield from _house_actions(month, outlook, orders)
    # It attacks once a month at most, and before extracting only if it has ground to win back.
    eager = thrives and known.shown.get(org.id, _UNSEEN).ground_lost > 0
    if "warfare" not in done and (eager or not can_wait):
        for target in outlook.targets:
            yield from _attacking(month, outlook, target)


@remembered
def _judge(org: Org, rules: Rules) -> Appraiser:
    return appraiser(rules, org.temperament, org.pool("mental"), org.pool("social"))


def _better_later(org: Org, judge: Appraiser) -> bool:
    """Whether extraction would yield more after recruiting, or after spending to make room."""
    income = judge.income(org.human, org.territory)
    short_handed = judge.income(org.human + 2, org.territory) > income + 0.5
    return short_handed or org.material + income > MAX_RATING


def _so_far(
    known: Known, judge: Appraiser, orders: Orders, *, will_extract: bool, covert: bool
) -> Month:
    org = known.own
    standing = Standing(org.material, org.human, org.territory, will_extract)
    material, human, building = org.material, org.human, []
    for order in orders.values():
        if order.action == "extract":
            standing = standing.moved(round(judge.income(standing.human, org.territory)))
        elif isinstance(order, Recruit):
            stop_at = max(order.stop_at or MAX_RATING, standing.human)
            standing = standing.moved(human=round(judge.recruiting(standing, stop_at)[0]))
        elif isinstance(order, Build):
            standing, material = standing.moved(-1), material - 1
            building.append(order)
        elif isinstance(order, Warfare):
            standing = standing.moved(-order.risk_material, -order.risk_human)
            material, human = material - order.risk_material, human - order.risk_human
        elif isinstance(order, HouseAction) and order.which in known.house.actions:
            cost = known.house.actions[order.which].cost
            goods, people = cost.get("material", 0), cost.get("human", 0)
            standing = standing.moved(-goods, -people)
            material, human = material - goods, human - people
    return Month(org, judge, standing, material, human, building, covert)


def _extracting(org: Org, judge: Appraiser, *, worth: float) -> Option:
    income = judge.income(org.human, org.territory)
    why = "it must meet its upkeep" if org.material <= org.upkeep else "it needs the income"
    return Option(_EXTRACT, worth / UNIT, why, raises={"material": income})


def _house_actions(month: Month, outlook: Outlook[Known], orders: Orders) -> Iterator[Option]:
    def appraise(amounts: Mapping[str, float]) -> float:
        """Each is judged by the nearest whole change, since the appraiser deals in those."""
        whole = {key: round(by) or (1 if by > 0 else -1) for key, by in amounts.items()}
        whole = {key: max(by, -getattr(month.standing, key)) for key, by in whole.items()}
        gains = (
            month.judge.gain(month.standing, **{key: by}) * amounts[key] / by
            for key, by in whole.items()
            if by
        )
        return sum(gains) / UNIT

    # It keeps back a point of each.
    sure = {"material": month.material - 1, "human": month.human - 1}
    return house_options.options(outlook, orders, HouseAction, appraise, sure)


def _projects(month: Month, outlook: Outlook[Known]) -> Iterator[Project]:
    """Those under way, as its other orders leave them, and the next that it can afford to start."""
    org = month.org
    for order in month.building:
        if not obstacle(org, order):
            org = with_project(org, advanced(org, order))
    unfinished = org.unfinished
    yield from unfinished
    if len(org.projects) >= MAX_ROWS or any(each.built < org.human for each in unfinished):
        return
    material, human, territory, _ = month.standing
    profit = max(month.judge.profit(human, territory), 0)
    for aim in outlook.agenda:
        if aim.build and not org.project(aim.build):
            points = aim.points or USUAL_POINTS
            # Bankruptcy would end it. Building in every other month leaves time to earn.
            if (
                material - upkeep_for(human) + 2 * points * profit - points
                >= month.judge.taste.reserve - 1
            ):
                yield Project(name=aim.build, points=points)
                return


def _building(month: Month, outlook: Outlook[Known], projects: list[Project]) -> Iterator[Option]:
    for project in projects:
        point = project.built + 1
        if month.material < 1 or month.human < point:
            continue
        last, new = point == project.points, not month.org.project(project.name)
        # It lays the last stone in the open, as a finished work is there to be seen.
        covert = month.covert and not last
        order = _build(project.name, project.points if new else None, covert)
        planned = any(fold(aim.build) == fold(project.name) for aim in outlook.agenda)
        worth = (PLANNED if planned else UNPLANNED) + month.judge.gain(month.standing, material=-1)
        why = "this finishes the work" if last else "it can spare the cost"
        yield Option(order, worth / UNIT, why, builds=project.name)


def _recruiting(month: Month, outlook: Outlook[Known], projects: list[Project]) -> Iterator[Option]:
    judge, standing = month.judge, month.standing
    # An odd point of people costs as much upkeep as two.
    even = standing.human + 2 - standing.human % 2
    sizes = {even, even + 2, *(aim.to or 0 for aim in outlook.agenda if aim.raises == "human")}
    stalled = next((each for each in projects if each.built >= standing.human), None)
    for size in sorted(each for each in sizes if standing.human < each <= MAX_RATING):
        people, worth = judge.recruiting(standing, size)
        if not people:
            return
        earns = judge.income(size, standing.territory) - judge.income(*standing[1:3]) > 0.5
        why = "more people would earn more" if earns else "it can afford more people"
        if stalled:
            worth, why = worth + PLANNED / 2, "its project needs more people"
        order = _recruit(size, month.covert)
        yield Option(
            order, worth / UNIT, why, {"human": people}, builds=stalled.name if stalled else ""
        )


def _attacking(month: Month, outlook: Outlook[Known], target: OrgId) -> Iterator[Option]:
    judge, known = month.judge, outlook.known
    shown = known.shown.get(target, _UNSEEN)
    defence = judge.mental + WARINESS if shown.pool is None else shown.pool
    held = _held(shown, known.rivals[target].ratings)
    if shown.ground_lost >= MERCY and not any(aim.rival == target for aim in outlook.agenda):
        held["territory"] = 0
    # The rival may stake its people in this same month, and have few left when the blow falls.
    if not any(aim.take == "human" for aim in outlook.agenda):
        held["human"] = 0
    # It keeps back a point of each.
    most = Stake(min(month.human - 1, MAX_STAKE), min(max(month.material - 1, 0), MAX_STAKE))
    # An attack sends a message, so it hides only half as many of those.
    covert = month.covert and outlook.chance.random() < 0.5
    raids = judge.raids(month.standing, most, defence)
    # Even with luck, an attack must leave the rival some of what it strikes at.
    best = {raid.asset: raid for raid in raids if raid.at_most < held[raid.asset]}
    return (_attack(target, raid, covert) for raid in best.values() if raid.worth > HOPELESS)


def _held(shown: Shown, ratings: Mapping[str, int]) -> dict[Asset, int]:
    """What it can count on a rival to have.

    Nothing shows hidden Material Resources, but an org that loses them all can still extract.
    """
    if ratings:
        return {asset: ratings[label] for asset, label in ASSETS.items()}
    material = 0 if "material" in shown.lacks else MAX_RATING
    return {"material": material, "human": shown.human, "territory": shown.territory}


@lru_cache(maxsize=256)
def _build(project: str, points: int | None, covert: bool) -> Build:
    return Build(project=project, points=points, covert=covert)


@lru_cache(maxsize=32)
def _recruit(stop_at: int, covert: bool) -> Recruit:
    return Recruit(stop_at=stop_at, covert=covert)


@lru_cache(maxsize=4096)
def _attack(target: OrgId, raid: Raid, covert: bool) -> Option:
    # It takes ground in the open, so that others can tell how little the rival has left.
    covert = covert and raid.asset != "territory"
    order = _warfare(target, raid.asset, raid.capture, raid.stake, covert)
    verb, amounts = "capture" if raid.capture else "destroy", {str(raid.asset): raid.taken}
    why = f"it expects to {verb} {raid.taken:.0f} for a stake of {raid.stake.total}"
    return Option(
        order, raid.worth / WAR_UNIT, why, raises=amounts if raid.capture else {}, harms=amounts
    )


@lru_cache(maxsize=1024)
def _warfare(target: OrgId, asset: Asset, capture: bool, stake: Stake, covert: bool) -> Warfare:
    return Warfare(
        target=target,
        asset=asset,
        capture=capture,
        risk_human=stake.human,
        risk_material=stake.material,
        covert=covert,
    )
