"""What an order will cost and take, and what is wrong with it, before it is filed."""

from collections.abc import Callable

from engine.api.exalted.calendar import UNITS, span
from engine.api.forms import Refusal
from engine.api.ruleset import Note, Orders
from engine.api.text import aside, counted_dice

from . import orders as kinds
from .chances import hopeless
from .effects import CAPITAL_PER_DOT
from .known import Known
from .lapsing import LIFETIME
from .org import Org
from .phrases import requirements
from .projects import CAPITAL_PER_PENALTY, Project
from .sheet import protection
from .starting import carry_out
from .structure import is_offer
from .terms import command


def before(known: Known, slot: str, orders: Orders) -> Org:
    """The org once the orders above this slot have begun."""
    return _carry_out_all(known, known.own, orders, lambda key: key < int(slot))[0]


def drafted(known: Known, slot: str, orders: Orders) -> tuple[Org, Project | None]:
    return carry_out(known.scene, before(known, slot, orders), orders[slot], slot)


def review(known: Known, slot: str, orders: Orders) -> list[Note]:
    org, project = drafted(known, slot, orders)
    if project is None:
        return []
    funding = isinstance(orders[slot], kinds.Fund)
    lines = _funded(org, project) if funding else _begun(known, org, project)
    at_end, blocked = _carry_out_all(known, org, orders, lambda key: key > int(slot))
    last = at_end.project(project.id) or project
    warnings = _warnings(known, org, project, last, funding=funding) + blocked
    return [*(Note(each, warns=True) for each in warnings), *map(Note, lines)]


def _funded(org: Org, project: Project) -> list[str]:
    held = f"It will hold {project.funds.total} Capital, and needs {project.terms.cost}"
    return [held, f"Leaves {org.reserve.total} in reserve"]


def _begun(known: Known, org: Org, project: Project) -> list[str]:
    order, terms = project.order, project.terms
    leader, attribute, ability = command(org, order)
    contest = isinstance(order, kinds.Contest)
    pace = "as often as its target" if contest else _every(terms.interval)
    hidden = ["You learn the Capital that it needs once it has begun"]
    return [
        *_effect(known, org, project),
        f"Commits {project.funds.total} Capital, leaving {org.reserve.total}",
        f"{leader.name} rolls {counted_dice(terms.pool)} {pace}",
        aside(f"{attribute.title()} + {ability.title()}"),
        *(hidden if order.blind else requirements(terms.difficulty, terms.cumulative)),
        *(["It is secret, as it works on a secret"] if project.secret and not order.secret else []),
    ]


def _every(interval: int) -> str:
    unit = next((name for name, hours in UNITS.items() if hours == interval), None)
    return f"every {unit or span(interval)}"


def _effect(known: Known, org: Org, project: Project) -> list[str]:
    held = project.funds.total
    match project.order:
        case kinds.Protect() if held >= CAPITAL_PER_PENALTY:
            return [f"{protection(held // CAPITAL_PER_PENALTY)}, once it is in force"]
        case kinds.Transfer(target=target) if gets := held // project.terms.rate:
            return [f"{known.scene.name_of(target)} will get {gets} Capital, once it is in force"]
        case kinds.Cannibalize(asset=asset, projects=fed):
            lines = [f"It will give {CAPITAL_PER_DOT * org.rating(asset)} temporary Capital"]
            if any(not each.terms.cumulative for each in org.projects if each.id in fed):
                lines.append(f"In a Protect or a Contest, that lapses after {span(LIFETIME)}")
            return lines
        case kinds.Shift(target=str(target)) if is_offer(project.order):
            return [f"It makes an offer, which {known.scene.name_of(target)} may decline"]
    return []


def _warnings(
    known: Known, org: Org, project: Project, last: Project, *, funding: bool
) -> list[str]:
    """Why it may not do what it seems to. `last` is the project as the later orders leave it."""
    if hopeless(last):
        return [f"It can never succeed with {counted_dice(project.terms.pool)}"]
    if funding:
        short = last.rolls and last.shortfall
        return [f"It will still be {short} Capital short"] if short else []
    match project.order:
        case kinds.Protect() if project.funds.total < CAPITAL_PER_PENALTY:
            return [f"Under {CAPITAL_PER_PENALTY} Capital protects nothing alone"]
        case kinds.Transfer(target=target) if project.funds.total < project.terms.rate:
            return [f"{known.scene.name_of(target)} will get nothing, as it gets only half"]
        case kinds.Replenish(amount=amount) if amount > org.depleted:
            return [f"Only {org.depleted} Capital is missing now"]
        case kinds.AttackProject() if not org.competence:
            return ["With Competence 0 it does no harm"]
        case kinds.AttackProject() | kinds.Contest() as order:
            aimed = known.scene.orgs[order.target].projects[order.project]
            if aimed.action in ("protect", "transfer"):
                return ["Its target cannot be harmed once that is in force"]
    return []


def _carry_out_all(
    known: Known, org: Org, orders: Orders, wanted: Callable[[int], bool]
) -> tuple[Org, list[str]]:
    """The org once the orders in the wanted slots have begun, and why any would not start."""
    lines = []
    for place, key in enumerate(sorted(orders, key=int), 1):
        if wanted(int(key)):
            try:
                org, _ = carry_out(known.scene, org, orders[key], key)
            except Refusal as refusal:
                lines.append(f"Order {place} would not start. {refusal}")
    return org, lines
