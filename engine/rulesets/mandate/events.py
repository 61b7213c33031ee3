"""What can happen in a turn. Assets and Capital are private, so no public event has an amount."""

from typing import Literal

from engine.api.dice import Faces
from engine.api.facts import Event, Hostilities, OrgId, Weight

from .goals import Goal
from .obstacles import Obstacle
from .orders import Modifiers
from .records import Ending, Posting, Progress, Reformed, Start, Throw
from .titles import Title
from .traits import Asset

HEADLINE, ROUTINE, DETAIL = Weight.HEADLINE, Weight.ROUTINE, Weight.DETAIL

# What others see of a project

Stage = Literal[
    "begun", "offering", "in_force", "completed", "offered", "failed", "ended", "revealed"
]


class Sighted(Event):
    project: Title

    @property
    def hostilities(self) -> Hostilities:
        return ((self.actor, self.target),) if self.project.hostile else ()


class Announced(Sighted, kind="announcement"):
    stage: Stage
    secret: bool = False
    begun: int = 0
    """The turn in which a revealed project began."""

    @property
    def hostilities(self) -> Hostilities:
        """An attack is made when it begins, so finishing an older one breaks no pact."""
        return super().hostilities if self.stage in ("begun", "revealed") else ()

    @property
    def made_at(self) -> tuple[int, int] | None:
        return (self.begun, 0) if self.begun else None

    @property
    def weight(self) -> Weight:
        match self.stage:
            case "begun":
                is_news = self.project.hostile
            case "completed":
                is_news = self.project.hostile or self.project.tie is not None
            case _:
                is_news = self.stage in ("offered", "failed", "revealed")
        return HEADLINE if is_news else ROUTINE


class Searched(Event, kind="search"):
    """Every rival's roll against a secret project."""

    project: Title
    hiding: Faces
    seeking: dict[OrgId, Faces]
    finders: tuple[OrgId, ...] = ()

    @property
    def weight(self) -> Weight:
        return HEADLINE if self.finders else DETAIL

    @property
    def dice(self) -> tuple[Faces, ...]:
        return self.hiding, *self.seeking.values()


class Discovered(Sighted, kind="discovery", weight=HEADLINE): ...


class ProjectFound(Sighted, kind="project_found"):
    """What a finder can share."""


# An org's own affairs


class Account(Event):
    postings: tuple[Posting, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.postings


class Worked(Account, kind="project"):
    """All that befell one project in a turn or an act, however many intervals passed."""

    project: Title
    secret: bool = False
    announced: bool = False
    """Whether it comes straight after a public announcement of the project."""
    start: Start | None = None
    added: tuple[int, ...] = ()
    rolls: tuple[Throw, ...] = ()
    progress: Progress | None = None
    lapsed: bool = False
    borrower_lost: bool = False
    ending: Ending | None = None
    obstacle: Obstacle | None = None
    ground: str = ""
    """Where it moved the Reach to."""
    reformed: Reformed | None = None
    sabotage: int | None = None
    """What it added to its target's cost."""

    @property
    def is_empty(self) -> bool:
        return not (self.postings or self.start or self.added or self.rolls or self.ending)

    @property
    def weight(self) -> Weight:
        if self.announced and self.project.attack and self.blind != self:
            return DETAIL  # only the GM has this telling, and the channel has just given the news
        return HEADLINE if self.secret and self.ending else ROUTINE

    @property
    def dice(self) -> tuple[Faces, ...]:
        return tuple(each.faces for each in self.rolls)

    @property
    def blind(self) -> "Worked":
        """As an attacker knows it. Its cumulative and progress come from its target's numbers."""
        return self.but(
            start=self.start and self.start.but(cumulative=None),
            rolls=tuple(each.blind for each in self.rolls),
            progress=self.progress and Progress(hidden=True),
        )


class NotStarted(Event, kind="failure"):
    label: str
    obstacle: Obstacle


class Attacked(Account, kind="attack"):
    """What the victim knows. It has no actor if the project was never found."""

    asset: Asset
    announced: bool = False

    @property
    def is_empty(self) -> bool:
        return False

    @property
    def weight(self) -> Weight:
        """After a public announcement, the books say all that it would add."""
        return DETAIL if self.announced and self.postings else ROUTINE


class Sabotaged(Event, kind="sabotage"):
    """What the victim knows. It has no actor if the project was never found."""

    project: Title
    cost: int


class Lent(Event, kind="loan"):
    points: int
    """Negative for a recall."""


class Refitted(Account, kind="capital_follows_sheet"): ...


# Structure


class Offered(Event, kind="tie_offer", weight=HEADLINE):
    goal: Goal


class Declined(Event, kind="tie_declined"): ...


class Tied(Event, kind="tie", weight=HEADLINE):
    goal: Goal


class Spawned(Event, kind="spawning", weight=HEADLINE): ...


# The GM's questions and rulings


class Secured(Event, kind="gain_question"):
    """Its narration is what the project was to secure."""


class Unequipped(Event, kind="subsidiary_question"): ...


class Absorbed(Event, kind="absorption_question"):
    assets: dict[Asset, int]
    special_assets: tuple[str, ...] = ()


class Complicated(Event, kind="complication", weight=HEADLINE):
    project: Title
    modifiers: Modifiers


class Vetoed(Event, kind="veto", weight=HEADLINE):
    project: Title


class Granted(Event, kind="special_asset", weight=HEADLINE):
    name: str
