"""The order panel: an org's sheet, the orders filed, and what can still be done."""

from collections.abc import Sequence

from bot.forms.refs import act_ref, moment, order_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import dealings, held, house_rules
from bot.screens import sheet as sheets
from bot.screens.frame import deadline_line, header
from bot.widgets.controls import Button, Option, Style, buttons, chunked, menu
from bot.widgets.markdown import mention
from bot.widgets.paging import fits, leading, turn_to
from bot.widgets.screen import Block, Card, Colour, Line, Screen, heading, small
from engine.api.facts import GM, OrgId, Seat
from engine.api.ruleset import Slot
from engine.base.text import bold, shorten
from engine.forms.form import flags
from engine.play import absence, acts, levels, orders
from engine.play.filed import AUTOPILOT, Filed, fallback_key
from engine.play.house.moves import HouseAct
from engine.play.rulings import HouseRules

SLOTS_SHOWN = 6
ACTION_BUTTONS = 8
"""With more actions than this, or with notes on them, they go in a menu."""


def panel(
    game: Game,
    org: OrgId,
    user: int,
    *,
    slot: str = "",
    page: int = 0,
    beside: Sequence[Block] = (),
) -> Screen:
    """Shows as much of the sheet as fits, leaving room for the card `beside` if it can."""
    sheet = game.campaign.sheet(org)
    home = Address(game.id, org)
    controls = [*order_controls(game, org, user, slot, page), *other_controls(game, home, user)]
    top: list[Block] = [*header(game, game.campaign.world.name_of(org))]
    top += map(Line, filter(None, [held.for_players(game)]))
    for part in [
        sheets.alerts(sheet)[:3],
        sheets.ratings(sheet.ratings),
        *sheets.at_a_glance(game, org),
    ]:
        top += part if fits([*top, *part], controls) else []
    beside = beside if fits(top, controls, beside) else ()
    top += leading(sheets.sections(sheet), controls, beside, top)
    return Screen([Card(Colour.PANEL, top), Card(Colour.PANEL, controls)])


def under_report(game: Game, org: OrgId, user: int) -> Card:
    """The report has just given the dangers, and the rest of the sheet is a press away."""
    campaign = game.campaign
    top = [heading(campaign.world.name_of(org)), small(f"{campaign.name} · {campaign.now}")]
    ratings = sheets.ratings(levels.numbers(campaign, org, org))
    controls = [
        *order_controls(game, org, user),
        *other_controls(game, Address(game.id, org), user),
    ]
    return Card(
        Colour.PANEL, [*top, *(ratings if fits([*top, *ratings, *controls]) else []), *controls]
    )


def order_controls(
    game: Game, org: OrgId, user: int, focus: str = "", page: int = 0
) -> list[Block]:
    """The org's orders, and the actions open to the slot in focus or else the first empty one."""
    campaign, home = game.campaign, Address(game.id, org)
    slots, filed = orders.slots(campaign, org), campaign.filed(org)
    if not slots:
        return [Line("There are no orders to give in this step. The next opens when it resolves.")]
    locked = campaign.locked and not game.is_gm(user)
    mine = [slot for slot in slots if game.is_gm(user) or not (slot.gm_only or locked)]
    empty = sorted((slot for slot in mine if slot.key not in filed), key=lambda s: not s.required)
    current = next((slot for slot in mine if slot.key == focus), empty[0] if empty else None)
    shown, paging = turn_to(chunked(slots, SLOTS_SHOWN), page, home.to(requests.Home(slot=focus)))
    blocks: list[Block] = [heading("Orders"), *map(Line, filter(None, [deadline_line(game)]))]
    blocks += [line for slot in shown for line in _slot_lines(game, org, slot, user)]
    if current:
        verb = "choose" if current.required else "you may add"
        if current.key in filed:
            verb = "choose a replacement"
        blocks.append(Line(f"For {bold(current.label)}, {verb}:", gap=True))
        blocks += actions(game, org, current.key)
    elif locked:
        blocks.append(small(orders.LOCKED))
    elif not any(slot.gm_only for slot in orders.owed(campaign, org)):
        blocks.append(small("All filed. You can change an order until the turn resolves."))
    others = [
        Option(
            slot.label,
            home.to(requests.ShowOrder(slot=slot.key, moment=moment(campaign))),
            game.campaign.named(filed[slot.key].order) if slot.key in filed else "Empty",
        )
        for slot in shown
        if slot in mine and (slot != current or slot.key in filed)
    ]
    blocks += menu("See or change an order…" if filed else "Start with another order…", others)
    return [*blocks, *paging]


