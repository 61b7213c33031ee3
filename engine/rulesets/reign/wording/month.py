"""Declarations, and the actions that are never rolled, in words."""

from collections import Counter
from collections.abc import Iterable

from engine.api.text import aside, bold, listed
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..events import Plan
from ..phrases import LABELS, explained, plan_in_words
from .verbs import VERBS

WORDING = Wording()


@WORDING.of
def _marched(event: events.Marched, say: Narrator) -> Words:
    who, phrase = f"📣 {say.org(event.actor)}", f"marches to {_aims(event.attacks, say)}"
    lines = [f"{who} marches", *(listing(each, say) for each in event.attacks)]
    return Words(lines, [f"{who} {phrase}"], phrase)


@WORDING.of
def _peace(event: events.Peace, _say: Narrator) -> Words:
    return Words(["🕊️ Nobody declares an attack"])


@WORDING.of
def _declared(event: events.Declared, say: Narrator) -> Words:
    who, notable = f"📋 {say.org(event.actor)}", [event.plans[each] for each in event.notable]
    phrase = f"plans to {_aims(notable or event.plans, say)}"
    lines = [f"{who} declares", *(aside(listing(each, say)) for each in event.plans)]
    return Words(lines, [f"{who} {phrase}"], phrase)


@WORDING.of
def _order_of_play(event: events.OrderOfPlay, say: Narrator) -> Words:
    return Words([f"🧭 {bold('Order of play')}", aside(", ".join(map(say.name, event.orgs)))])


@WORDING.of
def _skipped(event: events.Skipped, say: Narrator) -> Words:
    who, label = f"🚫 {say.org(event.actor)}", LABELS[event.action]
    aim = VERBS[event.action].aiming(say.name(event.target) if event.target else "its target")
    return Words([f"{who} skips: {label}"], [f"{who} cannot {aim}"], f"cannot {aim}")


@WORDING.of
def _obstructed(event: events.Obstructed, say: Narrator) -> Words:
    why = explained(say.name(event.actor), event.obstacle)
    headline = f"🚫 {say.org(event.actor)} skips: {LABELS[event.action]}"
    # After an open attack, a report has just said that it was skipped.
    return Words([headline, why], [*([] if event.announced else [headline]), aside(why)])


def listing(plan: Plan, say: Narrator) -> str:
    claim = f", {_claim(plan)}" if plan.asset else ""
    return plan_in_words(plan.action, plan.target and say.name(plan.target)) + claim


def _aims(plans: Iterable[Plan], say: Narrator) -> str:
    def aim(plan: Plan) -> str:
        words = VERBS[plan.action].aiming(plan.target and say.name(plan.target))
        return f"{words} {_claim(plan)}".rstrip()

    counts = Counter(map(aim, plans)).items()
    return listed(each if times == 1 else f"{each} (×{times})" for each, times in counts)


def _claim(plan: Plan) -> str:
    return f"with {plan.asset.name} ({plan.asset.circumstance})" if plan.asset else ""
