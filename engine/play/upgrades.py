"""Bringing what an older version of a ruleset saved up to date. It all works on plain JSON."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy

from engine.base import patches
from engine.base.model import Refusal, Values
from engine.play import fallbacks
from engine.rulesets import RULESETS


def is_outdated(system: str, version: int) -> bool:
    """A newer version is refused. A ruleset that is not listed has nothing to upgrade it with."""
    ruleset = RULESETS.get(system)
    if ruleset and version > ruleset.version:
        raise Refusal(
            f"A campaign of {ruleset.title} was saved by a newer orgturn: its data is version "
            f"{version}, and this orgturn knows {ruleset.version}. Nothing was changed. "
            "Upgrade orgturn to use it."
        )
    return ruleset is not None and version < ruleset.version


class Upgrader:
    """Upgrades one campaign in place, and then each of its journal's entries, newest first."""

    def __init__(self, campaign: Values) -> None:
        ruleset = RULESETS[campaign["system"]]
        self._steps = ruleset.upgrades[campaign["system_version"] - 1 :]
        self._old_world = deepcopy(campaign["world"])
        self._new_world = self._upgraded_world()
        campaign.update(system_version=ruleset.version, world=self._new_world)
        self._upgrade_pending(campaign)

    def entry(self, entry: Values) -> None:
        """`entry` has the keys of a `Reversal`, and its `facts`."""
        self._upgrade_facts(entry["facts"])
        self._upgrade_pending(entry["before"])
        self._upgrade_pending(entry["after"])
        if patch := entry.get("patch"):
            patches.apply(self._old_world, patch)
            after, self._new_world = self._new_world, self._upgraded_world()
            entry["patch"] = patches.between(after, self._new_world)

    def _upgraded_world(self) -> Values:
        world: Values = deepcopy(self._old_world)
        for step in self._steps:
            world = step.world(world)
        return world

    def _upgrade_pending(self, campaign: Values) -> None:
        waiting = campaign.get("for_next_report", ())
        self._upgrade_facts([*campaign.get("prompts", {}).values(), *waiting])
        for step in self._steps:
            for holder, key in _orders(campaign):
                order, fallback = fallbacks.split(holder[key])
                holder[key] = step.order(order)
                if fallback:
                    holder[key][fallbacks.KEY] = step.order(fallback)

    def _upgrade_facts(self, facts: Iterable[Values]) -> None:
        for fact in facts:
            for step in self._steps:
                _upgrade_event(fact, "event", step.event)
                _upgrade_event(fact.get("prompt") or {}, "secret", step.event)


def _upgrade_event(holder: Values, key: str, upgrade: Callable[[Values], Values]) -> None:
    if event := holder.get(key):
        _upgrade_event(event, "deed", upgrade)
        holder[key] = upgrade(event)


def _orders(campaign: Values) -> Iterator[tuple[Values, str]]:
    """Every filed, deferred and standing order, as the table that holds it and its key there."""
    deferred = (each[key] for each in campaign.get("shelves", ()) for key in ("opened", "filed"))
    for by_org in (campaign.get("orders", {}), *deferred):
        yield from ((filed, "order") for slots in by_org.values() for filed in slots.values())
    for holder in (campaign, *campaign.get("locks", ())):
        for policy in holder.get("covers", {}).values():
            standing = policy.get("standing", {})
            yield from ((standing, slot) for slot in standing)
