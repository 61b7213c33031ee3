"""Working on a draft."""

from collections.abc import Sequence

from bot.cogs.orders import form_of, returning_text
from bot.forms import outline
from bot.forms.adjusting import adjusted
from bot.forms.open_form import OpenForm
from bot.forms.outline import Place
from bot.forms.refs import FormRef
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens.editor import editor
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.screen import Button, Colour, Line, Style, buttons, screen
from engine.base.model import Refusal, Values
from engine.base.names import fold
from engine.forms.fields import Choice, Question

_NEW = "amount"


@route("draft", Seats.ACTORS)
async def show(visit: Visit) -> Reply:
    game, ref = await visit.game(), FormRef.of(visit.address)
    try:
        opened = form_of(visit, game)
    except Refusal as refusal:
        discard = Button("Discard", ref.address(visit.address, "scrap"), Style.DANGER)
        return screen(
            Colour.WARNING, Line(f"⚠️ This draft cannot be used now. {refusal}"), *buttons(discard)
        )
    return editor(opened, *outline.parse(ref.at))


@route("ask", Seats.ACTORS)
async def ask(visit: Visit) -> Reply:
    opened = form_of(visit, await visit.game())
    place, group = _pressed(opened, opened.values)
    values = place.values
    if place.question:
        asked = _amounts(place, place.question, visit.chosen)
        values = {key: place.items.get(line.value) for key, line in outline.lines_of(place).items()}
    else:
        asked = _group(place, group)
    lists = place.trail[::2]
    to = opened.address("keep", at=opened.ref.at)
    return Popup(lists[-1] if lists else opened.title, to, inputs.inputs(asked, values))


@route("keep", Seats.ACTORS)
async def keep(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        with returning_text(visit.typed):
            opened = form_of(visit, game)
            path, values = outline.parse(opened.ref.at)[0], opened.values
            place, entry = _pressed(opened, values)
            if place.question:
                entry, problem = _keep_amounts(opened, place, place.question, visit.typed)
            else:
                asked = _group(place, entry)
                shown = {each.key: place.values.get(each.key, each.default) for each in asked}
                sums, problem = adjusted(asked, visit.typed, shown if path else opened.held(shown))
                place.values.update(opened.answers(asked, visit.typed) | sums)
                # A row that one modal completes goes back to its list, ready for the next.
                is_whole = path and len(inputs.groups(place.asked)) == 1
                path, entry = (path[:-1], path[-1]) if is_whole else (path, 0)
        opened.keep(values)
    return editor(opened, path, entry, problem)


@route("up", Seats.ACTORS)
@route("down", Seats.ACTORS)
@route("drop", Seats.ACTORS)
async def move(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        opened = form_of(visit, game)
        path, values = outline.parse(opened.ref.at)[0], opened.values
        row = outline.find(opened.asked, values, path)
        if not path or row.question or row.tag != opened.ref.mark:
            raise Refusal(outline.MOVED)
        rows, place = outline.find(opened.asked, values, path[:-1]).items, path[-1]
        moved = rows.pop(place)
        if step := {"up": -1, "down": 1}.get(visit.address.verb):
            place = max(place + step, 0)
            rows.insert(place, moved)
        opened.keep(values)
    return editor(opened, path[:-1], place)


@route("scrap", Seats.ACTORS)
async def discard(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        game.seating = game.seating.without_draft(
            visit.user, visit.seat, FormRef.of(visit.address).identity
        )
    return await visit.go(visit.address.to("home"))


def _pressed(opened: OpenForm, values: Values) -> tuple[Place, int]:
    """The place that a button was drawn for, which is a new row if the button was Add."""
    path, entry = outline.parse(opened.ref.at)
    place = outline.find(opened.asked, values, path, new=opened.ref.mark)
    if place.tag != opened.ref.mark:
        raise Refusal(outline.MOVED)
    return place, entry


def _group(place: Place, number: int) -> list[Question]:
    groups = inputs.groups(place.asked)
    if number >= len(groups):
        raise Refusal(outline.MOVED)
    return groups[number]


def _amounts(place: Place, question: Question, keys: Sequence[str]) -> list[Question]:
    """An input for each line chosen or, with none, the two that add a line."""
    if not keys:
        number = Choice("", "Number", question.hint)
        return [outline.NEW_NAME, outline.amount(question, _NEW, number, required=True)]
    lines = outline.lines_of(place)
    if not lines.keys() >= set(keys):
        raise Refusal(outline.MOVED)
    return [outline.amount(question, key, line) for key, line in lines.items() if key in keys]


def _keep_amounts(
    opened: OpenForm, place: Place, question: Question, typed: inputs.Typed
) -> tuple[int, str]:
    """Returns the number of the first line that was asked about, and any change not applied."""
    lines = outline.lines_of(place)
    given = inputs.by_key(typed)
    keys = [] if _NEW in given else list(given)
    asked = _amounts(place, question, keys)
    answers = opened.answers(asked, typed)
    names = {key: line.value for key, line in lines.items()}
    if name := answers.pop(outline.NEW_NAME.key, None):
        names[_NEW] = next((each for each in place.items if fold(each) == fold(name)), name)
    held = {key: place.items.get(name) for key, name in names.items()}
    sums, problem = adjusted(asked, typed, held)
    for key, amount in (answers | sums).items():
        if key in names and amount is None:
            place.items.pop(names[key], None)
        elif key in names:
            place.items[names[key]] = amount
    return list(lines).index(keys[0]) if keys else len(lines), problem
