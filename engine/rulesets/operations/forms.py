"""What an org can order right now, as slots and forms."""

from dataclasses import replace

from engine.api.exalted.dice import counted_successes
from engine.api.forms import Choice, Form, Refusal
from engine.api.ruleset import Orders, Slot, numbered_slots
from engine.api.text import counted_dice, shorten

from . import phrases, restructuring, wishes
from .acts import Abandon
from .difficulty import is_hopeless
from .known import Known, audit_title
from .operation import planned
from .orders import (
    ALLOCATION,
    CHANGES,
    DECISION,
    PLAN,
    Allocate,
    Audit,
    Change,
    Decide,
    Operate,
    Restructure,
    Sharing,
)
from .org import PLANNING, Org, World
from .rulings import Revive, SetGoal
from .traits import boost, drag

AS_USUAL = "pays Maintenance, then the rolled ability"
SHARES = tuple(Sharing.model_fields.keys() - {"action"})


def slots(known: Known, orders: Orders) -> list[Slot]:
    org = known.own
    allocating = Slot(ALLOCATION, "Allocation", AS_USUAL)
    if DECISION in orders and not (org.rolled and org.rolled.control):
        allocating = replace(allocating, default=f"with control {AS_USUAL}; else the GM's stands")
    deciding = Slot(DECISION, "GM's allocation", _undecided(known, orders), gm_only=True)
    if known.step == PLANNING and not org.collapsed:
        work = numbered_slots(orders, "Long work", "starts none", org.room_for_work)
        return [
            Slot(PLAN, "Plan", f"rolls {phrases.rolled_with(org.best_ability)} with no manager"),
            replace(allocating, label="Allocation, in advance", due=False),
            *(replace(slot, required=False, movable=False) for slot in work),
            replace(deciding, due=False, required=False),
        ]
    if not org.rolled:
        return []
    if org.rolled.control:
        unused = [replace(deciding, required=False)] if DECISION in orders else []
        return [allocating, *unused]
    return [deciding, replace(allocating, label="Wishes for the GM", required=False)]


def _undecided(known: Known, orders: Orders) -> str:
    """What happens without control, if the GM files nothing."""
    if ALLOCATION not in orders:
        return AS_USUAL
    dropped = wishes.unmet(known.own, {ALLOCATION: orders[ALLOCATION]}, known.rules)
    return f"drops their wishes, and {AS_USUAL}" if dropped else "follows their wishes"


def order_forms(known: Known, slot: str, orders: Orders) -> list[Form]:
    if slot == PLAN:
        return _plans(known.own)
    if slot == ALLOCATION:
        return _allocations(known.own, Allocate)
    if slot == DECISION:
        return [*_granting(known.own, orders), *_allocations(known.own, Decide)]
    closed = "" if known.own.characters else "That takes a character. Ask the GM to add one."
    return [replace(form, closed=closed) for form in (_restructure(known), _audit(known))]


def _plans(org: Org) -> list[Form]:
    def pool(ability: str) -> str:
        return counted_dice(planned(org, Operate(ability=ability)).pool.dice)

    def managing(name: str) -> str:
        plan = planned(org, Operate(manager=name))
        assert plan.management
        price = counted_successes(plan.price or 0)
        return f"Rolls {counted_dice(plan.management.dice)} · control costs {price}"

    choices = {
        "ability": [
            Choice(each, phrases.rolled_with(each), pool(each)) for each in (*org.abilities, "")
        ],
        "manager": [Choice(each.name, each.name, managing(each.name)) for each in org.characters],
    } | {
        key: [
            Choice(each.name, each.name, f"{verb} {counted_dice(abs(worth([each.strength])))}")
            for each in org.intimacies
        ]
        for key, verb, worth in [("helps", "Adds", boost), ("harms", "Takes away", drag)]
    }
    form = Form(Operate, choices, values={"ability": org.best_ability})
    if not org.last_plan:
        return [form]
    # Morale and the GM's judgements were for that season alone.
    again = org.last_plan.model_dump(mode="json", include={*choices, "control"})
    repeat = replace(form, shortcut="As last time", values=again, hidden=(*again, "spend_morale"))
    try:
        repeat.fill({})
    except Refusal:
        return [form]  # It names something that has left the sheet.
    return [form, repeat]


