"""The form of a house order, and its receipt or its refusal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.api.house.actions import Action
from engine.api.house.system import HouseOrder
from engine.api.house.tracks import WORLD, Track
from engine.api.house_orders import ahead, describing, sight
from engine.api.house_orders.resolving import mismatch, unpaid
from engine.api.house_orders.sight import AnyKnown
from engine.api.org import Org
from engine.api.ruleset import Note, Orders
from engine.base.model import Refusal
from engine.base.text import clean, listed, shorten
from engine.forms.fields import Choice, Question
from engine.forms.form import Form

_NOTE_LENGTH = 100


class _OrderForm(Form):
    def as_typed(self, question: Question) -> Question:
        """It asks for a target only where one is needed."""
        return replace(question, required=True) if question.key == "target" else question


def form(
    known: AnyKnown,
    others: Orders,
    model: type[HouseOrder] = HouseOrder,
    choices: Mapping[str, Sequence[Choice]] | None = None,
    closed: str = "",
) -> Form:
    """One form for all the house actions. `closed` says why the org can take none."""

    def of(key: str) -> Form:
        action = known.house.actions[key]
        price = describing.cost(action, describing.namer(sight.ratings(known)))
        lonely = action.target and not known.rivals and "There is no rival to aim it at."
        unasked = {"target": not action.target, "covert": action.covert != "may"}
        return _OrderForm(
            model,
            choices or {},
            values={"covert": True} if action.covert == "always" else {},
            hidden=tuple(name for name in unasked if unasked[name]),
            title=action.name,
            note=shorten(f"{price} {clean(action.help)}".strip(), _NOTE_LENGTH),
            closed=closed or repeated(known, key, others.values()) or lonely or "",
        )

    actions = [Choice(key, each.name) for key, each in known.house.actions.items()]
    return Form(model, {"which": actions}, first="which", then=of)


def repeated(known: AnyKnown, key: str, others: Iterable[object]) -> str:
    """Why a once-a-turn action cannot be filed as well as these orders, if it cannot."""
    action = known.house.actions[key]
    is_filed = any(isinstance(each, HouseOrder) and each.which == key for each in others)
    if action.repeats or not (is_filed or key in known.performed):
        return ""
    advice = "Change its other order first." if is_filed else "Choose another action."
    return f"{known.own.name} can take {action.name} only once a turn. {advice}"


def review(
    known: AnyKnown, slot: str, orders: Orders, best: Org | None = None, worst: Org | None = None
) -> list[Note]:
    """`best` and `worst` are the org as its earlier orders may leave its own ratings."""
    order = orders[slot]
    assert isinstance(order, HouseOrder)
    if not (action := known.house.actions.get(order.which)):
        raise Refusal("This action is no longer in the house rules. Choose another.")
    others = (each for key, each in orders.items() if key != slot)
    if problem := mismatch(action, order) or repeated(known, order.which, others):
        raise Refusal(problem)
    ratings, now = sight.ratings(known), sight.own_values(known)
    name = describing.namer(ratings)
    least, most = ahead.bounds(known, ahead.earlier(known, slot, orders))
    least, most = least | (worst.balances if worst else {}), most | (best.balances if best else {})
    notes = [Note(line) for line in describing.rolls(action, name)]
    if price := describing.cost(action, name):
        held = listed(str(now.get(key, 0)) for key, amount in action.cost.items() if amount)
        notes.insert(0, Note(f"{price} You have {held}."))
    # A deal or a ruling may yet bring what it lacks, so a cost never refuses an order.
    if key := unpaid(action, ratings, most):
        short = f"You will have too little {name(key)} to pay, so it would come to nothing."
        notes.append(Note(short, warns=True))
    elif unpaid(action, ratings, least):
        notes.append(Note("You can pay only if an earlier order goes well.", warns=True))
    notes += (Note(line) for line in _at_their_ends(action, ratings, least, most))
    shown = listed(map(name, _watched(known, action)))
    if shown and known.house.as_played(order).covert:
        notes.append(Note(f"Your rivals can see {shown}, so a change there may give it away."))
    return notes


def _at_their_ends(
    action: Action, ratings: Mapping[str, Track], least: Mapping[str, int], most: Mapping[str, int]
) -> Iterator[str]:
    """Its own ratings that the action would better, if only their ranges allowed."""
    moves = {(key, by > 0) for each in action.outcomes for key, by in each.own.items() if by}
    for key, is_up in sorted(moves):
        track, paid = ratings[key], action.cost.get(key, 0)
        if key not in least or track.owner == WORLD or track.is_harmed_by(1 if is_up else -1):
            continue
        if least[key] - paid >= track.max if is_up else most[key] - paid <= track.min:
            yield f"Your {track.name} is already at its {'highest' if is_up else 'lowest'}."


def _watched(known: AnyKnown, action: Action) -> list[str]:
    """The ratings that it can change, and that rivals can see."""
    ratings = sight.ratings(known)
    amounts = (action.cost, *(each for e in action.outcomes for each in (e.own, e.theirs)))
    changed = dict.fromkeys(key for each in amounts for key in each if each[key])
    return [k for k in changed if ratings[k].seen_by == "public" or ratings[k].owner == WORLD]
