"""The GM's screen: every org, every order, and what to do next."""

from collections.abc import Sequence

from bot.model import outstanding, requests
from bot.model.address import Address
from bot.model.game import Game
from bot.model.messages import Problem, Queued
from bot.screens import held, next_step, panel, progress, set_up
from bot.screens.deadlines import state
from bot.screens.frame import (
    deadline_line,
    done,
    gm_button,
    gm_page,
    header,
    resolve_button,
    way_home,
)
from bot.screens.sheet import alerts, ratings
from bot.widgets.controls import Button, Option, Style, buttons, menu
from bot.widgets.markdown import channel, mention
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Card, Colour, Line, Screen, paragraph, screen, small
from engine.api.facts import GM, PUBLIC, OrgId, seen_by
from engine.api.ruleset import Slot
from engine.base.text import bold, counted, listed, quoted, shorten
from engine.play import levels, orders
from engine.play.events import News

_STEER = "Swap its orders, or set its aims."


def status(game: Game, user: int, queue: Sequence[Queued], page: int = 0, news: str = "") -> Screen:
    home, step = Address(game.id, GM), next_step.next_step(game)
    has_past = not next_step.setting_up(game) or game.campaign.acts
    head: list[Block] = [
        *header(game, "GM screen"),
        *paragraph([news] if news else []),
        Line(step.advice, "> "),
        *clock_lines(game),
        *held.controls(game),
    ]
    groups: list[Sequence[Block]] = [
        *_handover(game),
        *_undelivered(game, queue),
        *_prefaces(game),
        paragraph(levels.bars(game.campaign, "", GM)),
        *(_org(game, org) for org in game.campaign.world.orgs),
    ]
    steered = () if game.ended else game.campaign.piloted
    panels = [
        Option(org.label, Address(game.id, org.value), _STEER if org.value in steered else "")
        for org in game.campaign.world.choices()
    ]
    edits = [] if game.ended else panel.act_options(game, home, user)
    undo = [Button("Undo…", home.to(requests.AskUndo()))] if has_past and not game.ended else []
    letters = [Button("Letters", home.to(requests.Letters()))]
    foot: list[Block] = [
        *([] if game.ended else next_step.controls(game, step)),
        *menu("Open an org's panel…", panels),
        *menu("Make a ruling or an edit…", edits),
        *buttons(
            *undo,
            Button("Settings", home.to(requests.Settings())),
            *(letters if game.campaign.allowed.letters else []),
            Button("History", home.to(requests.History())),
            Button("Help", home.to(requests.Help())),
        ),
    ]
    return paged(Colour.PANEL, head, groups, foot, page, home)


def after(game: Game, user: int, news: str) -> Screen:
    """Word of what a GM has just done, on their screen unless that was to step down."""
    return status(game, user, [], news=f"✅ {news}") if game.is_gm(user) else done(news)


def resolved(game: Game, played: str, queue: Sequence[Queued]) -> Screen:
    news = f"✅ {bold(played)} is resolved."
    if any(each.place == PUBLIC and each.problem for each in queue):
        news += f" 📭 A message for {where(game, None)} is undelivered. /gm status says why."
    else:
        news += f" Sending the results to {where(game, None)}."
    lines = filter(None, [news, deadline_line(game)])
    return screen(Colour.DONE, *map(Line, lines), *next_step.onward(game))


def rulings(game: Game, user: int) -> Screen:
    return gm_page(
        game,
        "Rulings and edits",
        Line("Each takes effect at once, and goes in the history."),
        *menu("Make a ruling or an edit…", panel.act_options(game, Address(game.id, GM), user)),
    )


def footer(game: Game) -> Card:
    """Ends the GM's report."""
    line = Line(f"{bold(game.campaign.now)} of {game.campaign.name} is open for orders.")
    row = buttons(*panel.waiting_button(game, GM), *way_home(game, GM), resolve_button(game))
    clock: list[Block] = [*clock_lines(game), *held.controls(game)]
    return Card(Colour.PANEL, [line, *clock, *decisions(game), *row])


