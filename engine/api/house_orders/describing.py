"""A house action in plain words. `name` gives the name of a track, a rating or a trait."""

from collections.abc import Callable, Mapping

from engine.api.house.actions import Action, Pool, Result
from engine.api.house.tracks import Track
from engine.base.text import listed, quoted, shorten, signed

Namer = Callable[[str], str]
_TEXT_SHOWN = 150


def namer(ratings: Mapping[str, Track]) -> Namer:
    """A trait's key is its name."""
    return lambda key: ratings[key].name if key in ratings else key


def tally(amounts: Mapping[str, int], name: Namer) -> str:
    return ", ".join(f"{signed(by)} {name(key)}" for key, by in amounts.items() if by)


def cost(action: Action, name: Namer) -> str:
    price = listed(f"{amount} {name(key)}" for key, amount in action.cost.items() if amount)
    return price and f"Costs {price}."


def rolls(action: Action, name: Namer) -> list[str]:
    is_to_hide = action.covert != "never" and not (action.needs_margin or action.against)
    sides = (
        ("To go unseen, you roll" if is_to_hide else "You roll", action.roll),
        ("The target rolls", action.against),
    )
    return [f"{who} {_pool(pool, name)}." for who, pool in sides if pool]


def effect(result: Result | None, name: Namer) -> str:
    if result is None:
        return "nothing"
    own, theirs = tally(result.own, name), tally(result.theirs, name)
    amounts = "; ".join(filter(None, [theirs and f"target {theirs}", own and f"you {own}"]))
    parts = [
        f"{amounts}, for every {result.per} of margin" if amounts and result.per else amounts,
        "you see its sheet" if result.learns else "",
        "the GM rules on it" if result.ask_gm else "",
        quoted(shorten(result.text, _TEXT_SHOWN)) if result.text else "",
    ]
    return "; ".join(filter(None, parts)) or "nothing"


def conditions(action: Action) -> list[str]:
    """When each of the `ranked` outcomes applies."""
    marks = [each.at_least for each in action.ranked()]
    return [_condition(action, *pair) for pair in zip(marks, [None, *marks], strict=False)]


def terms(action: Action, name: Namer) -> list[str]:
    """All but its outcomes."""
    secrecy = {"never": "", "may": "It can be covert.", "always": "It is always covert."}
    facts = [
        "It is aimed at a rival." if action.target else "",
        cost(action, name),
        "It can be repeated in a turn." if action.repeats else "Once a turn.",
        secrecy[action.covert],
    ]
    return [" ".join(filter(None, facts)), *rolls(action, name)]


def in_full(action: Action, name: Namer) -> list[str]:
    outcomes = zip(conditions(action), action.ranked(), strict=True)
    return [*terms(action, name), *(f"{when}: {effect(each, name)}" for when, each in outcomes)]


def _condition(action: Action, mark: int | None, above: int | None) -> str:
    """For the margins from `mark` up to, but not including, `above`."""
    top = None if above is None else above - 1
    if mark is None:
        if action.against and top is not None and top < 0:
            return f"Lose by {-top} or more"
        return "Always" if top is None else "Otherwise"
    if not action.against:
        return f"On {_span(mark, top)}"
    if mark > 0:
        return f"Win by {_span(mark, top)}"
    if top is not None and top < 0:
        return f"Lose by {_span(-top, -mark)}"
    won = "" if top == 0 else "win" if top is None else f"win by up to {top}"
    ways = filter(None, [won, "tie", f"lose by up to {-mark}" if mark else ""])
    return listed(ways, "or").capitalize()


def _span(low: int, high: int | None) -> str:
    if high is None:
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def _pool(pool: Pool, name: Namer) -> str:
    points = listed(map(name, pool.pool))
    dice = f"{pool.dice}d{pool.sides}" if pool.dice else ""
    if points:
        dice = f"{dice}, and another" if dice else f"a d{pool.sides}"
        dice += f" for each point of {points}"
    if dice and pool.read == "highest":
        dice += ", keeping the highest"
    elif dice and pool.read == "successes":
        dice += f", counting each {pool.success_on} or more"
    added = [*map(name, pool.add), *([str(pool.bonus)] if pool.bonus else [])]
    if not dice:
        return f"no dice, for a result of {' + '.join(added) or 0}"
    is_plain = pool.read == "sum" and not points
    if is_plain:
        return " + ".join([dice, *added]).replace("+ -", "− ")
    return f"{dice}, plus {listed(added)}" if added else dice
