"""A finished Shift: consent, ties, and subsidiaries spawned or absorbed."""

from typing import Literal

from engine.api.facts import DISMISS, GM, Answer, Fact, OrgId, Prompt, Seat, public
from engine.api.forms import Move, Refusal
from engine.api.rulings import rulings_on
from engine.api.text import bold, listed

from . import shifts
from .books import Books
from .endings import wind_up
from .goals import Goal
from .known import scene
from .orders import Action, Shift
from .org import Org
from .projects import Project
from .traits import ASSETS

BECOMES = {"partner": "the partner of", "join": "a subsidiary of", "integrate": "the parent of"}
"""The goals that need the other org's consent."""
TURNS_TO_ANSWER = 12


class Consent(Move):
    """This act is made only from the prompt of a finished Shift."""

    label = "Answer an offer of ties"
    hint = "Agree to be a partner, parent or subsidiary, or decline."
    action: Literal["consent"] = "consent"
    org: OrgId
    goal: Goal
    agreed: bool


def is_offer(order: Action) -> bool:
    return isinstance(order, Shift) and order.goal in BECOMES


def shift(books: Books, project: Project, order: Shift) -> None:
    org, entry = books[project.owner], books.entry(project)
    other = books[order.aim] if order.aim else None
    if other and order.goal in BECOMES:
        entry.lines.append(f"Nothing changes unless {other.name} agrees")
        _offer(books, org, order.goal, other)
    elif other and order.goal == "sever":
        books.put(*shifts.retied(org, order.goal, other))
    elif other:
        _absorb(books, org, other)
    elif order.goal == "spawn":
        _spawn(books, org, order.text)
    else:
        org, line = shifts.reformed(org, order)
        books.put(org)
        entry.lines.append(line)


def consent(books: Books, seat: Seat, move: Consent) -> None:
    org, other = books[move.org], books[seat]
    if not move.agreed:
        line = f"🤝 {bold(other.name)} declines {bold(org.name)}'s offer"
        books.tell(Fact(audience=(org.id, other.id, GM), lines=(line,), actor=other.id))
        return
    if problem := shifts.obstacle(scene(books.world), org.id, move.goal, other.id):
        raise Refusal(problem)
    books.put(*shifts.retied(org, move.goal, other))
    line = f"🤝 {bold(org.name)} becomes {BECOMES[move.goal]} {bold(other.name)}"
    books.tell(public((line,), actor=org.id))


def _offer(books: Books, org: Org, goal: Goal, other: Org) -> None:
    offer = {"org": org.id, "goal": goal}
    answers = tuple(
        Answer(label=label, action="consent", values=offer | {"agreed": label == "Agree"})
        for label in ("Agree", "Decline")
    )
    lines = [
        f"🤝 {bold(org.name)} offers to be {BECOMES[goal]} {bold(other.name)}",
        "Tied orgs lend each other Capital at full value",
    ]
    if goal == "integrate":
        lines.append("A parent can absorb its subsidiary, which ends that org")
    prompt = Prompt(seat=other.id, answers=answers, lasts=TURNS_TO_ANSWER)
    books.tell(Fact(audience=(other.id,), lines=tuple(lines), actor=org.id, prompt=prompt))


def _spawn(books: Books, parent: Org, name: str) -> None:
    bare = Org.model_validate({"name": name, "capital": 0} | dict.fromkeys(ASSETS, 0))
    books.world = books.world.founding(bare.but(parent=parent.id))
    line = f"🏛️ {bold(name)} is founded under {bold(parent.name)}"
    books.tell(public((line,), actor=parent.id))
    spawned = next(reversed(books.world.orgs))
    _ask_gm(books, spawned, f"🙋 {bold(name)} needs Assets and a leader")


def _absorb(books: Books, parent: Org, absorbed: Org) -> None:
    wind_up(books, absorbed.id)
    subsidiaries = (each for each in books.world.orgs.values() if each.parent == absorbed.id)
    books.put(*(each.but(parent=parent.id) for each in subsidiaries))
    books.world = books.world.retiring(absorbed.id)
    ratings = (f"{asset} {dots}" for asset, dots in absorbed.ratings.items())
    question = f"🙋 What does {bold(parent.name)} gain from {bold(absorbed.name)}?"
    _ask_gm(books, parent.id, question, f"It had {listed([*ratings, *absorbed.special_assets])}")


def _ask_gm(books: Books, org: OrgId, *lines: str) -> None:
    prompt = Prompt(seat=GM, answers=(rulings_on(org).edit, DISMISS), lasts=TURNS_TO_ANSWER)
    books.tell(Fact(audience=(GM,), lines=lines, prompt=prompt))
