"""The receipt for a filed order: what it says, its odds, and ways to change it."""

from collections.abc import Sequence

from bot.forms.refs import fingerprint, moment, order_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import panel
from bot.screens.frame import bottom_row
from bot.widgets import inputs
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.paging import pack
from bot.widgets.screen import Block, Card, Colour, Line, Screen, heading, paragraph, small
from engine.api.facts import OrgId
from engine.api.ruleset import Note
from engine.base.model import Refusal
from engine.base.text import bold
from engine.forms.form import flags, named
from engine.play import orders

RARE = "rare"
"""The part of a form that holds its rare options."""
_CUT = "There is more than fits here. Edit shows it all."
_DRAFTED = "📝 You also have a draft for this, which is not filed. It is on your panel's menu."


def receipt(game: Game, org: OrgId, slot: str, user: int, odds: Sequence[str]) -> Screen:
    campaign = game.campaign
    order = campaign.filed(org)[slot].order
    answers = orders.summary(campaign, org, slot)[1 + len(flags(order)) :]
    review = orders.review(campaign, org, slot)
    label = orders.slot_of(campaign, org, slot).label
    head = [
        heading(f"{'⚠️' if review.warnings else '✅'} Filed: {named(order)}"),
        small(f"{campaign.name} · {campaign.world.name_of(org)} · {campaign.phase.turn} · {label}"),
    ]
    body = [
        [Line(f"It will not work as filed. {review.problem}", "> ")] if review.problem else [],
        [Line(line.text, "> ") for line in notes([note for note in review.notes if note.warns])],
        paragraph(answers),
        notes([note for note in review.notes if not note.warns]),
        paragraph([bold("Odds"), *odds] if odds else []),
    ]
    drafted = any(draft.form[0] == slot for draft in game.seating.drafts_of(user, org))
    changes = [*([small(_DRAFTED)] if drafted else []), *_changes(game, org, slot, user)]
    rest = [*panel.order_controls(game, org, user), *bottom_row(game, org)]
    shown, *more = pack(body, [*head, small(_CUT), *changes], rest)
    card = [*head, *shown, *([small(_CUT)] if more else []), *changes]
    return Screen([Card(Colour.DONE, card), Card(Colour.PANEL, rest)])


def notes(each: Sequence[Note]) -> list[Line]:
    """General notes first, as they matter most when not all fit."""
    return paragraph(
        f"{bold(note.about)}: {note.text}" if note.about else note.text
        for note in sorted(each, key=lambda note: bool(note.about))
    )


def _changes(game: Game, org: OrgId, slot: str, user: int) -> Sequence[Block]:
    campaign, home = game.campaign, Address(game.id, org)
    now, seen = moment(campaign), fingerprint(campaign.filed(org)[slot])
    edits = []
    try:
        form = orders.filed_form(campaign, org, slot)
    except Refusal:
        pass  # An order that names something gone can only be replaced or withdrawn.
    else:
        ref, asked = order_ref(campaign, org, slot, form), form.asked(gm=game.is_gm(user))
        if not all(map(inputs.is_rare, asked)):
            edits.append(Button("Edit", home.to(ref)))
        if any(map(inputs.is_rare, asked)):
            edits.append(Button("More options", home.to(ref.but(at=RARE))))
    if orders.earlier(campaign, org, slot):
        earlier = requests.MoveEarlier(slot=slot, moment=now, fingerprint=seen)
        edits.append(Button("Move earlier", home.to(earlier)))
    withdraw = home.to(requests.Withdraw(slot=slot, moment=now, fingerprint=seen))
    return buttons(
        *edits,
        Button("Replace", home.to(requests.Home(slot=slot))),
        Button("Withdraw", withdraw, Style.DANGER),
    )
