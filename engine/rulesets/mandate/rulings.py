"""The GM's rulings, on projects and Special Assets. Anything else is an edit."""

from typing import Annotated, Literal

from pydantic import Field

from engine.api.exalted.calendar import DAY
from engine.api.facts import Seat
from engine.api.forms import MAX_ROWS, Move, Name, OrgRef, Refusal
from engine.api.rulings import Ruling
from engine.api.text import fold

from . import effects
from .books import Books
from .endings import end
from .events import Complicated, Granted, Vetoed
from .orders import Halt, Modifiers, ProjectId
from .org import World
from .projects import Project, numbered
from .records import Ending
from .starting import own_project
from .terms import modified


class ProjectRuling(Ruling):
    project: ProjectId


class Complicate(Modifiers, ProjectRuling):
    label = "Help or hinder a project"
    hint = "A stunt, a disaster or a clash with Policy changes its dice, difficulty, cost or pace."
    action: Literal["complicate"] = "complicate"


class Veto(ProjectRuling):
    label = "Veto a project"
    hint = "Its Reach, its Assets or the story make it impossible."
    action: Literal["veto"] = "veto"
    forfeit: Annotated[bool, Field(description="Its Capital is lost, not refunded.")] = False


class Reveal(Move):
    label = "Reveal a secret project"
    hint = "Everyone is told, and rivals can attack and contest it."
    gm_only = True
    action: Literal["reveal"] = "reveal"
    org: OrgRef
    project: ProjectId


class Grant(Ruling):
    label = "Add a Special Asset"
    hint = "A site, a monopoly, an elite cadre. Edit the org to remove one."
    action: Literal["grant"] = "grant"
    name: Annotated[Name, Field(title="Special Asset")]


def complicate(books: Books, _: Seat, move: Complicate) -> None:
    modifiers = Modifiers(**move.model_dump(include=set(Modifiers.model_fields)))
    if modifiers == Modifiers():
        raise Refusal("That would change nothing. Change something first, or discard it.")
    project = _ruled_on(books, move)
    books.tell(move.fact(Complicated(target=move.org, project=project.name, modifiers=modifiers)))
    terms = modified(project.terms, project.order, move)
    due = project.due + terms.interval - project.terms.interval
    if move.interval:
        # A project's clock stops when a Halt begins.
        due = max(due, books[move.org].paused.get(project.id, books.world.now) + DAY)
    project = project.but(terms=terms, due=due)
    books.update(project)
    if project.work_is_done:
        effects.finish(books, project)


def veto(books: Books, _: Seat, move: Veto) -> None:
    project = _ruled_on(books, move)
    books.tell(move.fact(Vetoed(target=move.org, project=project.name)))
    end(books, project, Ending.ABANDONED if move.forfeit else Ending.MOOT)


def can_reveal(world: World, project: Project) -> bool:
    """A title names the project that it acts on, so that one must be open first."""
    subject = getattr(project.order, "project", "")
    return project.secret and not any(e.secret for e in world.projects() if e.id == subject)


def reveal(books: Books, _: Seat, move: Reveal) -> None:
    org = books[move.org]
    halts = (each for each in org.projects if isinstance(each.order, Halt))
    keys = {move.project, *(each.id for each in halts if move.project in each.order.subjects)}
    projects = numbered(e.but(secret=False, number=0) if e.id in keys else e for e in org.projects)
    books.put(org.but(projects=projects))
    for each in projects:
        if each.id in keys:
            books.announce(each, "revealed")


def grant(books: Books, _: Seat, move: Grant) -> None:
    org = books[move.org]
    if len(org.special_assets) >= MAX_ROWS:
        raise Refusal(f"An org holds at most {MAX_ROWS} Special Assets. Remove one first.")
    if fold(move.name) in map(fold, org.special_assets):
        raise Refusal(f"{org.name} already has {move.name}. Choose another name.")
    books.put(org.but(special_assets=(*org.special_assets, move.name)))
    books.tell(move.fact(Granted(target=org.id, name=move.name)))


def _ruled_on(books: Books, move: ProjectRuling) -> Project:
    project = own_project(books[move.org], move.project)
    if project.secret and move.audience == "public":
        raise Refusal("That project is secret. Reveal it first, or tell only the org.")
    return project
