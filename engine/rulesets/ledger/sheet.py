"""An org's sheet, for people and under its scenario keys."""

from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, counted, filled, listed, percent, shorten

from .known import Known
from .org import IN_KIND, Faction, Infrastructure, Org, Resource, has_name
from .pay import PROBLEM_DIE, trouble_chance
from .phrases import explained, terms, title
from .verdicts import judged

VERDICTS = {"allow": "allowed", "forbid": "forbidden"}
LEAST_PAY = 2 / 3
"""Of a faction's cost, to hold its happiness: 1 wealth in one season, and full pay in two."""
LONG_RUN = 12
"""A treasury that covers the deficit for this many seasons leaves time to find more income."""


def sheet(known: Known) -> Sheet:
    org = known.own
    wages = sum(each.cost for each in org.factions)
    sections = {
        f"Factions · cost {wages} a season": [
            line for each in org.factions for line in _faction(each)
        ],
        f"Infrastructure · cost {org.costs - wages} a season": [
            *map(_infrastructure, org.infrastructure)
        ],
        f"Resources · yield {org.income} a season": [
            line for each in org.resources for line in _resource(org, each)
        ],
        "Borrowed this season": [
            f"{each.units} {each.name} · each pays {each.value * IN_KIND} in kind"
            for each in org.borrowed
        ],
        "Problems": [
            f"{each.name} · {percent(each.rating / PROBLEM_DIE)} chance to flare up"
            for each in org.problems
        ],
        "Kept budget": _kept(org),
        "Can be founded": [
            line for each in org.foundings for line in (each.name, aside(terms(each)))
        ],
        "The GM's verdicts": [
            f"{title(each.request)}: {VERDICTS[each.verdict.action]}" for each in org.precedents
        ],
    }
    if org.sheet_only:
        return Sheet(org.ratings, filled(sections))
    fortune = Fortune("Wealth", org.wealth, "Cannot pay", org.wealth + org.income < org.costs)
    return Sheet(org.ratings, filled(sections), _alerts(known), fortune, _doom(org, wages))


def record(known: Known) -> Values:
    org = known.own
    totals = {"income": org.income, "costs": org.costs}
    internal: Values = {"id": True, "temperament": True, "borrowed": {"__all__": {"origin"}}}
    return org.model_dump(mode="json", exclude=internal) | totals


def _alerts(known: Known) -> list[str]:
    org, alerts = known.own, []
    season = judged(known, {})
    books = season.books()
    if books.unmet:
        what = "The kept budget" if org.kept else "Full pay"
        if season.unanswered:
            what = "Unless the GM allows its payments in kind, the kept budget"
        alerts.append(f"{what} costs {books.asked}, and there is only {books.funds}.")
    elif books.obstacles:
        problem, _ = explained(books.obstacles[0], org.name)
        alerts.append(f"The kept budget cannot all be done. {problem}")
    if restless := [each.name for each in org.factions if each.streak]:
        alerts.append(f"More trouble from {shorten(listed(restless, 'or'), 150)} will be worse.")
    return alerts


def _doom(org: Org, wages: int) -> str:
    if org.income + org.wealth / LONG_RUN >= LEAST_PAY * wages:
        return ""
    return (
        f"It earns {org.income} a season and its factions cost {wages}, so no sharing of wealth "
        "keeps them all content. Add a resource, or make a faction smaller."
    )


def _faction(faction: Faction) -> list[str]:
    lines = [f"{faction.name} · costs {faction.cost} · happiness {faction.happiness}"]
    if faction.streak:
        lines.append(aside(f"Has caused trouble for {counted(faction.streak, 'season')}."))
    elif trouble_chance(faction.happiness):
        lines.append(aside("Unhappy enough to cause trouble."))
    return lines


def _infrastructure(each: Infrastructure) -> str:
    ruined = "" if each.health else ", ruined"
    return f"{each.name} · costs {each.cost} · health {each.health} of {each.max_health}{ruined}"


def _resource(org: Org, resource: Resource) -> list[str]:
    state = "idle" if resource.idle else f"yields {resource.worked * resource.value}"
    lent = f" · {resource.lent} lent" if resource.lent else ""
    lines = [f"{resource.name} · {counted(resource.amount, 'unit')} · {state}{lent}"]
    if workers := resource.worked_by:
        warning = "" if has_name(org.factions, workers) else " ⚠️ No faction has that name."
        lines.append(aside(f"Worked by {workers}.{warning}"))
    return lines


def _kept(org: Org) -> list[str]:
    return [
        *(f"{name} · paid {wealth} wealth" for name, wealth in org.standing.pay.items()),
        *(f"{row.line} · paid {row.units} {row.resource}" for row in org.standing.in_kind),
    ]
