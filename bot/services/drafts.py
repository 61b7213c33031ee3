"""Keeping an unfinished form, so that nothing that was typed is lost."""

from itertools import count

from bot.forms.open_form import OpenForm
from bot.model.seating import Draft
from engine.base.model import Values


def keep(opened: OpenForm, values: Values) -> None:
    changed, is_order = opened.changed(values), opened.ref.is_order
    if not changed:
        discard(opened)
        return
    if is_order:
        # An order is kept whole, secrecy included, as the one it began from may be withdrawn.
        changed |= {key for key, value in values.items() if value != opened.blank.get(key)}
    is_named = not is_order and "name" in changed and values["name"]
    draft = Draft(
        user=opened.user,
        seat=opened.seat,
        form=opened.ref.identity,
        label=opened.title + (f" · {values['name']}" if is_named else ""),
        stamp=opened.stamp,
        changes={key: value for key, value in values.items() if key in changed},
        was={} if is_order else {key: opened.start.get(key) for key in changed},
    )
    opened.game.seating = opened.game.seating.with_draft(draft)


def set_aside(opened: OpenForm) -> None:
    """Keeps the draft under a name of its own, which leaves this form with none."""
    if draft := opened.draft:
        game, (slot, form, picks) = opened.game, draft.form
        taken = {each.form for each in game.seating.drafts_of(opened.user, opened.seat)}
        names = ((slot, f"{form}{number}", picks) for number in count())
        aside = draft.but(form=next(name for name in names if name not in taken))
        discard(opened)
        game.seating = game.seating.with_draft(aside)


def discard(opened: OpenForm) -> None:
    game = opened.game
    game.seating = game.seating.without_draft(opened.user, opened.seat, opened.ref.identity)
