"""An org's books over a span of turns: what moved its ratings, in all and turn by turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Chapter, Game
from bot.screens import report
from bot.screens.frame import bottom_row
from bot.screens.history import NEWS, byline
from bot.screens.sheet import PARTIAL
from bot.widgets.controls import Button, Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, screen, section, small, title
from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.text import counted
from engine.play.events import Recorded
from engine.play.reports import Part, accounts

USUAL_SPAN = 12
_SPANS = (1, 3, 6, USUAL_SPAN)


def whose(seat: Seat, asked: requests.History) -> OrgId:
    """The GM and the public have no books of their own, so must choose an org."""
    return asked.about or ("" if seat in (GM, PUBLIC) else seat)


def bearing_on(org: OrgId, chapters: Iterable[Chapter]) -> list[Chapter]:
    """Only the facts that moved the org's ratings, and one to show that a turn kept no figures."""
    kept = []
    for chapter in chapters:
        moved = [f for f in chapter.facts if any(change.org == org for change in f.changes)]
        old = [fact for fact in chapter.facts if isinstance(fact.event, Recorded)]
        kept.append(replace(chapter, facts=[*moved, *old[:1]]))
    return kept


def choose_org(game: Game, seat: Seat, asked: requests.History) -> Screen:
    here = Address(game.id, seat, asked)
    orgs = _orgs(game, here, besides="")
    return screen(
        Colour.PRIVATE,
        title("Books"),
        byline(game, seat),
        Line("See what moved an org's ratings." if orgs else "There are no orgs.", gap=True),
        *menu("Choose an org…", orgs),
        *bottom_row(game, seat, _news(here)),
    )


def books(game: Game, seat: Seat, asked: requests.History, read: Sequence[Chapter]) -> Screen:
    campaign, org = game.campaign, whose(seat, asked)
    here = Address(game.id, seat, asked.but(page=0))
    head = [
        title(f"{campaign.world.name_of(org)}'s books"),
        byline(game, seat),
        Line(_span(game, asked.since, asked.turn)),
    ]
    if seat not in (GM, org):
        head.append(small(PARTIAL))
    if old := [c.turn for c in read if any(isinstance(f.event, Recorded) for f in c.facts)]:
        span = _span(game, old[0], old[-1])
        head.append(small(f"{span} kept no figures, only words. News has them."))

    turns = [Part(each.title, accounts(campaign, org, each.facts)) for each in reversed(read)]
    parts = [part for part in turns if part.items]
    groups: list[Sequence[Block]] = []
    if len(parts) > 1:
        totals = accounts(campaign, org, [fact for chapter in read for fact in chapter.facts])
        groups += section("In all", [paragraph(item.lines) for item in totals])
    nothing = [paragraph(["No change to its ratings is recorded."])]
    groups += report.news(game, seat, parts) if parts else nothing
    foot: list[Block] = [
        *menu("Count from…", _starts(game, here, asked)),
        *menu("Another org's books…", _orgs(game, here, besides=org) if seat == GM else []),
        *bottom_row(game, seat, _news(here)),
    ]
    return paged(Colour.PRIVATE, head, groups, foot, asked.page, here)


def _span(game: Game, first: int, last: int) -> str:
    return " to ".join(map(game.campaign.turn_name, dict.fromkeys([first, last])))


def _starts(game: Game, here: Address, asked: requests.History) -> list[Option]:
    starts = {1, *(max(asked.turn - span + 1, 1) for span in _SPANS)} - {asked.since}
    return [
        Option(
            game.campaign.turn_name(start),
            here.to(here.request.but(since=start)),
            counted(asked.turn - start + 1, "turn"),
        )
        for start in sorted(starts, reverse=True)
    ]


def _orgs(game: Game, here: Address, *, besides: OrgId) -> list[Option]:
    choices = game.campaign.world.choices(besides=besides)
    return [Option(each.label, here.to(here.request.but(about=each.value))) for each in choices]


def _news(here: Address) -> Button:
    return Button(NEWS, here.to(here.request.but(view="", since=0)))
