"""A chronicle as news: each turn as the channel and one seat's reports tell it."""

from collections.abc import Iterable

from bot.terminal.chronicle import Chronicle
from bot.terminal.printing import Page, from_outside, ratings, reader, the_world, title
from engine.api.facts import GM, PUBLIC, Seat
from engine.base.text import bold
from engine.play import levels, reports
from engine.play.campaign import Change


def show(chronicle: Chronicle, seat: Seat) -> None:
    page = Page()
    _introduce(page, chronicle, seat)
    for name, change in chronicle.turns:
        page.heading(name)
        channel = reports.for_channel(change.campaign, change.facts)
        page.paragraph(*_lines(channel) or ["Nothing of note."], margin="  ")
        for part in _private(change, seat):
            page.paragraph(f"🔒 {part.heading}", style="magenta", margin="  │ ")
            page.lines(_lines([part]), margin="  │ ")
    _conclude(page, chronicle, seat)


def _introduce(page: Page, chronicle: Chronicle, seat: Seat) -> None:
    start = chronicle.start
    page.lines([title(start), start.ruleset.blurb])
    for org in start.world.orgs:
        profile = start.profile(org, seat)
        temperament = f" · {start.world.orgs[org].temperament}" if seat in (GM, org) else ""
        page.paragraph(bold(profile.name) + temperament)
        lines = [*profile.description.splitlines(), ratings(levels.numbers(start, org, seat))]
        page.lines(filter(None, lines), margin="  ")
    notes = [f"You see what {reader(chronicle, seat)} sees."]
    if chronicle.on_autopilot:
        first, _ = chronicle.turns[-chronicle.on_autopilot]
        notes.insert(0, f"From {first} on, every org is on autopilot.")
    if seat != PUBLIC:
        notes += ["In Discord, a part headed 🔒 is sent privately. The rest goes to the channel."]
    page.paragraph(*notes, style="italic")


def _private(change: Change, seat: Seat) -> list[reports.Part]:
    if seat == GM:
        return reports.for_gm(change.campaign, change.facts)
    if seat == PUBLIC:
        return []
    # A part with no heading repeats the channel's preface.
    return [part for part in reports.for_org(change.campaign, seat, change.facts) if part.heading]


def _lines(parts: Iterable[reports.Part]) -> list[str]:
    return [line for part in parts for item in part.items for line in item.lines]


def _conclude(page: Page, chronicle: Chronicle, seat: Seat) -> None:
    start, end = chronicle.start, chronicle.end
    page.heading("How they stand")
    for org in end.world.orgs:
        page.paragraph(bold(chronicle.name_of(org)))
        if org in chronicle.sheets_open_to(seat):
            was = levels.numbers(start, org, seat) if org in start.world.orgs else {}
            now = ratings(levels.numbers(end, org, seat), was)
            page.lines([now, *end.sheet(org).alerts], margin="  ")
        else:
            page.lines(from_outside(chronicle, org, seat), margin="  ")
    the_world(page, end, seat)
    page.paragraph(
        "Another story: orgturn demo --seed 7", "Your own, in Discord: orgturn run", style="italic"
    )
