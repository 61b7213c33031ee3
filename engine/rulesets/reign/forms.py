"""What a company or the GM can do right now, as slots and forms."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

from engine.api.forms import MAX_ROWS, Choice, Form, Pass, Values
from engine.api.ruleset import Orders, Slot, numbered_slots
from engine.api.text import counted_dice

from . import experience, merging, rulings
from .acts import StandingChoices
from .known import Known, Threat
from .orders import ACTIONS, Action, Attack, Defend, Rolled, Train, Yield
from .org import DECLARE, DEFEND, Org, World
from .outlook import after, at_earliest, before
from .phrases import ROLLS
from .pools import for_action, for_defence
from .qualities import MAX_RATING, QUALITIES
from .review import barred


def slots(known: Known, orders: Orders) -> list[Slot]:
    if known.own.conquered:
        return []
    if known.step == DECLARE:
        return numbered_slots(orders, "Action", "does nothing")
    default = "defends if it can" if "attack" in known.own.defends else "does not defend"
    alike = Counter((each.attacker, each.label) for each in known.threats.values())

    def label(threat: Threat) -> str:
        which = f" (attack {threat.place + 1})" if alike[threat.attacker, threat.label] > 1 else ""
        return f"{threat.label} by {known.rivals[threat.attacker].name}{which}"

    return [Slot(slot, label(threat), default) for slot, threat in known.threats.items()]


def order_forms(known: Known, slot: str, orders: Orders) -> list[Form]:
    if known.step == DEFEND:
        return _defences(at_earliest(known, slot, orders))
    org = after(known, before(slot, orders))
    targets = [Choice(rival, known.rivals[rival].name) for rival in known.targets]

    def form(kind: type[Action]) -> Form:
        blank = _blank(kind)
        planned = for_action(org, blank)
        pool = str(planned.pool) if planned.can_roll else "Too few dice"
        gain = f"openly {kind.gain}" if issubclass(kind, Attack) else kind.gain
        closed = barred(known, slot, blank, orders)
        if not targets and blank.aim is not None:
            closed = "There is no rival left to aim at. Choose another action."
        return Form(
            kind,
            {"target": targets, **_choices(org, kind)},
            hidden=("permanent",) if kind is Train else (),
            note=f"{pool} · {gain} · {planned.working.basis}",
            closed=closed,
        )

    return [*map(form, ACTIONS), Form(Pass)]


@cache
def _blank(kind: type[Action]) -> Action:
    """An action with nothing filled in, to size its pool by."""
    fields = kind.model_fields
    unanswered: Values = {key: "" for key in fields if fields[key].is_required()}
    return kind.model_construct(**unanswered)


def _choices(org: Org, kind: type[Rolled]) -> dict[str, list[Choice]]:
    return {
        "hold_back": [
            Choice(each, each.title(), f"Keeps back {counted_dice(org.dice(each))}")
            for each in kind.uses
        ],
        "asset": [
            Choice(each.name, each.name, f"{each.bonus}: {each.circumstance}")
            for each in org.assets
        ],
    }


def _defences(org: Org) -> list[Form]:
    def note(order: Defend) -> str:
        planned = for_defence(org, "attack", order)
        pool = f"Up to {planned.pool}" if planned.can_roll else "Too few dice"
        return f"{pool} · {planned.working.basis}"

    full = Form(Defend, _choices(org, Defend), note=note(Defend()))
    halves = [
        replace(
            full,
            shortcut=f"Defend with {used.title()} alone",
            values={"hold_back": held},
            note=note(Defend(hold_back=held)),
        )
        for used, held in permutations(Defend.uses)
    ]
    return [full, *halves, Form(Yield, note="Keeps your dice for later rolls")]


def act_forms(known: Known) -> list[Form]:
    org = known.own
    if org.conquered:
        return []
    partners = [Choice(rival, known.rivals[rival].name) for rival in known.targets]
    levels = [
        Choice(each, each.title(), f"To {level}: {experience.level_cost(level, known.rules):,} XP")
        for each in QUALITIES
        if (level := org.rating(each) + 1) <= MAX_RATING
    ]
    unable = merging.why_not_now(known.step) if partners else "There is no rival to merge with."
    return [
        Form(StandingChoices, values={"defends": list(org.defends)}),
        Form(
            experience.BuyLevel,
            {"quality": levels},
            closed="" if levels else f"Every quality is already {MAX_RATING}, the most.",
        ),
        Form(
            experience.BuyAsset,
            note=f"{experience.asset_cost(org):,} XP, if the GM approves.",
            closed=experience.NO_ROOM if len(org.assets) >= MAX_ROWS else "",
        ),
        Form(merging.Merge, {"partner": partners}, closed=unable),
    ]


def gm_forms(_: World) -> list[Form]:
    rolls = [Choice(roll, label) for roll, label in ROLLS.items()]
    return [Form(rulings.Grading, {"roll": rolls}), Form(rulings.Raise)]
