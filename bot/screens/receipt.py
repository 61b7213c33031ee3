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
from engine.forms.form import flags
from engine.play import attacks, fallbacks, orders
from engine.play.filed import fallback_key, slot_key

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
        heading(f"{'⚠️' if review.warnings else '✅'} Filed: {campaign.named(order)}"),
        small(f"{campaign.name} · {campaign.world.name_of(org)} · {campaign.phase.turn} · {label}"),
    ]
    body = [
        [Line(f"It will not work as filed. {review.problem}", "> ")] if review.problem else [],
        [Line(line.text, "> ") for line in notes([note for note in review.notes if note.warns])],
        paragraph(answers),
        notes([note for note in review.notes if not note.warns]),
        paragraph([bold("Odds"), *odds] if odds else []),
    ]
    drafted = any(slot_key(draft.form[0]) == slot for draft in game.seating.drafts_of(user, org))
    changes = [*([small(_DRAFTED)] if drafted else []), *_changes(game, org, slot, user)]
    rest = [*panel.order_controls(game, org, user), *bottom_row(game, org)]
    if fallback_key(slot) in campaign.filed(org):
        top, foot = _fallback_frame(game, org, slot)
        card = _filled(head, body, changes, [*top, small(_CUT), *foot], rest)
        cards = [card, _filled(top, _fallback_body(game, org, slot), foot, card, rest)]
    else:
        cards = [_filled(head, body, changes, rest)]
    return Screen([*(Card(Colour.DONE, each) for each in cards), Card(Colour.PANEL, rest)])


def notes(each: Sequence[Note]) -> list[Line]:
    """General notes first, as they matter most when not all fit."""
    return paragraph(
        f"{bold(note.about)}: {note.text}" if note.about else note.text
        for note in sorted(each, key=lambda note: bool(note.about))
    )


def show_order(game: Game, org: OrgId, slot: str) -> Address:
    return Address(game.id, org, requests.ShowOrder(slot=slot, moment=moment(game.campaign)))


def edit_buttons(game: Game, org: OrgId, slot: str, user: int) -> list[Button]:
    campaign, home = game.campaign, Address(game.id, org)
    try:
        form = orders.filed_form(campaign, org, slot)
    except Refusal:
        return []  # An order that names something gone can only be replaced or withdrawn.
    ref, asked = order_ref(campaign, org, slot, form), form.asked(gm=game.is_gm(user))
    edits = []
    if not all(map(inputs.is_rare, asked)):
        edits.append(Button("Edit", home.to(ref)))
    if any(map(inputs.is_rare, asked)):
        edits.append(Button("More options", home.to(ref.but(at=RARE))))
    return edits


def _filled(
    head: Sequence[Block],
    body: Sequence[Sequence[Block]],
    foot: Sequence[Block],
    *beside: Sequence[Block],
) -> list[Block]:
    """A card with as much of its body as fits."""
    shown, *more = pack(body, [*head, small(_CUT), *foot], *beside)
    return [*head, *shown, *([small(_CUT)] if more else []), *foot]


def _fallback_frame(game: Game, org: OrgId, slot: str) -> tuple[list[Block], Sequence[Block]]:
    """The head and the foot of a fallback's card."""
    campaign, key = game.campaign, fallback_key(slot)
    filed = campaign.filed(org)[key]
    remove = requests.Withdraw(slot=key, moment=moment(campaign), fingerprint=fingerprint(filed))
    head = heading(f"↪️ If attacked: {campaign.named(filed.order)}")
    return [head, small(_when_used(game, org, slot))], buttons(
        Button("Change fallback", show_order(game, org, key)),
        Button("Remove fallback", Address(game.id, org, remove)),
    )


def _fallback_body(game: Game, org: OrgId, slot: str) -> list[list[Line]]:
    """Its warnings are at the top with the order's, and a note that both have is given once."""
    campaign, key = game.campaign, fallback_key(slot)
    order, review = campaign.filed(org)[key].order, orders.review(campaign, org, key)
    given = orders.review(campaign, org, slot).notes
    odds = () if review.problem else orders.odds(campaign, org, key)
    return [
        paragraph(orders.summary(campaign, org, key)[1 + len(flags(order)) :]),
        notes([note for note in review.notes if not note.warns and note not in given]),
        paragraph([bold("Odds, as you stand now"), *odds] if odds else []),
    ]


def _when_used(game: Game, org: OrgId, slot: str) -> str:
    campaign = game.campaign
    if not orders.slot_of(campaign, org, slot).due:
        aims = fallbacks.aimed_at_attacker(campaign.filed(org)[fallback_key(slot)].order)
        known = "can name who attacked you" if aims else "know that you were attacked"
        return f"Used instead if you {known} earlier in {campaign.phase.turn}."
    verdict = attacks.verdict(campaign, org, slot)
    return {
        None: f"You know of no attack in {campaign.phase.turn}, so it will not be used.",
        "used": "You have been attacked, so it will be used.",
        "unnamed": "You have been attacked. It will be used only if you learn by whom.",
        "impossible": "You have been attacked, but it is no longer possible.",
    }[verdict.state if verdict else None]


def _changes(game: Game, org: OrgId, slot: str, user: int) -> Sequence[Block]:
    campaign, home = game.campaign, Address(game.id, org)
    now, seen = moment(campaign), fingerprint(campaign.filed(org)[slot])
    edits = edit_buttons(game, org, slot, user)
    if orders.earlier(campaign, org, slot):
        earlier = requests.MoveEarlier(slot=slot, moment=now, fingerprint=seen)
        edits.append(Button("Move earlier", home.to(earlier)))
    withdraw = home.to(requests.Withdraw(slot=slot, moment=now, fingerprint=seen))
    key = fallback_key(slot)
    if orders.slot_of(campaign, org, slot).takes_fallback and key not in campaign.filed(org):
        edits.append(Button("If attacked…", show_order(game, org, key)))
    return buttons(
        *edits,
        Button("Replace", home.to(requests.Home(slot=slot))),
        Button("Withdraw", withdraw, Style.DANGER),
    )