def other_controls(game: Game, home: Address, user: int) -> list[Block]:
    hint = "Leave standing orders, or use the autopilot."
    away = Option("If you are away…", home.to(requests.Absence()), hint)
    return [
        *dealings.control(game, home),
        *menu("Other things to do…", [*act_options(game, home, user), away]),
        *buttons(
            *waiting_button(game, home.seat),
            Button("Sheet", home.to(requests.Sheet(org=home.seat))),
            Button("History", home.to(requests.History())),
            Button("Help", home.to(requests.Help())),
        ),
    ]


def act_options(game: Game, home: Address, user: int) -> list[Option]:
    """A seat's acts, after this person's drafts."""
    drafts = []
    for draft in game.seating.drafts_of(user, home.seat):
        slot, form, picks = draft.form
        to = home.to(requests.ShowDraft(slot=slot, form=form, picks=picks))
        drafts.append(Option(f"📝 {draft.label}", to, "A draft, not filed."))
    offered = [
        Option(form.label, home.to(act_ref(form)), form.hint)
        for form in acts.forms(game.campaign, home.seat)
        if not (form.model.dealing or issubclass(form.model, HouseRules | HouseAct))
    ]
    if home.seat == GM:
        hint = "The ruleset's options, and tracks and actions of your own."
        offered.append(Option(house_rules.TITLE, home.to(requests.ShowRules()), hint))
    return [*drafts, *offered]


def waiting_button(game: Game, seat: Seat) -> list[Button]:
    if game.seating.held and seat != GM:
        return []  # its questions come with its report
    waiting, to = game.campaign.waiting_for(seat), Address(game.id, seat, requests.Prompts())
    # Rivals answer their own questions, so those do not call for the GM.
    style = Style.GO if any(f.prompt and f.prompt.seat == seat for f in waiting) else Style.PLAIN
    return [Button(f"To answer ({len(waiting)})", to, style)] if waiting else []


def filer(filed: Filed) -> str:
    if filed.by == AUTOPILOT:
        return "the autopilot"
    return mention(filed.person) if filed.person else "someone whose name was not kept"


def why_line(filed: Filed) -> str:
    """For a GM alone. Empty unless the autopilot gave the order."""
    return shorten(f"Why: {filed.why}", 140) if filed.why and filed.by == AUTOPILOT else ""


def order_line(game: Game, org: Seat, slot: Slot) -> str:
    return " · ".join(filter(None, order_parts(game, org, slot)))


def fallback_line(game: Game, org: Seat, slot: str) -> str:
    """The action and its first answer, such as a target. Empty if the slot has no fallback."""
    if not (filed := game.campaign.filed(org).get(key := fallback_key(slot))):
        return ""
    answers = orders.summary(game.campaign, org, key)[1 + len(flags(filed.order)) :]
    first = (shorten(each, 40) for each in answers[:1])
    return " · ".join([f"↪️ If attacked: {game.campaign.named(filed.order)}", *first])


def order_parts(game: Game, org: Seat, slot: Slot) -> tuple[str, str]:
    label, *answers = orders.summary(game.campaign, org, slot.key)
    ticked = flags(game.campaign.filed(org)[slot.key].order)
    rest = shorten(" · ".join(answers[len(ticked) :]), 140)
    return f"{shorten(slot.label, 80)}: {bold(label)}", " · ".join(filter(None, [*ticked, rest]))


def _slot_lines(game: Game, org: OrgId, slot: Slot, user: int) -> list[Line]:
    filed = game.campaign.filed(org).get(slot.key)
    if filed is None:
        if not slot.required:
            is_hidden = slot.gm_only and not game.is_gm(user)
            return [] if is_hidden else [small(shorten(f"▫️ {slot.label}: optional", 140))]
        if slot.gm_only:
            state = "the GM decides"
        else:
            state = f"if empty, {absence.if_empty(game.campaign, org, slot)}"
        return [Line(shorten(f"▫️ {slot.label}: {state}", 140))]
    warnings = orders.review(game.campaign, org, slot.key).warnings
    warning = shorten(" ".join(warnings), 160)
    name, details = order_parts(game, org, slot)
    by = f"Filed by {filer(filed)}" if filed.by != user else ""
    by = (game.is_gm(user) and why_line(filed)) or by
    return [
        Line(f"{'⚠️' if warnings else '✅'} {name}"),
        *map(small, filter(None, [details, fallback_line(game, org, slot.key), warning, by])),
    ]


def actions(game: Game, org: OrgId, slot: str) -> Sequence[Block]:
    home, forms = Address(game.id, org), orders.offered(game.campaign, org, slot)
    offered = [(form, home.to(order_ref(game.campaign, org, slot, form))) for form in forms]
    if len(forms) > ACTION_BUTTONS or any(form.note for form in forms):
        options = [Option(form.label, to, form.hint) for form, to in offered]
        return menu("Choose an action…", options)
    # A closed action stays pressable, because pressing it is how a player learns why.
    return buttons(
        *(
            Button(form.label, to, Style.PLAIN if form.closed else Style.PRIMARY)
            for form, to in offered
        )
    )
