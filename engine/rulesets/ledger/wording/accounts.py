"""An org's accounts in words: line by line in full, and in a report only what stood out."""

from collections.abc import Sequence

from engine.api.text import aside, filled
from engine.api.wording import Narrator, Wording, Words

from ..events import Accounts, Goods, Payment
from ..pay import PROBLEM_DIE
from ..phrases import balance, change, effect
from .names import resource, some

WORDING = Wording()
_CAUSES = {"pay": "to factions", "overflow": "lost from a full treasury"}


@WORDING.of
def _accounts(event: Accounts, say: Narrator) -> Words:
    org, goods = say.org(event.actor), [_goods(each, say) for each in event.in_kind]
    left, working = balance(event.saved, event.income, event.spent)
    moved = _moved("Happiness", [each.payment for each in event.factions])
    moved += _moved("Health", event.infrastructure)
    uneven, repairs = _uneven(event), some(name for name, _ in event.repaired)
    repairing = [f"repairs {repairs}"] if repairs else []
    in_kind = [f"pays in kind for {some(dict.fromkeys(e.line for e in event.in_kind))}"]
    paying = "pays everyone in full" if event.factions or event.infrastructure else "has no costs"
    return Words(
        lines=[
            f"{org} {left}",
            working,
            *([f"A treasury holds {event.full_at:,}. The rest is lost."] if event.full_at else []),
            *(f"📦 Paid {each}" for each in goods),
            *(f"🔨 Repaired {name} by {points}" for name, points in event.repaired),
            *(f"🏗️ Added {name} for {price}" for name, price in event.added),
            *_line_by_line(event),
        ],
        brief=[
            f"💰 {org} {', '.join([*(uneven or [paying]), *repairing])}",
            *([f"📦 Paid {some(goods)}"] if goods else []),
            *moved,
        ],
        phrase=", ".join([*uneven, *(in_kind if goods else []), *repairing]),
        details=[_upkeep(each) for each in event.infrastructure if _is_usual(each)],
        causes=_CAUSES,
    )


def _line_by_line(event: Accounts) -> list[str]:
    lines = []
    for payment, roll, trouble in event.factions:
        mood = "over its happiness: trouble" if trouble else "not over its happiness: calm"
        lines.append(f"{payment.line}: {effect(payment, faction=True)}")
        lines.append(aside(f"Rolled {roll}, {mood}"))
    lines += [_upkeep(each) for each in event.infrastructure if not _is_usual(each)]
    for problem, rating, roll, flared in event.problems:
        lines.append(f"{problem}: {'flares up' if flared else 'stays quiet'}")
        lines.append(aside(f"Rolled {roll} on a d{PROBLEM_DIE}; {rating} or less flares up"))
    return lines


def _uneven(event: Accounts) -> list[str]:
    """Who was not simply paid in full."""
    factions = [each.payment for each in event.factions]
    lines = [each for each in (*factions, *event.infrastructure) if each.cost]
    groups = {
        "pays {} double": [each.line for each in factions if each.paid >= 2 * each.cost > 0],
        "underpays {}": [each.line for each in lines if 0 < each.paid < each.cost],
        "leaves {} unpaid": [each.line for each in lines if not each.paid],
    }
    return [phrase.format(some(names)) for phrase, names in filled(groups).items()]


def _moved(what: str, payments: Sequence[Payment]) -> list[str]:
    """The worst falls come first, as a long list loses its end."""
    moved = [each for each in payments if each.after != each.before]
    moved.sort(key=lambda each: (min(each.after - each.before, 0), each.after))
    return [f"{what}: {some((f'{e.line} {change(e)}' for e in moved), 6)}"] if moved else []


def _goods(each: Goods, say: Narrator) -> str:
    repairing = "repairing " if each.repair else ""
    return f"{each.units} {resource(each.resource, each.lender, say)} for {repairing}{each.line}"


def _upkeep(payment: Payment) -> str:
    return f"{payment.line}: {effect(payment, faction=False)}"


def _is_usual(upkeep: Payment) -> bool:
    return upkeep.before == upkeep.after and upkeep.paid == upkeep.cost
