"""A finished Shift: consent, ties, and subsidiaries spawned or absorbed."""

from typing import Literal

from engine.api.facts import DISMISS, GM, Answer, Event, OrgId, Prompt, Seat, public, told
from engine.api.forms import Move
from engine.api.rulings import rulings_on

from . import shifts
from .books import Books
from .endings import wind_up
from .events import Absorbed, Declined, Offered, Spawned, Tied, Unequipped
from .goals import Goal
from .known import scene
from .orders import Action, Shift
from .org import Org
from .projects import Project
from .traits import ASSETS

NEED_CONSENT = ("partner", "join", "integrate")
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
    return isinstance(order, Shift) and order.goal in NEED_CONSENT


def shift(books: Books, project: Project, order: Shift) -> None:
    org, entry = books[project.owner], books.entry(project)
    other = books[order.aim] if order.aim else None
    if other and order.goal in NEED_CONSENT:
        _offer(books, org, order.goal, other)
    elif other and order.goal == "sever":
        books.put(*shifts.retied(org, order.goal, other))
    elif other:
        _absorb(books, org, other)
    elif order.goal == "spawn":
        _spawn(books, org, order.text)
    else:
        org, change = shifts.reformed(org, order)
        books.put(org)
        entry.note(reformed=change)


def consent(books: Books, seat: Seat, move: Consent) -> None:
    org, other = books[move.org], books[seat]
    if not move.agreed:
        books.tell(told([org.id, other.id, GM], Declined(actor=other.id, target=org.id)))
        return
    if problem := shifts.obstacle(scene(books.world), org.id, move.goal, other.id):
        raise problem
    books.put(*shifts.retied(org, move.goal, other))
    books.tell(public(Tied(actor=org.id, target=other.id, goal=move.goal)))


def _offer(books: Books, org: Org, goal: Goal, other: Org) -> None:
    offer = {"org": org.id, "goal": goal}
    answers = tuple(
        Answer(label=label, action="consent", values=offer | {"agreed": label == "Agree"})
        for label in ("Agree", "Decline")
    )
    prompt = Prompt(seat=other.id, answers=answers, lasts=TURNS_TO_ANSWER)
    offered = Offered(actor=org.id, target=other.id, action="shift", goal=goal)
    books.tell(told([other.id], offered, prompt=prompt))


def _spawn(books: Books, parent: Org, name: str) -> None:
    bare = Org.model_validate({"name": name, "capital": 0} | dict.fromkeys(ASSETS, 0))
    books.world = books.world.founding(bare.but(parent=parent.id))
    spawned = next(reversed(books.world.orgs))
    books.tell(public(Spawned(actor=parent.id, target=spawned, action="shift")))
    _ask_gm(books, spawned, Unequipped(actor=parent.id, target=spawned, action="shift"))


def _absorb(books: Books, parent: Org, absorbed: Org) -> None:
    wind_up(books, absorbed.id)
    subsidiaries = (each for each in books.world.orgs.values() if each.parent == absorbed.id)
    books.put(*(each.but(parent=parent.id) for each in subsidiaries))
    books.world = books.world.retiring(absorbed.id)
    question = Absorbed(
        actor=parent.id,
        target=absorbed.id,
        action="shift",
        assets={asset: absorbed.rating(asset) for asset in ASSETS},
        special_assets=absorbed.special_assets,
    )
    _ask_gm(books, parent.id, question)


def _ask_gm(books: Books, org: OrgId, question: Event) -> None:
    answers = rulings_on(org).edit, DISMISS
    prompt = Prompt(seat=GM, answers=answers, lasts=TURNS_TO_ANSWER, free_form=True)
    books.tell(told([GM], question, prompt=prompt))
