"""The eleven Leadership Actions, and adding Capital to one that is under way."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from engine.api.exalted.calendar import DAY, YEAR
from engine.api.facts import OrgId
from engine.api.forms import MAX_ROWS, Choice, Mark, Model, Move, OrgRef, Pass, Phrase

from .goals import GOALS, Goal
from .traits import ABILITIES, ATTRIBUTES, MAX_CAPITAL, Ability, Asset, Attribute

Traits = tuple[tuple[Attribute, ...], tuple[Ability, ...]]
PERSUASIVE: tuple[Attribute, ...] = ("charisma", "manipulation")
MAX_REPLENISH = 5

Scale = Literal["simple", "elaborate", "ambitious"]
ProjectId = Annotated[str, Field(max_length=16)]
Capital = Annotated[int, Field(ge=0, le=MAX_CAPITAL)]
Change = Annotated[int, Field(ge=-10, le=10)]
Days = Annotated[int, Field(ge=1, le=YEAR // DAY)]
Best = Field(description="Blank takes the best.")


class Modifiers(Model):
    """The GM's modifiers, for a proxy, Policy, slave labour, stunts and disasters."""

    dice: Annotated[Change, Field(title="Dice, more or less"), Mark.GM] = 0
    difficulty: Annotated[Change, Field(title="Difficulty, more or less"), Mark.GM] = 0
    cumulative: Annotated[Change, Field(title="Progress needed, more or less"), Mark.GM] = 0
    cost: Annotated[Change, Field(title="Cost, more or less"), Mark.GM] = 0
    interval: Annotated[Days | None, Field(title="Interval in days"), Mark.GM] = None


class Action(Move, Modifiers):
    traits: ClassVar[Traits] = (ATTRIBUTES, ABILITIES)
    blind: ClassVar[bool] = False
    """Whether its terms come from a rival's numbers, and so are unknown while it is filed."""
    attack: ClassVar[bool] = False
    """Whether protection hinders it. Its cumulative stays hidden, being a rival's numbers."""

    capital: Annotated[
        Capital | None,
        Field(description="Blank commits what it needs. More is a hedge against sabotage."),
        Mark.LAST,
    ] = None
    secret: Annotated[
        bool, Field(description="Not announced. Each rival gets one roll to find it."), Mark.LAST
    ] = False
    leader: Annotated[Phrase, Best, Mark.RARE] = ""
    attribute: Annotated[Attribute | None, Best, Mark.RARE] = None
    ability: Annotated[Ability | None, Best, Mark.RARE] = None
    proxy: Annotated[bool, Field(description="Its leader needs no authority."), Mark.GM] = False

    @property
    def allowed(self) -> Traits:
        return self.traits

    @property
    def aim(self) -> OrgId | None:
        """The other org that it concerns."""
        return getattr(self, "target", None)

    @property
    def subjects(self) -> tuple[ProjectId, ...]:
        """The projects that it acts on. It is called off when the last of them ends."""
        project = getattr(self, "project", None)
        return (project,) if project else ()


class Grow(Action):
    label = "Grow Asset"
    hint = "Raise an Asset by 1, or secure something new, such as a Special Asset."
    action: Literal["grow"] = "grow"
    asset: Annotated[
        Asset | None,
        Field(description="The one to raise. Or leave it blank, and say what this secures."),
    ] = None
    scale: Annotated[
        Scale,
        Field(description="How big an undertaking it is. The GM may change this."),
        Choice("simple", "Simple", "A roll needs 3 successes"),
        Choice("elaborate", "Elaborate", "A roll needs 4 successes"),
        Choice("ambitious", "Ambitious", "A roll needs 5 successes"),
    ] = "simple"
    text: Annotated[Phrase, Field(title="What it secures", description="For the GM.")] = ""


class AttackAsset(Action):
    label = "Attack Asset"
    blind = attack = is_attack = True
    hint = "Lower one of a rival's Assets by 1. The higher its Competence, the harder this is."
    action: Literal["attack_asset"] = "attack_asset"
    target: OrgRef
    asset: Asset


