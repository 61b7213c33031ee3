"""A world while a turn or an act changes it, and the entries that tell of each change."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.api.exalted.calendar import UNITS
from engine.api.facts import GM, PUBLIC, Fact, OrgId, RatingChange, private, told
from engine.api.ruleset import Outcome

from .events import Account, Announced, Stage, Worked
from .orders import ProjectId
from .org import Org, World
from .projects import Project
from .records import Holding, Posting

A = TypeVar("A", bound=Account)


@dataclass(eq=False)
class Entry(Generic[A]):
    """What an org and the GM will be told of one thing, while it is still being written."""

    org: OrgId
    event: A
    changes: list[RatingChange] = field(default_factory=list)

    def note(self, **fields: Any) -> None:
        self.event = self.event.but(**fields)

    def post(self, holding: Holding, by: int, now: int | None = None) -> None:
        if by:
            self.note(postings=(*self.event.postings, Posting(holding=holding, by=by, now=now)))

    def facts(self) -> list[Fact]:
        event: Account = self.event
        if event.is_empty:
            return []
        if isinstance(event, Worked) and event.project.attack and event.blind != event:
            return [told([self.org], event.blind, *self.changes), told([GM], event, *self.changes)]
        return [private(self.org, event, *self.changes)]


AnyEntry = Entry[Any]


class Books:
    def __init__(self, world: World) -> None:
        self.world = world
        self.entries: dict[ProjectId, Entry[Worked]] = {}
        self._told: list[AnyEntry | Fact] = []

    def __getitem__(self, org: OrgId) -> Org:
        return self.world.orgs[org]

    def put(self, *orgs: Org) -> None:
        self.world = self.world.with_org(*orgs)

    def book(self, entry: AnyEntry, org: Org, cause: str = "") -> None:
        """Puts an org whose Assets or reserve may have moved, and has the entry account for it."""
        entry.changes += self[org.id].changes_to(org, cause)
        self.put(org)

    def update(self, project: Project) -> None:
        self.put(self[project.owner].with_project(project))

    def current(self, project: Project) -> Project | None:
        """The project as it is now, unless it has ended."""
        owner = self.world.orgs.get(project.owner)
        return owner.project(project.id) if owner else None

    def entry(self, project: Project) -> Entry[Worked]:
        """All that happens to a project goes in one entry, however many intervals pass."""
        if project.id not in self.entries:
            worked = Worked(**project.parties, project=project.name, secret=project.secret)
            self.entries[project.id] = self.open(project.owner, worked)
        entry = self.entries[project.id]
        # A secret project gives up its number when an open one of its title begins.
        if entry.event.project.number != project.number:
            entry.note(project=project.name)
        return entry

    def open(self, org: OrgId, event: A) -> Entry[A]:
        entry = Entry(org, event)
        self._told.append(entry)
        return entry

    def announce(self, project: Project, stage: Stage) -> None:
        """To everyone or, of a secret project, to each rival that has found it."""
        title = project.disclosed.name
        event = Announced(**project.parties, project=title, stage=stage, secret=project.secret)
        if stage == "revealed":
            age = (self.world.now - project.started) // UNITS[self.world.rules.turn]
            event = event.but(begun=max(self.world.turn - age, 1))
        for seat in self.world.finders(project) if project.secret else [PUBLIC]:
            self.tell(told([seat], event))
        if not project.secret:
            # The owner's entry moves here, so that its report tells of the project in one place.
            entry = self.entry(project)
            entry.note(announced=True)
            self._told.remove(entry)
            self._told.append(entry)

    def tell(self, fact: Fact) -> None:
        self._told.append(fact)

    def close(self) -> Outcome[World]:
        groups = ([each] if isinstance(each, Fact) else each.facts() for each in self._told)
        facts = [fact for group in groups for fact in group]
        secrets = {each.id for each in self.world.projects() if each.secret}
        searches = {key: found for key, found in self.world.searches.items() if key in secrets}
        return Outcome(self.world.but(searches=searches), facts)
