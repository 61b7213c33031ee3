"""The short screens of filing: a first choice, a confirmation, and what an act did."""

from collections.abc import Sequence

from bot.forms.open_form import OpenForm
from bot.forms.refs import fingerprint, moment, single_use
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import house_rules, panel, report, set_up, status
from bot.screens.frame import bottom_row, confirm
from bot.screens.receipt import receipt
from bot.widgets.controls import MAX_OPTIONS, Button, Menu, Option, Style, buttons, chunked, menu
from bot.widgets.paging import fits, pack
from bot.widgets.screen import Block, Card, Colour, Line, Screen, heading, screen, small
from engine.api.facts import GM, Fact, OrgId, Seat, seen_by
from engine.api.ruleset import Slot
from engine.base.model import Refusal
from engine.base.names import digest
from engine.base.text import bold, quoted, shorten
from engine.play import orders
from engine.play.events import Edited, Founded
from engine.play.filed import fallback_key
from engine.play.house_events import Defined

CHOICE_BUTTONS = 5
MAX_MENUS = 8


def which(options: Sequence[Option]) -> Screen:
    """For a command that could mean several things."""
    menus = [Menu("Choose…", part) for part in chunked(options, MAX_OPTIONS)]
    rest = small("For others, use the command in the campaign's channel.")
    shown: list[Block] = [*menus[:MAX_MENUS], *([rest] if menus[MAX_MENUS:] else [])]
    return screen(Colour.PANEL, Line("Which do you mean?"), *shown)


def picker(opened: OpenForm) -> Screen:
    """A form's first choice: buttons for a few plain ones, or else menus."""
    game, question = opened.game, opened.form.question(opened.form.first)
    home = Address(game.id, opened.seat)
    if not question.choices:
        raise Refusal(f"{opened.form.label} has no {question.label.lower()} to choose just now.")
    ref = opened.ref if opened.ref.is_order else opened.ref.but(mark=single_use())
    offered = [
        (choice, home.to(ref.but(picks=ref.picks + digest(choice.value), at="")))
        for choice in question.choices
    ]
    pages = chunked(offered, MAX_OPTIONS)
    page = int(ref.at) % len(pages) if ref.at.isdecimal() else 0
    controls: Sequence[Block]
    if len(offered) <= CHOICE_BUTTONS and not any(choice.hint for choice, _ in offered):
        controls = buttons(*(Button(choice.label, to, Style.PRIMARY) for choice, to in offered))
    else:
        options = [Option(choice.label, to, choice.hint) for choice, to in pages[page]]
        controls = menu(f"{question.label}…", options)
    more = Button(f"Next page ({page + 1}/{len(pages)})", home.to(ref.but(at=str(page + 1))))
    return screen(
        Colour.PANEL,
        heading(opened.title),
        _whose(game, home.seat),
        *([Line(opened.form.note)] if opened.form.note else []),
        Line(question.hint or f"{question.label}:"),
        *controls,
        *bottom_row(game, home.seat, *([more] if len(pages) > 1 else [])),
    )


def unusable_draft(to: Address, refusal: Refusal, words: str) -> Screen:
    """`to` discards it."""
    news = Line(f"⚠️ This draft cannot be used now. {refusal}")
    kept = [Line(f"You wrote: {quoted(words)}", gap=True)] if words else []
    return screen(Colour.WARNING, news, *kept, *buttons(Button("Discard", to, Style.DANGER)))


def order(game: Game, org: OrgId, slot: str, user: int) -> Screen:
    if slot not in game.campaign.filed(org):
        return panel.panel(game, org, user, slot=slot)
    works = not orders.review(game.campaign, org, slot).problem
    return receipt(game, org, slot, user, orders.odds(game.campaign, org, slot) if works else ())


def really_withdraw(game: Game, org: OrgId, slot: Slot) -> Screen:
    filed = game.campaign.filed(org)[slot.key]
    stamp, seen = moment(game.campaign), fingerprint(filed)
    sure = requests.Withdraw(slot=slot.key, moment=stamp, fingerprint=seen, sure=True)
    lines = [panel.order_line(game, org, slot), f"It was filed by {panel.filer(filed)}."]
    if fallback := game.campaign.filed(org).get(fallback_key(slot.key)):
        lines.append(f"Its fallback, filed by {panel.filer(fallback)}, goes with it.")
    return confirm(game, "Withdraw this order?", lines, "Withdraw it", Address(game.id, org, sure))


def withdrawn(game: Game, org: OrgId, slot: Slot, user: int, was: Sequence[str]) -> Screen:
    """It says what the order `was`, so that a slip of the thumb loses nobody's words."""
    said = [Line(f"✅ Withdrawn. {slot.label} is empty.")]
    said += [small(f"It was {' · '.join(was)}")] if was else []
    below = panel.panel(game, org, user, beside=said)
    return _above(said, below) or below


def acted(game: Game, seat: Seat, user: int, facts: Sequence[Fact]) -> Screen:
    """What an act did, above the screen that it was made from."""
    head, foot = _whose(game, seat), bottom_row(game, seat)
    cut = small("The rest is in the history.")
    results = report.results(game, seat, seen_by(seat, facts)) or [[Line("✅ Done.")]]
    results[0] += [line for fact in facts for line in _what_follows(game, seat, fact)]
    defined = (f.event for f in seen_by(seat, facts) if isinstance(f.event, Defined))
    if seat == GM and (words := [game.campaign.narrator().words(each) for each in defined]):
        done = shorten(" ".join(line for each in words for line in each.lines), 400)
        return house_rules.house_rules(game, news=[Line("✅ Saved.", "> "), Line(done, "> ")])
    first, *more = pack(results, [head, cut, *foot])
    said = [head, *first]
    # The GM who answers for an org on autopilot has no use for its panel.
    if game.is_gm(user) and (seat == GM or seat in game.campaign.piloted):
        below = status.status(game, user, [])
    elif seat in game.campaign.world.orgs:
        below = panel.panel(game, seat, user, beside=said)
    else:
        below = Screen([])
    if not more and (both := _above(said, below)):
        return both
    return screen(Colour.DONE, *said, *([cut] if more else []), *foot)


def _what_follows(game: Game, seat: Seat, fact: Fact) -> list[Line]:
    campaign, event, prompt = game.campaign, fact.event, fact.prompt
    if seat == GM and isinstance(event, Founded | Edited) and event.target in campaign.world.orgs:
        return set_up.doom(game, event.target, named=True)
    # A rival that finds this act out also gets a prompt, of which its actor must not learn.
    asked = prompt.seat if prompt and not prompt.secret and fact.actor == seat else ""
    if asked != seat and asked == event.target and asked in campaign.piloted:
        name = campaign.world.name_of(asked)
        return [Line(f"The answer from {bold(name)} comes with the next report.", gap=True)]
    return []


def _above(said: Sequence[Block], below: Screen) -> Screen | None:
    """None if the two do not fit in one message."""
    room = fits(said, *(card.blocks for card in below.cards))
    return Screen([Card(Colour.DONE, said), *below.cards]) if room else None


def _whose(game: Game, seat: Seat) -> Line:
    return small(f"{game.campaign.name} · {report.seat_name(game, seat)}")
