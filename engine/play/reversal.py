"""What the journal keeps of a resolve or an act, so that it can be taken back.

Only resolves and acts change the world, so the present world is the one that the last of them left,
and each need keep only the way back. A new field of a world or a campaign needs no code here.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, Self

from pydantic import field_serializer, model_validator

from engine.api.facts import OrgId
from engine.api.ruleset import Pace
from engine.api.world import AnyWorld
from engine.base import patches
from engine.base.model import Model, Values
from engine.base.patches import Edit, Patch, Path
from engine.play.campaign import Campaign
from engine.play.deferred import by_hand, not_in
from engine.play.filed import Moment

_EMPTY_UNLESS_KEPT = ("orders", "piloted", "policies", "acts", "locks", "deferred")
EXCERPTED = {"system", "prompts", "for_next_report", *_EMPTY_UNLESS_KEPT}
_NOT_THE_REST = {"version", "system_version", "world", *EXCERPTED}


class Excerpt(Campaign):
    """As much of a campaign as undo reads. Only the fields that were given are stored."""

    name: str = ""
    pace: Pace = "turn"
    world: Any = None

    @model_validator(mode="after")
    def _only_what_undo_reads(self) -> Self:
        if others := self.model_fields_set - EXCERPTED - {"pace"}:
            raise ValueError(f"cannot have {min(others)}. Remove it")
        return self


class Reversal(Model):
    reached: Moment
    before: Excerpt
    after: Excerpt
    """An act keeps only the orders that it changed, and `before` only the prompts that closed."""
    places: tuple[int, ...] = ()
    """Where each of those prompts stood among the open ones."""
    opened: tuple[str, ...] = ()
    """The ids of the prompts that it opened. One that it changed is both closed and opened."""
    patch: Patch = ()
    """From the world after it to the world before."""
    rest: Patch = ()
    """The same for every field of a campaign that undo has no rule of its own for."""

    @field_serializer("before", "after")
    def _given(self, excerpt: Excerpt) -> Values:
        return excerpt.model_dump(mode="json", include=excerpt.model_fields_set)

    @classmethod
    def of(cls, before: Campaign, after: Campaign) -> "Reversal":
        was, now = (_of_act if before.moment == after.moment else _of_resolve)(before, after)
        old, new = before.prompts.items(), after.prompts.items()
        closed = {n: key for n, (key, fact) in enumerate(old) if (key, fact) not in new}
        was |= {"acts": before.acts, "prompts": {k: before.prompts[k] for k in closed.values()}}
        now |= {"acts": {seat: n for seat, n in after.acts.items() if n != before.acts.get(seat)}}
        earlier, later = ({key: each for key, each in kept.items() if each} for kept in (was, now))
        if before.for_next_report != after.for_next_report:
            earlier["for_next_report"] = before.for_next_report
        return cls.model_construct(
            reached=after.moment,
            before=Excerpt(system=before.system).but(pace=before.pace, **earlier),
            after=Excerpt(system=after.system).but(**later),
            places=tuple(closed),
            opened=tuple(key for key, fact in new if (key, fact) not in old),
            patch=_world_patch(after.world, before.world),
            rest=rest_patch(after, before),
        )

    def stored(self) -> str:
        return self.model_dump_json(exclude={key for key, value in self if not value})

    def around(self, now: Campaign) -> tuple[Campaign, Campaign]:
        """The campaign before and after it, as far as undo reads them.

        `now` is the present campaign, or the "before" of the entry that followed this one.
        """
        prompts = [(key, fact) for key, fact in now.prompts.items() if key not in self.opened]
        for place, (key, fact) in zip(self.places, self.before.prompts.items(), strict=True):
            if key in now.prompts or key not in self.opened:  # else it has since been dismissed
                prompts.insert(place, (key, fact))
        kept = self.before.model_fields_set.union(_EMPTY_UNLESS_KEPT) - {"prompts"}
        before = with_rest(now, self.rest).but(
            world=rewound(now.world, self.patch),
            prompts=dict(prompts),
            **{key: getattr(self.before, key) for key in kept},
        )
        # The moment differs from the present one only if an export's turn was edited.
        turn, step = self.reached
        world = now.world.but(turn=turn, step=step)
        acts = self.before.acts | self.after.acts
        return before, now.but(world=world, orders=self.after.orders, acts=acts, pace=before.pace)


def rewound(world: AnyWorld, patch: Collection[Edit]) -> AnyWorld:
    return type(world).model_validate(patched(world, patch)) if patch else world


def patched(world: AnyWorld, patch: Collection[Edit]) -> Values:
    """The earlier world, not yet validated. It shares what it can with the later one."""
    stored = _opened(world, [tuple(edit.path) for edit in patch])
    patches.apply(stored, patch)
    return stored


def _opened(model: Model, paths: Collection[Path]) -> Values:
    """As JSON, but in a table of models, such as the orgs, those that no path enters stay whole."""
    unaliased = ((key, each) for key, each in model if not type(model).model_fields[key].alias)
    tables = {key: dict(each) for key, each in unaliased if _is_table_of_models(each)}
    for key, table in tables.items():
        for name in table.keys() & {path[1] for path in paths if path[0] == key and path[1:]}:
            inner = [path[2:] for path in paths if path[:2] == (key, name) and path[2:]]
            table[name] = _opened(table[name], inner)
    return model.model_dump(mode="json", exclude=set(tables)) | tables


def _is_table_of_models(value: object) -> bool:
    return isinstance(value, dict) and all(
        isinstance(key, str) and isinstance(each, Model) for key, each in value.items()
    )


def orgs_in(patch: Iterable[Edit]) -> set[Any]:
    return {path[1] for _, path, _ in patch if path[0] == "orgs" and len(path) > 1}


def rest_patch(start: Campaign, end: Campaign) -> Patch:
    return patches.between(_rest(start), _rest(end), whole_lists=True)


def with_rest(campaign: Campaign, patch: Patch) -> Campaign:
    """What an entry changed goes back. What has been changed or removed beside it stays so."""
    if not patch:
        return campaign
    stored = _rest(campaign)
    for edit in patch:
        with suppress(LookupError, TypeError):
            patches.apply(stored, [edit])
    fixed = {"system": campaign.system, "world": campaign.world}
    read = type(campaign).model_validate(stored | fixed)
    return campaign.but(**{key: value for key, value in read if key not in _NOT_THE_REST})


def _rest(campaign: Campaign) -> Values:
    return campaign.model_dump(mode="json", exclude=_NOT_THE_REST)


def _of_resolve(before: Campaign, after: Campaign) -> tuple[Values, Values]:
    was = {
        "orders": before.orders,
        "piloted": before.piloted,
        "policies": before.policies,
        "locks": before.locks[:1],
        "deferred": tuple(batch for batch in before.deferred if batch.at <= after.moment),
    }
    return was, {"orders": by_hand(after.orders)}


def _of_act(before: Campaign, after: Campaign) -> tuple[Values, Values]:
    left = before.world.orgs.keys() - after.world.orgs.keys()
    was = {
        "orders": not_in(after, before.orders),
        "piloted": tuple(org for org in before.piloted if org in left),
        "policies": {org: policy for org, policy in before.policies.items() if org in left},
    }
    return was, {"orders": not_in(before, after.orders)}


def _world_patch(start: AnyWorld, end: AnyWorld) -> Patch:
    if start is end:
        return ()
    changed = {org for org in start.orgs | end.orgs if start.orgs.get(org) is not end.orgs.get(org)}
    same = {key for key, value in start if value is getattr(end, key)} - {"orgs"}
    return patches.between(_as_json(start, changed, same), _as_json(end, changed, same))


def _as_json(world: AnyWorld, orgs: Collection[OrgId], omitted: Iterable[str]) -> Values:
    """Only these orgs are turned into JSON, as a small act in a large world must stay quick."""
    sheets = {
        key: org.model_dump(mode="json") if key in orgs else org for key, org in world.orgs.items()
    }
    return world.model_dump(mode="json", exclude={"orgs", *omitted}) | {"orgs": sheets}