def where(game: Game, user: int | None) -> str:
    if user:
        return mention(user)
    return channel(game.channel_id) if game.channel_id else "the channel"


def decisions(game: Game) -> Sequence[Block]:
    """Leads to the orders that the rules leave to the GM, and to those with a warning."""
    world = game.campaign.world
    first: dict[OrgId, Slot] = {}
    for org, slot in outstanding.undecided(game):
        first.setdefault(org, slot)  # its receipt leads to the next
    options = [
        Option(world.name_of(org), Address(game.id, org, requests.Home(slot=slot.key)), slot.label)
        for org, slot in first.items()
    ]
    warned = [
        Option(f"⚠️ {world.name_of(org)}", Address(game.id, org)) for org in outstanding.warned(game)
    ]
    return [*menu(f"{progress.YOURS}…", options), *menu("Look at a warning…", warned)]


def clock_lines(game: Game) -> list[Line]:
    locked = "🔒 Orders are locked to players until you resolve again."
    lines = [state(game), locked if game.campaign.locked else "", held.for_gm(game)]
    return [] if game.ended else [Line(line) for line in lines if line]


def who(game: Game, org: OrgId) -> str:
    people = listed(map(mention, game.holders(org)))
    robot = f"🤖 {game.campaign.world.orgs[org].temperament}"
    nobody = "nobody seated yet" if org in game.seating.awaited else robot
    return f"{bold(game.campaign.world.name_of(org))} · {people or nobody}"


def _org(game: Game, org: OrgId) -> list[Line]:
    campaign, sheet = game.campaign, game.campaign.sheet(org)
    filed = [slot for slot in orders.slots(campaign, org) if slot.key in campaign.filed(org)]
    missing = {} if game.ended else progress.missing(game, org)
    return [
        Line(who(game, org), gap=True),
        *(set_up.doom(game, org) if next_step.setting_up(game) else []),
        *alerts(sheet),
        *(Line(line.text) for line in ratings(levels.numbers(campaign, org, GM))),
        *(small(line) for slot in filed for line in order_lines(game, org, slot)),
        *(small(f"▫️ {why}: {listed(s.label for s in owed)}") for why, owed in missing.items()),
    ]


def order_lines(game: Game, org: OrgId, slot: Slot) -> list[str]:
    warnings = progress.warnings(game, org, slot)
    order = f"{'⚠️' if warnings else '✅'} {panel.order_line(game, org, slot)}"
    why = panel.why_line(game.campaign.filed(org)[slot.key])
    return [order, *filter(None, [panel.fallback_line(game, org, slot.key), why]), *warnings]


def _prefaces(game: Game) -> list[list[Block]]:
    waiting = (fact.event for fact in seen_by(GM, game.campaign.for_next_report))
    return [
        [
            Line(f"📰 Opens the next report: {quoted(shorten(event.text, 80))}", gap=True),
            small("/gm preview shows it, and /gm undo takes it back."),
        ]
        for event in waiting
        if isinstance(event, News) and not game.ended
    ]


def _handover(game: Game) -> list[list[Block]]:
    if not (handover := game.seating.handover):
        return []
    warning = f"⚠️ {mention(handover.to)} becomes the only GM unless you object."
    stop = gm_button(game, "Object", requests.ObjectToHandover(), Style.DANGER)
    return [[Line(warning, gap=True), *buttons(stop)]]


def _undelivered(game: Game, queue: Sequence[Queued]) -> list[Sequence[Block]]:
    problems = {each.user_id: Problem[each.problem] for each in queue if each.problem}
    groups: list[Sequence[Block]] = []
    for user, problem in problems.items():
        count = counted(sum(each.user_id == user for each in queue), "message")
        groups.append(paragraph([f"📭 {count} for {where(game, user)} undelivered", problem.value]))
    cures = [gm_button(game, "Try delivering again", requests.Redeliver())]
    if not game.ended and any(each.problem and each.place == PUBLIC for each in queue):
        cures.append(gm_button(game, "Move to another channel", requests.AskMove()))
    return [*groups, buttons(*cures)] if groups else []