class Cannibalize(Action):
    label, traits = "Cannibalize Asset", (PERSUASIVE, ("bureaucracy",))
    hint = (
        "Lower an Asset by 1, to give running projects twice its old rating in temporary Capital."
    )
    action: Literal["cannibalize"] = "cannibalize"
    asset: Asset
    projects: Annotated[
        tuple[ProjectId, ...],
        Field(min_length=1, max_length=MAX_ROWS, description="The neediest get it first."),
    ]

    @property
    def subjects(self) -> tuple[ProjectId, ...]:
        return self.projects


class Reallocate(Action):
    label, traits = "Reallocate Asset", (ATTRIBUTES, ("bureaucracy", "socialize"))
    hint = "Lower one Asset by 1 to raise another, or move your Reach to a new place."
    action: Literal["reallocate"] = "reallocate"
    way: Annotated[
        Literal["reassign", "move"],
        Field(title="What to move"),
        Choice("reassign", "Reassign a dot", "Lower one Asset by 1, and raise another."),
        Choice("move", "Move your Reach", "Leave the place where you work for another."),
    ] = "reassign"
    asset: Annotated[Asset | None, Field(title="From")] = None
    to: Asset | None = None
    text: Annotated[Phrase, Field(title="Where to")] = ""
    complex: Annotated[
        bool, Field(title="Complex or far", description="A roll needs 5 successes in place of 3.")
    ] = False


class Halt(Action):
    label, traits = "Halt Project", (PERSUASIVE, ABILITIES)
    hint = "Stop one of your projects and get all its Capital back. It pauses meanwhile."
    action: Literal["halt"] = "halt"
    project: ProjectId


class AttackProject(Action):
    label = "Attack Project"
    blind = attack = is_attack = True
    hint = "Sabotage a rival's project: the Capital that it needs rises by your Competence."
    action: Literal["attack_project"] = "attack_project"
    target: OrgRef
    project: ProjectId


class Contest(Action):
    label, traits = "Contest Project", (PERSUASIVE, ABILITIES)
    blind = is_attack = True
    hint = "Slow a rival's project: your extra successes come off each of its rolls."
    action: Literal["contest"] = "contest"
    target: OrgRef
    project: ProjectId


class Replenish(Action):
    label, traits = "Replenish Capital", (ATTRIBUTES, ("bureaucracy",))
    hint = "Restore up to 5 lost Capital, at no cost. You can run one of these at a time."
    action: Literal["replenish"] = "replenish"
    amount: Annotated[
        int,
        Field(ge=1, le=MAX_REPLENISH, description="1 to 5. Each roll needs that many successes."),
    ] = 1


class Transfer(Action):
    label, traits = "Transfer Capital", (ATTRIBUTES, ("bureaucracy",))
    hint = "Lend Capital until halted. An org tied to you gets all of it, and any other gets half."
    action: Literal["transfer"] = "transfer"
    target: Annotated[OrgRef, Field(title="Lend to")]


class Protect(Action):
    label = "Protect Organization"
    hint = "Until halted, every 3 Capital takes a success from each roll to attack you."
    action: Literal["protect"] = "protect"


class Shift(Action):
    label = "Shift Policy or Structure"
    hint = "Change what your org stands for, who may give its orders, or its ties to other orgs."
    action: Literal["shift"] = "shift"
    goal: Goal
    target: Annotated[OrgRef | None, Field(title="Org")] = None
    intimacy: Phrase = ""
    member: Phrase = ""
    text: Annotated[Phrase, Field(title="New wording")] = ""

    @property
    def allowed(self) -> Traits:
        if GOALS[self.goal].policy:
            return PERSUASIVE, ("socialize",)
        return ("intelligence",), ("bureaucracy",)

    @property
    def aim(self) -> OrgId | None:
        return self.target if "target" in GOALS[self.goal].needs else None


class Fund(Move):
    label = "Add Capital"
    hint = "Commit more of your reserve to a project under way."
    action: Literal["fund"] = "fund"
    project: ProjectId
    capital: Annotated[int, Field(ge=1, le=MAX_CAPITAL)] = 1


AnyAction = (
    Grow
    | AttackAsset
    | Cannibalize
    | Reallocate
    | Halt
    | AttackProject
    | Contest
    | Replenish
    | Transfer
    | Protect
    | Shift
)
ACTIONS: tuple[type[Action], ...] = get_args(AnyAction)
ORDERS: tuple[type[Move], ...] = (*ACTIONS, Fund, Pass)
