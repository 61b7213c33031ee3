"""Working on a draft in the editor."""

from collections.abc import Sequence

from bot.forms import outline
from bot.forms.adjusting import adjusted
from bot.forms.open_form import OpenForm, returning_text
from bot.forms.outline import Place
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import Cog, changes, reads
from bot.routing.context import Context
from bot.screens import replies
from bot.screens.editor import editor
from bot.services import drafts
from bot.widgets import inputs
from bot.widgets.components import Popup, Reply
from engine.base.model import Refusal, Values
from engine.base.names import fold
from engine.forms.fields import Choice, Question

_NEW = "amount"
RowChange = requests.MoveRowUp | requests.MoveRowDown | requests.RemoveRow


class Drafts(Cog):
    @reads
    def show(self, game: Game, context: Context, request: requests.ShowDraft) -> Reply:
        try:
            opened = OpenForm.at(game, context.user, context.seat, request)
        except Refusal as refusal:
            discard = context.address.to(request.to(requests.DiscardDraft))
            own = game.seating.drafts_of(context.user, context.seat)
            words = "".join(draft.words for draft in own if draft.form == request.identity)
            return replies.unusable_draft(discard, refusal, words)
        return editor(opened, *outline.parse(request.at))

    @reads
    def edit_part(self, game: Game, context: Context, request: requests.EditPart) -> Reply:
        opened = OpenForm.at(game, context.user, context.seat, request)
        place, group = _pressed(opened, opened.values)
        if place.question:
            asked = _amounts(place, place.question, context.chosen)
            lines = outline.lines_of(place)
            values = {key: place.items.get(line.value) for key, line in lines.items()}
        else:
            asked, values = _group(place, group), place.values
        lists = place.trail[::2]
        to = opened.address(requests.KeepPart, at=request.at)
        return Popup(lists[-1] if lists else opened.title, to, inputs.inputs(asked, values))

    @changes
    def keep_part(self, game: Game, context: Context, request: requests.KeepPart) -> Reply:
        with returning_text(context.typed):
            opened = OpenForm.at(game, context.user, context.seat, request)
            path, values = outline.parse(request.at)[0], opened.values
            place, entry = _pressed(opened, values)
            if place.question:
                entry, problem = _keep_amounts(opened, place, place.question, context.typed)
            else:
                asked = _group(place, entry)
                shown = {each.key: place.values.get(each.key, each.default) for each in asked}
                held = shown if path else opened.held(shown)
                sums, problem = adjusted(asked, context.typed, held)
                place.values.update(opened.answers(asked, context.typed) | sums)
                # A row that one modal completes goes back to its list, ready for the next.
                is_whole = place.is_row and len(inputs.groups(place.asked)) == 1
                path, entry = (path[:-1], path[-1]) if is_whole else (path, 0)
        drafts.keep(opened, values)
        return editor(opened, path, entry, problem)

    @changes
    def change_row(self, game: Game, context: Context, request: RowChange) -> Reply:
        opened = OpenForm.at(game, context.user, context.seat, request)
        path, values = outline.parse(request.at)[0], opened.values
        row = outline.find(opened.asked, values, path)
        if not row.is_row or row.tag != request.mark:
            raise Refusal(outline.MOVED)
        rows, place = outline.find(opened.asked, values, path[:-1]).items, path[-1]
        moved = rows.pop(place)
        if not isinstance(request, requests.RemoveRow):
            place = max(place - 1, 0) if isinstance(request, requests.MoveRowUp) else place + 1
            rows.insert(place, moved)
        drafts.keep(opened, values)
        return editor(opened, path[:-1], place)

    @changes
    def discard(
        self, game: Game, context: Context, request: requests.DiscardDraft
    ) -> requests.Home:
        game.seating = game.seating.without_draft(context.user, context.seat, request.identity)
        return requests.Home()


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