def _allocations(org: Org, model: type[Sharing]) -> list[Form]:
    abilities = [Choice(name, name, f"Rating {rating}") for name, rating in org.abilities.items()]
    due = counted_successes(org.maintenance_due)
    hints = {"maintenance": f"It needs {due}. Leave it empty to pay in full."}
    if org.rolled:
        spare = max(org.rolled.successes - org.maintenance_due, 0)
        hints |= {
            "activity": shorten(
                f"What you do with {phrases.rolled_with(org.rolled.ability)}.", 100
            ),
            "others.successes": f"After Maintenance there are {spare} for all activities.",
        }
    form = Form(model, {"others.ability": abilities}, hints=hints)
    return [
        replace(form, shortcut="One activity", hidden=("others", "maintenance")),
        form,
        replace(form, shortcut="Business as usual", hidden=SHARES),
    ]


def _granting(org: Org, orders: Orders) -> list[Form]:
    wished = orders.get(ALLOCATION)
    if not isinstance(wished, Sharing):
        return []
    granted = wishes.affordable(org, wished)
    return [
        Form(
            Decide,
            values=granted.model_dump(mode="json", exclude={"action"}),
            hidden=SHARES,
            shortcut="Grant their wishes",
            note=shorten(f"Spend {phrases.wishes(granted)}.", 100),
        )
    ]


def _audit(known: Known) -> Form:
    org = known.own
    targets = [Choice(each.id, each.name) for each in known.rivals.values()]
    auditors = [
        Choice(each.name, each.name, f"Rolls {counted_dice(each.auditing().dice)}")
        for each in org.characters
    ]
    choices = {"target": [*targets, Choice("", org.name, "Your own org")], "character": auditors}
    return Form(Audit, choices, values={"character": org.best_auditor})


def _restructure(known: Known) -> Form:
    org = known.own

    def subjects(change: Change) -> list[Choice] | None:
        """What this change can be made to, or None if the player types a name."""
        order = Restructure(change=change, name="?", character="")
        if order.is_new or change == "other":
            return None
        names = org.abilities if order.of_ability else [each.name for each in org.intimacies]
        works = (restructuring.drafted(org, order.but(name=name), known.turn) for name in names)
        return [
            Choice(name, name, f"{phrases.step(work.subject)} · takes {goal} progress")
            for name, work in zip(names, works, strict=True)
            if (goal := restructuring.usual_goal(order, work.was))
        ]

    def prospect(change: Change, character: str) -> str:
        order = Restructure(change=change, name="?", character=character)
        terms = restructuring.terms(org, restructuring.drafted(org, order, known.turn))
        never = is_hopeless(terms.pool.dice, terms.difficulty)
        return ("⚠️ Can never succeed: " if never else "") + phrases.schedule(terms)

    def rest(change: Change) -> Form:
        leads = [Choice(who.name, who.name, prospect(change, who.name)) for who in org.characters]
        named = subjects(change)
        return Form(Restructure, {"character": leads} | ({"name": named} if named else {}))

    changes = [each for each in CHANGES if subjects(each.value) != []]
    return Form(Restructure, {"change": changes}, first="change", then=rest, look_first=True)


def act_forms(known: Known) -> list[Form]:
    under_way = _restructurings(known.own) + [
        Choice(each.id, audit_title(known, each.order.target), f"By {each.order.character}")
        for each in known.own.audits
    ]
    closed = "" if under_way else "There is no long work under way."
    return [Form(Abandon, {"work": under_way}, closed=closed)]


def gm_forms(world: World) -> list[Form]:
    busy = [Choice(org.id, org.name) for org in world.orgs.values() if org.restructurings]
    fallen = [Choice(org.id, org.name) for org in world.orgs.values() if org.collapsed]
    return [
        Form(
            SetGoal,
            {"org": busy},
            first="org",
            then=lambda org: Form(SetGoal, {"work": _restructurings(world.orgs[org])}),
            closed="" if busy else "No org is restructuring.",
        ),
        Form(
            Revive,
            {"org": fallen},
            values={"audience": "public"},
            closed="" if fallen else "No org has collapsed.",
        ),
    ]


def _restructurings(org: Org) -> list[Choice]:
    return [
        Choice(each.id, phrases.title(each.subject), f"Progress {each.progress}")
        for each in org.restructurings
    ]
