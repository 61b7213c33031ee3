"""The draft editor, for a form that is too big for one modal or that was refused."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from bot.forms import outline
from bot.forms.adjusting import arrow, arrows
from bot.forms.merging import earlier, untagged
from bot.forms.open_form import OpenForm
from bot.forms.outline import Path, Place
from bot.forms.refs import fingerprint, single_use
from bot.model import requests
from bot.model.address import Address
from bot.screens import panel
from bot.screens.frame import way_home
from bot.screens.receipt import notes
from bot.screens.report import seat_name
from bot.widgets import inputs
from bot.widgets.controls import MAX_OPTIONS, Button, Option, Style, buttons, chunked, menu
from bot.widgets.paging import pack
from bot.widgets.screen import Block, Colour, Line, Screen, heading, screen, small
from engine.api.ruleset import Note, Objection
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.base.text import bold, shorten
from engine.forms.fields import MAX_ROWS, Kind, Question
from engine.forms.form import describe, worded
from engine.play import orders, rulings
from engine.play.aims import SetAims
from engine.play.house.moves import HouseAct

LONGEST_LABEL = 38

ListItem = tuple[Line, Option]
"""A line of a list, and its option in the menu under it."""


def editor(opened: OpenForm, path: Path = (), entry: int = 0, problem: str = "") -> Screen:
    """One place in the draft, at the page that holds its line number `entry`."""
    opened = opened.refreshed()
    place = outline.find(opened.asked, opened.values, path, was=opened.held(opened.start))
    found, remarks = _if_filed(opened)
    # Until something has been typed, what is missing is no fault.
    head = _head(opened, problem or (found if opened.draft or opened.ref.is_order else ""))
    general = notes([note for note in remarks if not note.about])
    is_explained = opened.form.explain and general
    if path:
        above = [] if is_explained else general[:3]
        head += [small(shorten(note.text, 150)) for note in above]
        head.append(Line(bold(" › ".join(place.trail)), gap=True))
    if place.question:
        head += [small(place.question.hint)] if place.question.hint else []
        entries = _entries(opened, place, place.question, path, remarks)
        lines = [line for line, _ in entries] or [Line("Nothing yet.")]
    elif place.is_row and (words := opened.form.row_in_words(place.values)):
        entries, lines = [], [*_answers(place), Line(words, "> ")]
    elif is_explained and not place.is_row:
        # It says all that the answers do, in plainer words.
        entries, lines = [], [*(_answers(place) if path else []), *general]
    else:
        entries, lines = [], [*_answers(place), *([] if path else general)]

    def below(first: int, after: int, label: str) -> list[Block]:
        """What goes under the lines from `first` up to `after`."""
        options = [option for _, option in entries[first:after]]
        next_page = outline.at(path, after if after < len(lines) else 0)
        following = Button(label, opened.address(requests.ShowDraft, at=next_page))
        paging = buttons(following) if label else []
        return [*_controls(opened, place, path, options), *paging, *_foot(opened, place, path)]

    frame = [*head, *below(0, 1, "Next page")]
    parts = chunked(lines, MAX_OPTIONS) or [[]]
    pages = [page for part in parts for page in pack(([line] for line in part), frame)]
    starts = [0, *accumulate(map(len, pages))]
    page = bisect_right(starts[1:-1], entry)
    label = f"Next page ({page + 1}/{len(pages)})" if len(pages) > 1 else ""
    return screen(Colour.DRAFT, *head, *pages[page], *below(starts[page], starts[page + 1], label))


def _if_filed(opened: OpenForm) -> tuple[str, Sequence[Note]]:
    """The refusal, if any, and the notes that filing it now would bring."""
    try:
        if not opened.ref.is_order:
            return "", [Note(line) for line in opened.explanation(opened.values)]
        campaign, org, slot = opened.with_order(opened.values), opened.seat, opened.ref.slot
    except Refusal as refusal:
        return str(refusal), refusal.notes if isinstance(refusal, Objection) else ()
    odds = map(Note, orders.odds(campaign, org, slot))
    return "", [*orders.review(campaign, org, slot).notes, *odds]


def _head(opened: OpenForm, problem: str) -> list[Line]:
    game, seat, filed = opened.game, opened.seat, opened.filed
    state = "Draft, not filed" if opened.ref.is_order else "Draft, not saved"
    where = f"{game.campaign.name} · {seat_name(game, seat)} · {game.campaign.now}"
    head = [heading(f"📝 {opened.title}"), small(f"{bold(state)} · {where}")]
    if problem:
        head.append(Line(f"⚠️ {shorten(problem, 600)}", "> "))
    elif opened.draft and opened.draft.stamp != opened.stamp:
        head.append(Line("Things have moved on since you began this. Check it over.", "> "))
    if filed:
        order = panel.order_line(game, seat, orders.slot_of(game.campaign, seat, opened.ref.slot))
        head.append(Line(f"This would replace {order}, filed by {panel.filer(filed)}.", "> "))
    return head


def _foot(opened: OpenForm, place: Place, path: Path) -> Sequence[Block]:
    is_order, filed = opened.ref.is_order, opened.filed
    label = _what_it_does(opened)
    mark = fingerprint(filed) if is_order else single_use()
    # Most modals file at once, so someone who has just sent one may think that they have.
    unfiled = [Line(f"Not filed yet. It counts once you press {bold(label)}.")] if is_order else []
    seal = digest(untagged(opened.values))
    done = Button(label, opened.address(requests.Confirm, mark=mark, at=seal), Style.GO)
    if path:
        # From a row, Back leads to the page of its list that holds it.
        above = outline.at(path[:-1], path[-1] if place.is_row else 0)
        back = Button("‹ Back", opened.address(requests.ShowDraft, at=above))
        return [*unfiled, *buttons(back, done)]
    later = [Button("Finish later", each.to) for each in way_home(opened.game, opened.seat)]
    discard = Button("Discard", opened.address(requests.DiscardDraft))
    return [*unfiled, *buttons(done, discard, *(later if opened.draft else []))]


def _what_it_does(opened: OpenForm) -> str:
    model = opened.form.model
    if opened.ref.is_order:
        return "Replace the order" if opened.filed else "File the order"
    if opened.is_previewed:
        return "See what would happen"
    if issubclass(model, rulings.Edit):
        audience = opened.values.get("audience", "org")
        told = {"org": "the org", "public": "everyone"}.get(audience, "nobody")
        return f"Save and tell {told}"
    if issubclass(model, rulings.HouseRules):
        return "Save and tell everyone"
    if issubclass(model, SetAims | HouseAct):
        return "Save"
    return "Save and add the org" if issubclass(model, rulings.Found) else opened.form.label


def _answers(place: Place) -> list[Line]:
    lines: list[Line] = []
    for each in place.asked:
        value = place.values.get(each.key, each.default)
        if value not in (None, "", [], {}):
            moved = arrow(place.was.get(each.key), value) if each.kind is Kind.NUMBER else ""
            text = f"{each.label}: {bold(moved or shorten(worded(each, value), 200))}"
        elif each.required:
            text = f"▫️ {each.label}: to fill in"
        else:
            continue
        lines.append(Line(text, gap=not lines and not place.trail))
        if inputs.is_list(each):
            lines += map(small, arrows([each], place.was, place.values))
    return lines


def _controls(opened: OpenForm, place: Place, path: Path, options: list[Option]) -> Sequence[Block]:
    def to(
        kind: type[requests.FormRef], path: Path, entry: int = 0, mark: str = place.tag
    ) -> Address:
        return opened.address(kind, mark=mark, at=outline.at(path, entry))

    if question := place.question:
        has_room = len(place.items) < (question.length or MAX_ROWS)
        if question.kind is Kind.ROWS:
            picking = menu("Change, move or remove…", options)
            add = to(requests.EditPart, (*path, len(place.items)), mark=single_use())
        else:
            add = to(requests.EditPart, path)
            picking = menu("Choose which to change…", options, add)
            has_room = has_room and question.choices is None
        return [*picking, *(buttons(Button("Add", add, Style.PRIMARY)) if has_room else [])]
    edits = [
        Button(_group_label(group), to(requests.EditPart, path, number))
        for number, group in enumerate(inputs.groups(place.asked))
    ]
    lists = [
        Button(f"✏️ {each.label}", to(requests.EditPart, (*path, number)))
        if each.kind is Kind.RECORD
        else Button(f"{each.label} ›", to(requests.ShowDraft, (*path, number)))
        for number, each in enumerate(place.asked)
        if inputs.is_list(each)
    ]
    if not place.is_row:
        return buttons(*edits, *lists)
    last = len(outline.find(opened.asked, opened.values, path[:-1]).items) - 1
    moves = buttons(
        Button("Move up", to(requests.MoveRowUp, path), disabled=path[-1] == 0),
        Button("Move down", to(requests.MoveRowDown, path), disabled=path[-1] == last),
        Button("Remove", to(requests.RemoveRow, path), Style.DANGER),
    )
    return [*buttons(*edits, *lists), *moves]


def _group_label(group: Sequence[Question]) -> str:
    """As many whole labels as fit a phone's button."""
    labels = [question.label for question in group]
    for count in range(len(labels), 0, -1):
        text = f"✏️ {', '.join(labels[:count])}{'…' if labels[count:] else ''}"
        if len(text) <= LONGEST_LABEL:
            break
    return shorten(text, LONGEST_LABEL)


