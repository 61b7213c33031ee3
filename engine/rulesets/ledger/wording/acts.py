"""An org's acts and the GM's rulings in words."""

from engine.api.facts import Event
from engine.api.text import aside, bold, listed, signed
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..phrases import terms

WORDING = Wording()


@WORDING.of
def _used(event: events.Used, say: Narrator) -> Words:
    headline = f"🧱 {say.org(event.actor)} uses {event.infrastructure}"
    result = "Something goes wrong" if event.failed else "It works"
    return Words(
        [
            headline,
            f"🎲 Rolled {event.roll} on a d{event.max_health}",
            aside(f"It needed {event.health} or less, which is its health."),
            bold(result),
        ],
        [f"{headline}: {result.lower()}"],
        f"uses {event.infrastructure} ({result.lower()})",
    )


@WORDING.of
def _lent(event: events.Lent, say: Narrator) -> Words:
    lends = f"lends {event.units} {event.resource} to"
    brief = [
        f"🤝 {say.org(event.actor)} {lends} {say.org(event.target)}",
        f"Each unit can pay {event.worth} of a cost, in {say.turn(event.season)} only.",
    ]
    how = aside(f"{say.name(event.target)} uses it in a budget, under Pay in kind.")
    return Words([*brief, how], brief, f"{lends} {say.name(event.target)}")


@WORDING.of
def _yield_given_up(event: events.YieldGivenUp, say: Narrator) -> Words:
    name = say.name(event.actor)
    falls = f"{name}'s income this season falls from {event.before} to {event.after}."
    return Words([falls, aside("A loan cannot be taken back.")], [falls])


@WORDING.of
def _proposed(event: events.Proposed, say: Narrator) -> Words:
    asks = f"asks to found a {event.founding}:"
    headline = f"📐 {say.org(event.actor)} {asks} {bold(event.name)}"
    return Words([headline, aside("The GM sets its price.")], [headline], f"{asks} {event.name}")


@WORDING.of
def _priced(event: events.Priced, say: Narrator) -> Words:
    founding = event.founding
    brief = [f"📐 {say.org(event.target)} may found {bold(founding.name)}", terms(founding)]
    return Words([*brief, aside("Choose it under Found in a budget.")], brief)


@WORDING.of
def _problem_added(event: events.ProblemAdded, say: Narrator) -> Words:
    chance = f"{event.problem}, with a {event.rating * 10}% chance of flaring up each season"
    return Words([f"⚡ {say.org(event.target)} has a new problem", chance])


@WORDING.of
def _problem_raised(event: events.ProblemRaised, say: Narrator) -> Words:
    return _ruling(event, say, "⚡", event.problem, _moved("rating", event.by))


@WORDING.of
def _problem_solved(event: events.ProblemSolved, say: Narrator) -> Words:
    return _ruling(event, say, "⚡", event.problem, "Solved")


@WORDING.of
def _swayed(event: events.Swayed, say: Narrator) -> Words:
    return _ruling(event, say, "👥", event.faction, _moved("happiness", event.by))


@WORDING.of
def _damaged(event: events.Damaged, say: Narrator) -> Words:
    return _ruling(event, say, "💥", event.infrastructure, _moved("health", -event.points))


@WORDING.of
def _idled(event: events.Idled, say: Narrator) -> Words:
    state = "It lies idle" if event.idle else "It is worked again"
    return _ruling(event, say, "⛏️", event.resource, state)


@WORDING.of
def _kept_budget_changed(event: events.KeptBudgetChanged, say: Narrator) -> Words:
    headline = f"📌 {say.org(event.target)}'s kept budget changes with its sheet"
    if event.dropped:
        return Words([headline, f"It no longer names {listed(event.dropped)}."])
    return Words([headline, "Wealth pays in place of a resource that has gone."])


def _ruling(event: Event, say: Narrator, icon: str, row: str, change: str) -> Words:
    headline = f"{icon} {say.org(event.target)}: {row}"
    return Words([headline, change], [f"{headline} · {change}"])


def _moved(what: str, by: int) -> str:
    return f"{signed(by)} {what}" if by else f"No change in {what}"
