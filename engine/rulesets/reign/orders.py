"""The actions that a company declares, and its answers to an open attack."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from engine.api.facts import OrgId
from engine.api.forms import Mark, Move, OrgRef, Pass, Phrase, Text, action_of

from .defences import DEFENCES, Kind
from .grades import Grade
from .qualities import Pair, Quality
from .sets import SIDES

HeldBack = Annotated[
    Quality | None,
    Field(description="Leave a quality out, to keep its dice for later."),
]
Narration = Annotated[Text, Field(description="Read by everyone who sees this roll."), Mark.LAST]
Question = Annotated[Text, Field(title="Question", description="The GM answers it."), Mark.LAST]
Permanent = Annotated[
    bool,
    Field(description="Matching dice must then show your rating or more. One try a month."),
]


class Rolled(Move):
    """An order that rolls two qualities: an action or a defence."""

    uses: ClassVar[Pair]
    hold_back: Annotated[HeldBack, Mark.LAST] = None
    asset: Annotated[Phrase, Field(description="Adds dice, if it suits this roll."), Mark.LAST] = ""
    deed: Annotated[
        Grade | None, Field(description="What the player characters did for this roll."), Mark.GM
    ] = None


class Action(Rolled):
    gain: ClassVar[str]
    """What it is for, short enough to stand beside a pool in a phone's menu."""
    against: ClassVar[Kind | None] = None
    """The kind of defence that can meet it, if any."""
    narration: Narration = ""
    difficulty: Annotated[
        int,
        Field(ge=0, le=SIDES, description="The least that matching dice must show."),
        Mark.GM,
    ] = 0

    @property
    def aim(self) -> OrgId | None:
        """The target, if it has one."""
        return getattr(self, "target", None)

    @property
    def raises_for_good(self) -> Quality | None:
        return None

    @property
    def may_gain(self) -> Quality | None:
        """The quality that a success can raise at once, in time for a later roll."""
        return self.raises_for_good


class Attack(Action):
    """The open actions: all others are secret or private."""

    uses = ("might", "treasure")
    against = "attack"
    target: OrgRef


class Seizure(Attack):
    is_attack = True
    prize: ClassVar[Quality]

    @property
    def may_gain(self) -> Quality | None:
        return self.prize


class Raid(Seizure):
    label = "Raid"
    hint = "Might + Treasure, openly: a rival loses 1 Treasure. You gain 1 if it had more than you."
    gain = "cut their Treasure"
    prize = "treasure"
    action: Literal["raid"] = "raid"


class Annex(Seizure):
    label = "Annex"
    hint = "Might + Treasure, openly: a rival loses 1 Territory. You gain 1 if it had more."
    gain = "cut their Territory"
    prize = "territory"
    action: Literal["annex"] = "annex"


class Symbolic(Attack):
    label = "Symbolic attack"
    hint = "Might + Treasure, openly: a victory gives you +1 Influence or Sovereignty next month."
    gain = "win prestige"
    action: Literal["symbolic"] = "symbolic"
    quality: Annotated[Literal["influence", "sovereignty"], Field(title="Raise")] = "influence"


class Preempt(Attack):
    label = "Pre-emptive strike"
    hint = "Might + Treasure, openly: a rival loses 1 Might."
    gain = "cut their Might"
    is_attack = True
    action: Literal["preempt"] = "preempt"


class Unconventional(Action):
    label = "Unconventional warfare"
    hint = "Influence + Might, in secret: a rival loses 1 of the quality that you name."
    gain = "harm a quality"
    is_attack = True
    uses = ("influence", "might")
    against = "unconventional"
    action: Literal["unconventional"] = "unconventional"
    target: OrgRef
    quality: Annotated[Quality, Field(title="Strike at")]


class Inform(Action):
    label = "Be informed"
    hint = "Influence + Sovereignty, in secret: learn a rival's actions this month, or ask the GM."
    gain = "learn plans"
    uses = ("influence", "sovereignty")
    against = "inquiry"
    action: Literal["inform"] = "inform"
    target: Annotated[OrgRef | None, Field(description="Leave it empty to ask the GM.")] = None
    narration: Question = ""


