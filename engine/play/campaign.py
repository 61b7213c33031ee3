"""A campaign: one world, with the orders and prompts that wait on it. The unit that is saved."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, FailFast, Field, TypeAdapter, ValidationInfo, field_validator

from engine.api.aims import Aim, Aims
from engine.api.dice import Dice
from engine.api.facts import GM, Event, Fact, OrgId, Seat, told
from engine.api.house.system import House
from engine.api.ruleset import Orders, Outcome, Pace, Phase, Ruleset, Sheet
from engine.api.wording import Narrator, Wording, Words
from engine.api.world import Known, Profile
from engine.base.model import Model, Refusal, remembered
from engine.base.names import HOUSE_KEY, digest
from engine.forms.fields import Choice, Name, questions
from engine.forms.form import Move, flags
from engine.play import books, lapsing, memory, pacts
from engine.play.deal_wording import pact_line
from engine.play.filed import (
    AbsencePolicy,
    DeferredOrders,
    Filed,
    Lock,
    Moment,
    is_fallback,
    orders_adapter,
    slot_key,
)
from engine.play.memory import Memories
from engine.play.wording import SHARED
from engine.rulesets import RULESETS

_LAZY = ConfigDict(defer_build=True, hide_input_in_errors=True)


_NO_AIMS = Aims()


class Allowed(Model):
    """The dealings that the GM lets orgs have."""

    letters: Annotated[bool, Field(description="Orgs can write to each other.")] = True
    anonymous_letters: Annotated[bool, Field(description="A letter can be unsigned.")] = True
    deals: Annotated[bool, Field(description="Gifts, trades, pacts and sharing secrets.")] = True


FACTS = TypeAdapter[tuple[Fact, ...]](Annotated[tuple[Fact, ...], FailFast()], config=_LAZY)
"""Reading facts needs their ruleset's `event_kinds` as the context."""
_PROMPTS = TypeAdapter[dict[str, Fact]](Annotated[dict[str, Fact], FailFast()], config=_LAZY)


