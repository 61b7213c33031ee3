"""The words that reports share with forms, receipts and sheets."""

from engine.api.exalted.calendar import span
from engine.api.exalted.dice import counted_successes
from engine.api.forms import MAX_ROWS
from engine.api.text import aside, bold, counted_dice, listed

from .difficulty import Terms, is_hopeless, needed
from .events import Funded, MoraleShift, Obstacle, Spending
from .orders import Sharing
from .org import Subject
from .traits import STRENGTHS

ONCE = "An org can start only one audit of each target a season."


def rolled_with(ability: str) -> str:
    return ability or "Size alone"


def spending(spent: Spending) -> list[str]:
    lines = [f"Maintenance · {spent.paid} of {spent.due} paid"]
    for each in spent.activities:
        lines.append(f"{_named(each.name, each.secret)} · {bold(counted_successes(each.effect))}")
        if each.effect < each.spent:
            lines.append(aside(halved(each)))
    return lines


def halved(activity: Funded) -> str:
    why = f"past {activity.ability} {activity.rating}" if activity.ability else "with no ability"
    return f"{activity.spent} spent, but {why} they count half"


def wishes(order: Sharing) -> str:
    """What the players asked for, whether or not the roll can pay for it."""
    asked = [] if order.maintenance is None else [f"{order.maintenance} on Maintenance"]
    asked += [f"{each.successes} on {_named(each.name, each.secret)}" for each in order.others]
    main = _named(order.activity or "the rolled ability", order.secret)
    return listed([*asked, f"{'the rest' if asked else 'everything spare'} on {main}"])


def _named(activity: str, secret: bool) -> str:
    return f"{activity} (secret)" if secret else activity


def morale(shift: MoraleShift) -> str:
    if shift.collapses:
        lost = ", and its long work ends" if shift.ends_work else ""
        return f"💀 Morale {shift.was} falls below 0: it collapses{lost}"
    if shift.now == shift.was:
        return f"Morale stays at {shift.now}"
    return f"{'⚠️ ' if shift.now < shift.was else ''}Morale {shift.was} → {bold(shift.now)}"


def price_of_neglect(shift: MoraleShift) -> str:
    return "it will collapse" if shift.collapses else f"it loses {shift.was - shift.now} Morale"


def title(subject: Subject) -> str:
    if subject.of == "intimacy":
        return f"{subject.name} ({step(subject)})"
    return f"{subject.name} {step(subject)}" if subject.of else subject.name


def step(subject: Subject) -> str:
    was, to, names = subject.was, subject.to, ("none", *STRENGTHS)
    return f"{names[was]} → {names[to]}" if subject.of == "intimacy" else f"{was} → {to}"


def needing(difficulty: int) -> str:
    return f"needing {counted_successes(needed(difficulty))}"


def hopeless(dice: int, difficulty: int) -> str:
    """A warning, if the roll cannot succeed."""
    if not is_hopeless(dice, difficulty):
        return ""
    return (
        f"It can never succeed: it needs {counted_successes(needed(difficulty))}, "
        f"and {counted_dice(dice)} can make {2 * dice} at most."
    )


def hold_up(terms: Terms) -> str:
    """Why the work is stalled, if it is."""
    waiting = "" if terms.goal else "It waits for the GM to set its goal."
    return hopeless(terms.pool.dice, terms.difficulty) or waiting


def schedule(terms: Terms) -> str:
    every = span(terms.interval).removeprefix("1 ")
    return f"{counted_dice(terms.pool.dice)} every {every}, {needing(terms.difficulty)}"


def reason(obstacle: Obstacle, target: str = "Its target") -> str:
    thing = obstacle.thing
    return {
        "once_a_season": ONCE,
        "target_gone": f"{target} has left the game.",
        "character_gone": f"{thing} is no longer on the sheet.",
        "already_there": f"{thing} is already on the sheet.",
        "no_room": f"The sheet has no room for {thing}: the limit is {MAX_ROWS}.",
        "changed": f"{thing} has changed on the sheet.",
        "at_the_top": f"{thing} can go no higher.",
    }[obstacle.cause]
