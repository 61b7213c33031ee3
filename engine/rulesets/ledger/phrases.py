"""Words that forms, receipts and sheets share with reports."""

from engine.api.forms import MAX_ROWS
from engine.api.text import aside, bold, counted, shorten, signed

from .events import Obstacle, Payment
from .orders import Pairing, Request
from .org import UNIT_COST, Founding


def balance(saved: int, income: int, spent: int) -> tuple[str, str]:
    return (
        f"💰 {bold(saved + income - spent)} wealth left ({signed(income - spent)})",
        aside(f"{saved} saved + {income} income − {spent} spent"),
    )


def effect(payment: Payment, *, faction: bool) -> str:
    """Such as "paid 20 of 40 · happiness 4→3"."""
    in_kind = f" ({payment.in_kind} in kind)" if payment.in_kind else ""
    return f"paid {payment.paid} of {payment.cost}{in_kind} · {state(payment, faction=faction)}"


def state(payment: Payment, *, faction: bool) -> str:
    if faction:
        return f"happiness {change(payment)}"
    return f"health {change(payment)}{'' if payment.after else ', ruined'}"


def change(payment: Payment) -> str:
    before, after = payment.before, payment.after
    return str(after) if before == after else f"{before}→{after}"


def title(request: Request) -> str:
    if isinstance(request, Pairing):
        return f"Paying for {shorten(request.line, 30)} with {shorten(request.resource, 30)}"
    figures = f"health {request.max_health}, upkeep {request.cost}"
    return f"Building {shorten(request.name, 30)} ({figures})"


def otherwise(request: Request) -> str:
    """What happens if it is not allowed."""
    return "wealth pays instead" if isinstance(request, Pairing) else "it is not built"


def terms(founding: Founding) -> str:
    units = counted(founding.amount, "unit")
    if founding.kind == "faction":
        gain = f"a faction of {units}, whose pay is {founding.amount * UNIT_COST} a season"
    else:
        gain = f"{units}, yielding {founding.amount * founding.value} a season"
    return f"Costs {founding.price} for {gain}"


def explained(obstacle: Obstacle, org_name: str) -> tuple[str, str]:
    """What is wrong, and what to do about it."""
    name, wanted, most = obstacle.name, obstacle.wanted, obstacle.most
    add_it = "Add it, or change that payment in kind."
    return {
        "over_repair": (
            f"{name} lacks {most} health, so it cannot regain {wanted}.",
            f"Repair {most} at most.",
        ),
        "name_taken": (
            f"There is already something called {name}.",
            "Give the building another name.",
        ),
        "no_room": (
            f"There is no room for {name}: a list holds {MAX_ROWS}.",
            "Ask the GM to remove something.",
        ),
        "no_line": (f"This budget has no {name} to pay for in kind.", add_it),
        "no_repair": (f"This budget has no repair of {name} to pay for in kind.", add_it),
        "no_loan": (f"The loan of {name} can no longer be made.", "Remove it."),
        "gone": (f"{name} is no longer on the sheet.", "Remove it."),
        "idle": (f"{name} is idle, so it cannot be used.", "Take it out of the budget."),
        "overused": (
            f"The budget uses {counted(wanted, 'unit')} of {name}, and {org_name} has {most} free.",
            "A unit is paid in kind or lent only once. Use fewer.",
        ),
    }[obstacle.cause]
