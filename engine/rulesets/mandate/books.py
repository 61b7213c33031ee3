"""A world while a turn or an act changes it, and the entries that tell of each change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.api.dice import Faces
from engine.api.facts import GM, PUBLIC, Fact, OrgId, private
from engine.api.ruleset import Outcome
from engine.api.text import aside, bold, counted

from .orders import ProjectId
from .org import Org, World
from .projects import Project

ROLLS_SHOWN = 3


class Redacted(NamedTuple):
    """A line that would give away a rival's numbers, so the org reads less than the GM."""

    org: str
    gm: str


Line = str | Redacted


@dataclass
class Entry:
    """What an org and the GM are told of one thing."""

    org: OrgId
    headline: str
    opening: list[Line] = field(default_factory=list)
    rolls: list[tuple[Faces, Line]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def facts(self) -> list[Fact]:
        if not (self.opening or self.rolls or self.lines):
            return []
        ours, whole = self._fact(gm=False), self._fact(gm=True)
        if ours == whole:
            return [ours]
        return [ours.but(audience=(self.org,)), whole.but(audience=(GM,))]

    def _fact(self, *, gm: bool) -> Fact:
        def read(lines: Iterable[Line]) -> list[str]:
            return [e if isinstance(e, str) else e.gm if gm else e.org for e in lines]

        rolls = read(line for _, line in self.rolls)
        early, late = rolls[:-ROLLS_SHOWN], rolls[-ROLLS_SHOWN:]
        skipped = [aside(f"{counted(len(early), 'earlier roll')} in the history")] if early else []
        return private(
            self.org,
            (self.headline, *read(self.opening), *skipped, *late, *read(self.lines)),
            dice=tuple(faces for faces, _ in self.rolls),
            details=tuple(early),
        )


class Books:
    def __init__(self, world: World) -> None:
        self.world = world
        self.entries: dict[ProjectId, Entry] = {}
        self._told: list[Entry | Fact] = []

    def __getitem__(self, org: OrgId) -> Org:
        return self.world.orgs[org]

    def put(self, *orgs: Org) -> None:
        self.world = self.world.with_org(*orgs)

    def update(self, project: Project) -> None:
        self.put(self[project.owner].with_project(project))

    def current(self, project: Project) -> Project | None:
        """The project as it is now, unless it has ended."""
        owner = self.world.orgs.get(project.owner)
        return owner.project(project.id) if owner else None

    def title(self, project: Project) -> str:
        return project.title(self.world.name_of)

    def entry(self, project: Project) -> Entry:
        """All that happens to a project goes in one entry, however many intervals pass."""
        icon, kind = ("🤫", ", in secret") if project.secret else ("🏗️", "")
        subject = self.title(project) + kind
        if project.id not in self.entries:
            self.entries[project.id] = self.news(project.owner, icon, subject)
        # A secret project gives up its number when an open one of its title begins.
        self.entries[project.id].headline = self._headline(project.owner, icon, subject)
        return self.entries[project.id]

    def news(self, org: OrgId, icon: str, subject: str) -> Entry:
        entry = Entry(org, self._headline(org, icon, subject))
        self._told.append(entry)
        return entry

    def _headline(self, org: OrgId, icon: str, subject: str) -> str:
        return f"{icon} {bold(self.world.name_of(org))} · {subject}"

    def announce(self, project: Project, icon: str, verb: str) -> None:
        """To everyone or, of a secret project, to each rival that has found it."""
        owner, how = self.world.name_of(project.owner), "secretly " if project.secret else ""
        line = f"{icon} {bold(owner)} {how}{verb}: {self.title(project.disclosed)}"
        for seat in self.world.finders(project) if project.secret else [PUBLIC]:
            self.tell(Fact(audience=(seat,), lines=(line,), actor=project.owner))

    def tell(self, fact: Fact) -> None:
        self._told.append(fact)

    def close(self) -> Outcome[World]:
        told = ([each] if isinstance(each, Fact) else each.facts() for each in self._told)
        secrets = {each.id for each in self.world.projects() if each.secret}
        searches = {key: found for key, found in self.world.searches.items() if key in secrets}
        return Outcome(self.world.but(searches=searches), [fact for each in told for fact in each])
