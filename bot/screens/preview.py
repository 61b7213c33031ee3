"""What a resolve would do, shown to the GM as any one seat would read it."""

from dataclasses import replace

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import report
from bot.screens.frame import bottom_row, header, resolve_button
from bot.widgets.controls import Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, section, small
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, seen_by
from engine.base.text import bold, listed
from engine.play import levels
from engine.play.campaign import Campaign, Change


def preview(game: Game, change: Change, seat: Seat, page: int) -> Screen:
    before, after, home = game.campaign, change.campaign, Address(game.id, GM)
    head = [
        *header(game, "Preview"),
        small(f"As known to {report.seat_name(game, seat)}. Nothing is saved or sent."),
    ]
    played = replace(game, campaign=after.but(prompts={}))  # there is nothing to answer yet
    facts = seen_by(seat, change.facts)
    results = [
        [*group, *_offers(fact)]
        for fact, group in zip(
            facts, report.results(played, seat, facts, details=True), strict=True
        )
    ] or [[Line("Nothing of note.")]]
    orgs = [org for org in before.world.orgs | after.world.orgs if seat in (GM, org)]
    changes = [paragraph(lines) for org in orgs if (lines := _changes(before, after, org, seat))]
    sheets = section("Sheets afterwards", changes)
    views = [
        Option(report.seat_name(game, each), home.to(requests.Preview(seat=each)))
        for each in (GM, PUBLIC, *before.world.orgs)
        if each != seat
    ]
    foot: list[Block] = [*menu("See it as…", views), *bottom_row(game, GM, resolve_button(game))]
    here = home.to(requests.Preview(seat=seat))
    return paged(Colour.DRAFT, head, [*results, *sheets], foot, page, here)


def _offers(fact: Fact) -> list[Line]:
    offer = listed((answer.label for answer in fact.prompt.answers), "or") if fact.prompt else ""
    return [small(f"Will offer: {offer}.")] if offer else []


def _changes(before: Campaign, after: Campaign, org: OrgId, seat: Seat) -> list[str]:
    name = bold(after.world.name_of(org))
    if org not in after.world.orgs:
        return [f"{name} leaves the game."]
    if org not in before.world.orgs:
        return [f"{name} enters the game."]
    was, now = (levels.numbers(each, org, seat) for each in (before, after))
    moved = [
        f"{rating} {was.get(rating, 0)} → {bold(value)}"
        for rating, value in now.items()
        if value != was.get(rating)
    ]
    return [name, *moved] if moved else []
