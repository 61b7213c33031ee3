"""Working on a draft."""

from collections.abc import Sequence

from bot.cogs.filing import filling_of, returning_text
from bot.cogs.visit import Reply, Seats, Visit, route
from bot.ui import inputs, outline
from bot.ui.adjusting import adjusted
from bot.ui.components import Popup
from bot.ui.editor import editor
from bot.ui.filling import Filling
from bot.ui.outline import Place
from bot.ui.screen import Button, Colour, Line, Style, buttons, screen
from bot.ui.spot import Spot
from engine.fields import Choice, Question
from engine.model import Refusal, Values
from engine.names import fold

_NEW = "amount"


@route("draft", Seats.ACTORS)
async def show(visit: Visit) -> Reply:
    game, spot = await visit.game(), Spot.of(visit.address)
    try:
        filling = filling_of(visit, game)
    except Refusal as refusal:
        discard = Button("Discard", spot.address(visit.address, "scrap"), Style.DANGER)
        return screen(
            Colour.WARNING, Line(f"⚠️ This draft cannot be used now. {refusal}"), *buttons(discard)
        )
    return editor(filling, *outline.parse(spot.at))


@route("ask", Seats.ACTORS)
async def ask(visit: Visit) -> Reply:
    filling = filling_of(visit, await visit.game())
    place, group = _pressed(filling, filling.values)
    values = place.values
    if place.question:
        asked = _amounts(place, place.question, visit.chosen)
        values = {key: place.items.get(line.value) for key, line in outline.lines_of(place).items()}
    else:
        asked = _group(place, group)
    lists = place.trail[::2]
    to = filling.address("keep", at=filling.spot.at)
    return Popup(lists[-1] if lists else filling.title, to, inputs.inputs(asked, values))


@route("keep", Seats.ACTORS)
async def keep(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        with returning_text(visit.typed):
            filling = filling_of(visit, game)
            path, values = outline.parse(filling.spot.at)[0], filling.values
            place, entry = _pressed(filling, values)
            if place.question:
                entry, problem = _keep_amounts(filling, place, place.question, visit.typed)
            else:
                asked = _group(place, entry)
                shown = {each.key: place.values.get(each.key, each.default) for each in asked}
                sums, problem = adjusted(asked, visit.typed, shown if path else filling.held(shown))
                place.values.update(filling.answers(asked, visit.typed) | sums)
                # A row that one modal completes goes back to its list, ready for the next.
                is_whole = path and len(inputs.groups(place.asked)) == 1
                path, entry = (path[:-1], path[-1]) if is_whole else (path, 0)
        filling.keep(values)
    return editor(filling, path, entry, problem)


@route("up", Seats.ACTORS)
@route("down", Seats.ACTORS)
@route("drop", Seats.ACTORS)
async def move(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        filling = filling_of(visit, game)
        path, values = outline.parse(filling.spot.at)[0], filling.values
        row = outline.find(filling.asked, values, path)
        if not path or row.question or row.tag != filling.spot.mark:
            raise Refusal(outline.MOVED)
        rows, place = outline.find(filling.asked, values, path[:-1]).items, path[-1]
        moved = rows.pop(place)
        if step := {"up": -1, "down": 1}.get(visit.address.verb):
            place = max(place + step, 0)
            rows.insert(place, moved)
        filling.keep(values)
    return editor(filling, path[:-1], place)


@route("scrap", Seats.ACTORS)
async def discard(visit: Visit) -> Reply:
    async with visit.change() as (game, _):
        game.table = game.table.without_draft(
            visit.user, visit.seat, Spot.of(visit.address).identity
        )
    return await visit.go(visit.address.to("home"))


def _pressed(filling: Filling, values: Values) -> tuple[Place, int]:
    """The place that a button was drawn for, which is a new row if the button was Add."""
    path, entry = outline.parse(filling.spot.at)
    place = outline.find(filling.asked, values, path, new=filling.spot.mark)
    if place.tag != filling.spot.mark:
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
    filling: Filling, place: Place, question: Question, typed: inputs.Typed
) -> tuple[int, str]:
    """Returns the number of the first line that was asked about, and any change not applied."""
    lines = outline.lines_of(place)
    given = inputs.by_key(typed)
    keys = [] if _NEW in given else list(given)
    asked = _amounts(place, question, keys)
    answers = filling.answers(asked, typed)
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
