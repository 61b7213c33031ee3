"""Warnings of bankruptcy: what is at stake, and which ways out are within reach."""

from engine.api.text import listed
from engine.rulesets.etherole.actions import barred, extracted
from engine.rulesets.etherole.ahead import open_rounds
from engine.rulesets.etherole.assets import projects_at_stake, shift
from engine.rulesets.etherole.known import Known
from engine.rulesets.etherole.orders import Extract
from engine.rulesets.etherole.org import HUMAN, MATERIAL, Org
from engine.rulesets.etherole.pools import action_pool
from engine.rulesets.etherole.staff import cannot_let_go


def alerts(known: Known) -> list[str]:
    org = known.own
    idle = [] if org.departments else ["No department, so it cannot act. The GM can add one."]
    if org.bankrupt and org.human == 0:
        way_out = "Sell Territory to start again" if _can_sell(known) else "Ask the GM to revive it"
        return [f"Bankrupt, with no {HUMAN}. {way_out}.", *idle]
    if org.bankrupt and not org.last_chance:
        return [
            f"Bankrupt. Gain 1 {MATERIAL} by the end of next month, or lose all {HUMAN}.",
            *idle,
        ]
    if org.bankrupt:
        danger = f"Bankrupt. Gain 1 {MATERIAL} this month, or lose all {HUMAN}."
        if _most_extracted(known, org) == 0:
            danger += f" As it stands it can extract nothing. {_ways_out(known)}"
        return [danger, *idle]
    return [_upkeep_warning(known), *idle] if org.material <= org.upkeep else idle


def _upkeep_warning(known: Known) -> str:
    org = known.own
    needed, most = org.upkeep - org.material + 1, _most_extracted(known, org)
    danger = "Upkeep means bankruptcy this month"
    if org.unfinished:
        danger += f", and the loss of {projects_at_stake(org)}"
    if most >= needed:
        return f"{danger}, unless it gains {needed} {MATERIAL}."
    reach = f"{most} at most" if most else "nothing"
    shortfall = f"It is {needed} {MATERIAL} short, and as it stands can extract {reach}"
    return f"{danger}. {shortfall}. {_ways_out(known)}"


def _most_extracted(known: Known, org: Org) -> int:
    if not open_rounds(known) or barred(org, Extract):
        return 0
    return extracted(action_pool(org, Extract()), org.extraction_cap, known.rules)


def _ways_out(known: Known) -> str:
    ways = ["sell Territory"] if _can_sell(known) else []
    if _can_shrink(known):
        ways.append("let people go")
    advice = listed(ways, "or") or "capture some from a rival, or ask the GM"
    return f"{advice[0].upper()}{advice[1:]}."


def _can_sell(known: Known) -> bool:
    return bool(known.own.territory and known.rivals)


def _can_shrink(known: Known) -> bool:
    """Whether it could pay for fewer people, who may also extract less."""
    org = known.own
    if org.bankrupt or cannot_let_go(org, known.step):
        return False
    smaller = (shift(org, ("human", -points))[0] for points in range(1, org.human))
    return any(each.material + _most_extracted(known, each) > each.upkeep for each in smaller)