class Espionage(Action):
    uses = ("influence", "treasure")
    target: OrgRef


class Spy(Espionage):
    label = "Spy"
    hint = "Influence + Treasure, in secret: learn a rival's qualities, and ask the GM about it."
    gain = "learn qualities"
    against = "espionage"
    action: Literal["spy"] = "spy"
    narration: Question = ""


class PlantSpy(Espionage):
    label = "Plant a spy"
    hint = "Influence + Treasure, in secret, unopposed: +1 die when you next spy on it, at most +2."
    gain = "+1 die to spy later"
    action: Literal["plant_spy"] = "plant_spy"


class ChangeMinds(Espionage):
    label = "Change minds"
    hint = "Influence + Treasure, in secret: sway a rival's people. The GM says what follows."
    gain = "sway opinion"
    against = "espionage"
    action: Literal["change_minds"] = "change_minds"
    narration: Annotated[Text, Field(title="The idea to spread"), Mark.LAST] = ""


class CounterSpy(Action):
    label = "Hunt spies"
    hint = "Influence + Territory, in secret: find and remove the spies that a suspect has planted."
    gain = "remove spies"
    uses = ("influence", "territory")
    against = "inquiry"
    action: Literal["counter_spy"] = "counter_spy"
    target: Annotated[OrgRef, Field(title="Suspect")]


class Police(Action):
    label = "Police"
    hint = "Might + Sovereignty, in secret: keep order, or hunt a gang. The GM says what follows."
    gain = "keep order"
    uses = ("might", "sovereignty")
    against = "policing"
    action: Literal["police"] = "police"
    target: Annotated[
        OrgRef | None, Field(title="Gang", description="Leave it empty to keep the peace.")
    ] = None


class Improvement(Action):
    raises: ClassVar[Quality]
    permanent: Permanent = False

    @property
    def raises_for_good(self) -> Quality | None:
        return self.raises if self.permanent else None


class Culture(Improvement):
    label = "Improve the culture"
    hint = "Territory + Treasure, in private: +1 Sovereignty, next month or for good."
    gain = "+1 Sovereignty"
    uses = ("territory", "treasure")
    raises = "sovereignty"
    action: Literal["culture"] = "culture"


class Stature(Improvement):
    label = "Rise in stature"
    hint = "Sovereignty + Treasure, in private: +1 Influence, next month or for good."
    gain = "+1 Influence"
    uses = ("sovereignty", "treasure")
    raises = "influence"
    action: Literal["stature"] = "stature"


class Train(Improvement):
    label = "Train and levy troops"
    hint = "Sovereignty + Territory, in private: +1 Might for good, up to 5. One try a month."
    gain = "+1 Might"
    uses = ("sovereignty", "territory")
    raises = "might"
    action: Literal["train"] = "train"
    permanent: Permanent = True


class Defend(Rolled):
    label = "Defend"
    hint = "Might + Territory: your matching dice cancel an attacker's. Each then rolls 1 fewer."
    uses = DEFENCES["attack"].uses
    action: Literal["defend"] = "defend"
    hold_back: Annotated[HeldBack, Mark.RARE] = None


class Yield(Move):
    label = "Do not defend"
    hint = "Let an open attack roll unopposed, and keep your dice for later."
    action: Literal["yield"] = "yield"


AnyAction = (
    Raid
    | Annex
    | Symbolic
    | Preempt
    | Unconventional
    | Train
    | Culture
    | Stature
    | Inform
    | Spy
    | PlantSpy
    | ChangeMinds
    | CounterSpy
    | Police
)
ACTIONS: tuple[type[AnyAction], ...] = get_args(AnyAction)
ORDERS: tuple[type[Move], ...] = (*ACTIONS, Defend, Yield, Pass)
HARMFUL = frozenset(action_of(kind) for kind in ACTIONS if kind.is_attack)
"""The actions that break a pact. A symbolic attack is not one, as it costs its target nothing."""
