"""What follows when the GM founds, edits or retires an org, or changes the house rules."""

from engine.api.facts import private
from engine.api.ruleset import Outcome
from engine.api.text import bold, listed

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
            headline = f"📌 {bold(org.name)}'s kept budget changes with its sheet"
            if gone:
                change = f"It no longer names {listed(gone)}."
            else:
                change = "Wealth pays in place of a resource that has gone."
            facts.append(private(org.id, (headline, change)))
    return Outcome(world, facts)


def _lines_in(budget: Budget) -> set[str]:
    return {*budget.pay, *(row.line for row in budget.in_kind)}
