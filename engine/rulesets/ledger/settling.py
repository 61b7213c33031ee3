"""What follows when the GM founds, edits or retires an org, or changes the house rules."""

from engine.api.facts import private
from engine.api.ruleset import Outcome

from .events import KeptBudgetChanged
from .kept import repeatable
from .orders import Budget
from .org import World


def settle(before: World, world: World) -> Outcome[World]:
    """Drop from each repeating budget whatever the GM has renamed or removed."""
    facts = []
    for org in world.orgs.values():
        if org.kept and (kept := repeatable(org.kept, before.orgs[org.id], org)) != org.kept:
            world = world.with_org(org.but(kept=kept))
            gone = sorted(_lines_in(org.kept) - _lines_in(kept or Budget()))
            facts.append(private(org.id, KeptBudgetChanged(target=org.id, dropped=tuple(gone))))
    return Outcome(world, facts)


def _lines_in(budget: Budget) -> set[str]:
    return {*budget.pay, *(row.line for row in budget.in_kind)}
