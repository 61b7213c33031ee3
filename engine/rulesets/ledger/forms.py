"""What an org, or the GM, can do right now."""

from collections.abc import Callable, Sequence

from engine.api.facts import OrgId
from engine.api.forms import Choice, Form, Move, Values, questions
from engine.api.ruleset import Orders, Slot
from engine.api.text import clean, counted, percent

from . import rulings
from .acts import Use
from .founding import Propose, SetPrice
from .known import Known
from .loans import Lend
from .orders import SLOT, Allow, Budget, Building, Forbid
from .org import IN_KIND, Faction, Line, Org, World
from .pay import chance_over, half
from .phrases import otherwise, terms, title
from .review import refusal
from .verdicts import judged, requests_by_slot


def slots(known: Known, orders: Orders) -> list[Slot]:
    """The budget, then a verdict on each of its requests. Only new ones must be given."""
    org = known.own
    if org.sheet_only:
        return []
    default = "repeats the kept budget" if org.kept else "pays in full if it can"
    requests, settled = requests_by_slot(org, orders), {each.request for each in org.precedents}
    new = [
        Slot(key, title(each), f"{otherwise(each)} this season", gm_only=True, implied="allow")
        for key, each in requests.items()
        if each not in settled
    ]
    old = [
        Slot(key, title(each), "the last answer stands", required=False, gm_only=True)
        for key, each in requests.items()
        if each in settled
    ]
    outdated = [
        Slot(key, "No longer asked", "nothing", required=False, gm_only=True)
        for key in orders
        if key != SLOT and key not in requests
    ]
    return [Slot(SLOT, "Spending", default), *new, *old, *outdated]


def order_forms(known: Known, slot: str, orders: Orders) -> list[Form]:
    if slot == SLOT:
        return _budgets(known, orders)
    request = requests_by_slot(known.own, orders).get(slot)
    forms = [Form(Allow, hidden=("upkeep",)), Form(Forbid)]
    if isinstance(request, Building):
        forms.append(Form(Allow, values={"upkeep": request.cost}, shortcut="Set its upkeep"))
    return forms


def _budgets(known: Known, orders: Orders) -> list[Form]:
    """Ready-made budgets, which file in one press, then the full form."""

    def ready(label: str, budget: Budget) -> Form:
        return Form(
            Budget,
            values=budget.model_dump(mode="json"),
            hidden=tuple(each.key for each in questions(Budget)),
            shortcut=label,
            closed=refusal(judged(known, orders, budget).if_allowed()),
        )

    org = known.own
    forms = [ready("Pay everyone in full", Budget())]
    if org.kept:
        forms += [ready("Pay as kept", org.kept), ready("Full pay from now on", Budget(keep=True))]
    books = judged(known, orders, org.standing).books()
    if not books.sound:
        cut = {
            line.name: books.wealth_paid[line.name]
            for line in org.lines
            if books.paid(line.name) != line.cost
        }
        forms.append(ready("Pay what we can", Budget(pay=cut, in_kind=tuple(books.in_kind))))
    return [*forms, _budget(known)]


def _budget(known: Known) -> Form:
    org, price = known.own, known.rules.build_price
    lines = [Choice(line.name, line.name, _costs(line)) for line in org.lines]
    foundings = [Choice(each.name, each.name, terms(each)) for each in org.foundings]
    borrowed = [
        Choice(each.name, each.name, _units(each.units, each.value)) for each in org.borrowed
    ]
    damaged = [
        Choice(each.name, each.name, f"Lacks {each.damage} health, at {price} wealth a point")
        for each in org.infrastructure
        if each.damage
    ]

    def payable(answers: Values) -> dict[str, list[Choice]]:
        rows = answers.get("build")
        rows = rows if isinstance(rows, list | tuple) else []
        names = [row.get("name") for row in rows if isinstance(row, dict)]
        new = dict.fromkeys(clean(name) for name in names if isinstance(name, str))
        listed = {each.value for each in (*lines, *foundings)}
        buildings = [Choice(name, name, "A new building") for name in new if name not in listed]
        return {"in_kind.line": [*buildings, *lines, *foundings]}

    usable = {
        "in_kind": (org.resources or borrowed) and (lines or foundings),
        "lend": org.resources and known.rivals,
    }
    return Form(
        Budget,
        choices={
            "pay": lines,
            "in_kind.resource": [*_resources(org), *borrowed],
            "repair": damaged,
            "lend.resource": _resources(org),
            "found": foundings,
            **payable({}),
        },
        values=org.kept.model_dump(mode="json", include={"pay", "in_kind"}) if org.kept else {},
        hidden=tuple(key for key, possible in usable.items() if not possible),
        hints={"build.max_health": f"Each point costs {price} wealth. Best as the size of a die."},
        depending=payable,
    )


def act_forms(known: Known) -> list[Form]:
    org = known.own
    if org.sheet_only:
        return []
    forms = [Form(Use, {"infrastructure": _infrastructure(org)})] if org.infrastructure else []
    if known.rivals and (free := _resources(org, only_free=True)):
        forms.append(Form(Lend, {"resource": free}))
    return [*forms, Form(Propose)]


def gm_forms(world: World) -> list[Form]:
    def on_a_row(move: type[Move], key: str, rows: Callable[[Org], Sequence[Choice]]) -> Form:
        """Asks which org, then which row of one of its lists."""

        def then(org: OrgId) -> Form:
            choices = rows(world.orgs[org])
            lack = f"{world.name_of(org)} has no {key} to choose. Edit it to add one."
            return Form(move, {key: choices}, closed="" if choices else lack)

        return Form(move, first="org", then=then)

    def priced(kind: str) -> Form:
        return Form(SetPrice, hidden=("value",) if kind == "faction" else ())

    return [
        Form(rulings.AddProblem),
        on_a_row(rulings.RaiseProblem, "problem", _problems),
        on_a_row(rulings.Sway, "faction", _factions),
        on_a_row(rulings.Damage, "infrastructure", _infrastructure),
        on_a_row(rulings.Idle, "resource", _resources),
        Form(SetPrice, first="kind", then=priced),
    ]


def _costs(line: Line) -> str:
    if isinstance(line, Faction):
        return f"Half pay is {half(line.cost)} · full {line.cost} · double {2 * line.cost}"
    return f"Upkeep {line.cost} · health {line.health} of {line.max_health}"


def _units(units: int, value: int) -> str:
    return f"{counted(units, 'unit')} free · each can pay {value * IN_KIND} of a cost"


def _resources(org: Org, *, only_free: bool = False) -> list[Choice]:
    return [
        Choice(each.name, each.name, "Idle" if each.idle else _units(each.worked, each.value))
        for each in org.resources
        if each.worked or not only_free
    ]


def _factions(org: Org) -> list[Choice]:
    return [Choice(each.name, each.name, f"Happiness {each.happiness}") for each in org.factions]


def _infrastructure(org: Org) -> list[Choice]:
    return [
        Choice(
            each.name,
            each.name,
            f"Health {each.health} of {each.max_health} · "
            f"{percent(chance_over(each.health, each.max_health))} to go wrong in use",
        )
        for each in org.infrastructure
    ]


def _problems(org: Org) -> list[Choice]:
    return [Choice(each.name, each.name, f"Rating {each.rating} of 10") for each in org.problems]