class Campaign(Model):
    version: Literal[2] = 2
    system: str
    """The ruleset's name."""
    system_version: int = Field(default_factory=lambda read: RULESETS[read["system"]].version)
    """The version of the ruleset's saved data. An older one is upgraded before it is read."""
    name: Name
    pace: Pace
    allowed: Allowed = Field(default_factory=Allowed)
    world: Any
    orders: dict[OrgId, dict[str, Filed]] = Field(default_factory=dict)
    prompts: dict[str, Fact] = Field(default_factory=dict)
    """The facts whose prompts are open, by prompt id."""
    for_next_report: tuple[Fact, ...] = ()
    """Facts that nobody is told until the next step resolves."""
    aims: dict[OrgId, Aims] = Field(default_factory=dict)
    memories: Memories = Field(default_factory=dict)
    offers_made: dict[OrgId, dict[OrgId, int]] = Field(default_factory=dict)
    """How many offers each org has put to each rival in this turn."""
    offers_weighed: dict[OrgId, tuple[OrgId, ...]] = Field(default_factory=dict)
    """Whose offers each org on autopilot has weighed in this turn."""
    piloted: tuple[OrgId, ...] = ()
    """The orgs on autopilot."""
    policies: dict[OrgId, AbsencePolicy] = Field(default_factory=dict, alias="covers")
    acts: dict[Seat, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    """How many acts each seat has made. The count is in the dice key of its next act."""
    locks: Annotated[tuple[Lock, ...], FailFast()] = ()
    deferred: Annotated[tuple[DeferredOrders, ...], FailFast()] = Field((), alias="shelves")
    """`locks` and `deferred` are both kept earliest first."""
    rerolls: tuple[Moment, ...] = ()
    """The steps from which the GM asked for new dice."""

    @field_validator("system")
    @classmethod
    def _known_system(cls, system: str) -> str:
        if system not in RULESETS:
            raise ValueError("is not a ruleset of this version")
        return system

    @field_validator("system_version")
    @classmethod
    def _upgraded(cls, version: int, info: ValidationInfo) -> int:
        ruleset = RULESETS.get(info.data.get("system", ""))
        if ruleset and version != ruleset.version:
            raise ValueError(f"must be {ruleset.version}")
        return version

    @field_validator("world")
    @classmethod
    def _typed_world(cls, world: Any, info: ValidationInfo) -> Any:
        ruleset = RULESETS.get(info.data.get("system", ""))
        return ruleset.world.model_validate(world) if ruleset else world

    @field_validator("orders", mode="wrap")
    @classmethod
    def _typed_orders(cls, orders: Any, _: Any, info: ValidationInfo) -> Any:
        if "system" not in info.data:
            return {}
        return orders_adapter(info.data["system"]).validate_python(orders)

    @field_validator("prompts", "for_next_report", mode="before")
    @classmethod
    def _typed_facts(cls, facts: Any, info: ValidationInfo) -> Any:
        if "system" not in info.data:
            return facts
        adapter = _PROMPTS if info.field_name == "prompts" else FACTS
        return adapter.validate_python(facts, context=event_kinds(info.data["system"]))

    @field_validator("deferred")
    @classmethod
    def _typed_deferred(
        cls, deferred: tuple[DeferredOrders, ...], info: ValidationInfo
    ) -> tuple[DeferredOrders, ...]:
        if "system" not in info.data:
            return ()
        typed = orders_adapter(info.data["system"]).validate_python
        return tuple(s.but(opened=typed(s.opened), filed=typed(s.filed)) for s in deferred)

    @property
    def ruleset(self) -> Ruleset[Any, Any]:
        return RULESETS[self.system]

    @property
    def phase(self) -> Phase:
        return self.ruleset.phase(self.world)

    @property
    def now(self) -> str:
        """The name of what the next resolve will play."""
        phase = self.phase
        return f"{phase.turn} · {phase.step}" if phase.step and self.pace == "step" else phase.turn

    @property
    def moment(self) -> Moment:
        return self.world.turn, self.world.step

    @property
    def locked(self) -> bool:
        """Whether only the GM may change orders."""
        return bool(self.locks)

    @property
    def policies_in_force(self) -> dict[OrgId, AbsencePolicy]:
        return self.locks[0].policies if self.locks else self.policies

    def step_dice(self, dice: Dice) -> Dice:
        """This step's dice. A reroll does not change earlier steps', which may also be undone."""
        count = sum(at <= self.moment for at in self.rerolls)
        return dice.at("reroll", count) if count else dice

    def known(self, org: OrgId) -> Known[Any, Any]:
        if org not in self.world.orgs:
            raise Refusal("That org has left the game.")
        return _known(self.world, self.system, org)

    @remembered
    def sheet(self, org: OrgId) -> Sheet:
        sheet = self.ruleset.sheet(self.known(org))
        lines = self._pact_lines(org, org)
        return replace(sheet, sections={"Pacts": lines, **sheet.sections}) if lines else sheet

    @remembered
    def rivals(self, seat: Seat) -> Sequence[Choice]:
        rivals: list[Choice] = self.world.choices(besides=seat)
        return rivals

    def profile(self, org: OrgId, seat: Seat) -> Profile:
        profile = self.ruleset.profile(self.world, org, seat)
        lines = self._pact_lines(org, seat)
        return replace(profile, lines=(*lines, *profile.lines)) if lines else profile

    def _pact_lines(self, org: OrgId, seat: Seat) -> list[str]:
        known = self.world.pacts_of(org, seat).items()
        return [pact_line(pact, partner, self.narrator()) for partner, pact in known]

    def aims_of(self, org: OrgId) -> Aims:
        return self.aims.get(org, _NO_AIMS)

    def unmet_aims(self, org: OrgId) -> list[Aim]:
        return self.aims_of(org).unmet(self.world.balances(org) | self.world.tracks_of("", org))

    def with_aims(self, org: OrgId, aims: Aims) -> "Campaign":
        every = self.aims | {org: aims}
        return self.but(aims={key: each for key, each in every.items() if each != _NO_AIMS})

    def filed(self, org: OrgId) -> dict[str, Filed]:
        return self.orders.get(org, {})

    def orders_of(self, org: OrgId) -> Orders:
        """As a ruleset sees them, which is without their fallbacks."""
        return {key: each.order for key, each in self.filed(org).items() if not is_fallback(key)}

    def with_orders(self, org: OrgId, filed: dict[str, Filed]) -> "Campaign":
        """A fallback is kept only with its order."""
        orders = self.orders | {org: {k: f for k, f in filed.items() if slot_key(k) in filed}}
        return self.but(orders={org: filed for org, filed in sorted(orders.items()) if filed})

    def keeping_orders(self, org: OrgId, slots: Container[str]) -> "Campaign":
        """A copy in which an org has only the orders that are in these slots."""
        kept = {key: filed for key, filed in self.filed(org).items() if slot_key(key) in slots}
        return self.with_orders(org, kept)

    def label_of(self, order: Move) -> str:
        return str(self.world.house.label_of(order))

    def named(self, order: Move) -> str:
        """An order's label with its ticked boxes, such as "Recruit (Covert)"."""
        ticked = ", ".join(flags(order))
        return f"{self.label_of(order)} ({ticked})" if ticked else self.label_of(order)

    def victims(self, order: Move) -> tuple[OrgId, ...]:
        return tuple(self.world.house.victims(order))

    def turn_name(self, turn: int) -> str:
        return self.narrator().turn(turn)

    def rating_name(self, key: str) -> str:
        return self.narrator().rating(key)

    def words(self, fact: Fact) -> Words:
        return self.narrator().words(fact.event)

    @remembered
    def narrator(self) -> Narrator:
        world, phase = self.world, self.ruleset.phase
        return Narrator(
            world,
            _wording(self.system),
            turn=lambda n: phase(world.but(turn=n, step=0)).turn,
            rating=partial(_rating_name, self.ruleset.org, world.house),
        )

    def notice(self, event: Event) -> Fact:
        """A fact for whoever looks after its actor: its players or, on autopilot, the GM."""
        return told([GM if event.actor in self.piloted else event.actor], event)

    @remembered
    def waiting_for(self, seat: Seat) -> list[Fact]:
        """The open prompts of a seat. The GM also has those of orgs on autopilot."""
        seats = (GM, *self.piloted) if seat == GM else (seat,)
        asking = ((fact, fact.prompt) for fact in self.prompts.values() if fact.prompt)
        return [fact for fact, prompt in asking if prompt.waits and prompt.seat in seats]

    def after(self, outcome: Outcome[Any]) -> "Change":
        """Take an outcome's world, open its prompts, break pacts, and drop what has lapsed."""
        outcome = pacts.judged(self.world, outcome)
        world = outcome.world
        prompts = dict(self.prompts)
        facts = []
        for fact in outcome.facts:
            if prompt := fact.prompt:
                # The id uses only this seat's count of acts. A shared count would betray others'.
                when = (*self.moment, self.acts.get(prompt.seat))
                key = digest(when, fact.model_dump_json(), length=10)
                while key in prompts:
                    key = digest(key, length=10)
                for_gm = prompt.waits and prompt.seat in self.piloted
                told_gm = (GM,) if for_gm and GM not in fact.audience else ()
                turn, step = (prompt.turn, prompt.step) if prompt.turn else self.moment
                fact = prompts[key] = fact.but(
                    prompt=prompt.but(id=key, turn=turn, step=step),
                    audience=fact.audience + told_gm,
                )
            facts.append(fact)
        campaign = self.but(
            world=world,
            for_next_report=books.with_untold(self.for_next_report, self.world, world, facts),
            prompts=lapsing.kept(prompts, world),
            memories=memory.after(self.memories, self.world.turn, facts, world),
            orders={org: filed for org, filed in self.orders.items() if org in world.orgs},
            locks=tuple(lock for lock in self.locks if (world.turn, world.step) < lock.until),
            piloted=tuple(
                org for org in world.orgs if org in self.piloted or org not in self.world.orgs
            ),
        )
        if world.turn != self.world.turn:
            campaign = campaign.but(offers_made={}, offers_weighed={})
        if world.retired != self.world.retired:
            for org, aims in self.aims.items():
                campaign = campaign.with_aims(org, aims.relinked(org, world))
        return Change(campaign, facts)


@dataclass(frozen=True)
class Change:
    campaign: Campaign
    facts: Sequence[Fact]


@remembered
def _known(world: Model, system: str, org: OrgId) -> Known[Any, Any]:
    """It is remembered on the world, which outlives each change to the orders."""
    known: Known[Any, Any] = RULESETS[system].known(world, org)
    return known


@cache
def _wording(system: str) -> Wording:
    return SHARED | RULESETS[system].wording


@cache
def event_kinds(system: str) -> dict[str, type[Event]]:
    return _wording(system).kinds


def _rating_name(org: type[Model], house: House, key: str) -> str:
    if key.startswith(HOUSE_KEY):
        return house.name(key)
    return next((each.label for each in questions(org) if each.key == key), key.title())