def _entries(
    opened: OpenForm, place: Place, question: Question, path: Path, remarks: Sequence[Note]
) -> list[ListItem]:
    was = place.was.get(question.key)
    if question.kind is Kind.ROWS:
        rows = enumerate(place.items)
        return [_row(opened, question, (*path, n), row, earlier(row, was)) for n, row in rows]
    said = {note.about: note.text for note in remarks}
    amounts = {name: arrow((was or {}).get(name), now) or now for name, now in place.items.items()}
    entries = []
    for key, line in outline.lines_of(place).items():
        amount, remark = amounts.get(line.value), said.get(line.label, line.hint)
        named = line.label if amount is None else f"{bold(line.label)} ({amount})"
        text = f"{named} · {remark}" if remark else named
        entries.append((Line(text), Option(line.label, key, line.hint)))
    return entries


def _row(opened: OpenForm, question: Question, path: Path, row: Values, was: Values) -> ListItem:
    number, name = path[-1] + 1, row.get("name") or ""
    to = opened.address(requests.ShowDraft, at=outline.at(path))
    if words := opened.form.row_in_words(row):
        return Line(f"{number}. {shorten(words, 200)}"), Option(f"{number}. {words}", to)
    rest = [each for each in question.row if each.key != "name"]
    unmoved = [each for each in rest if not arrow(was.get(each.key), row.get(each.key))]
    moved = shorten(" · ".join(arrows(question.row, was, row)), 200)
    others = shorten(" · ".join(describe(unmoved, row)), 120)
    text = " · ".join(filter(None, [name and bold(name), moved, others])) or "Empty"
    label = name or " · ".join(describe(rest, row))
    return Line(f"{number}. {text}"), Option(f"{number}. {label}", to)
