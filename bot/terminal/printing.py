"""A chronicle for people to read. Only `Text` reaches rich, so that nothing is read as markup."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from io import TextIOWrapper
from itertools import groupby

from rich.console import Console
from rich.text import Text

from bot.terminal.chronicle import Chronicle
from engine.api.facts import GM, PUBLIC, Fact, Seat
from engine.base.text import ASIDE, BOLD, bold, listed, plain, quotation
from engine.play.campaign import Campaign

WIDEST = 88


class Page:
    def __init__(self) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            # On Windows, redirected output cannot encode emoji such as the dice and the padlock.
            sys.stdout.reconfigure(errors="replace")
        self.console = Console()
        self.console.width = min(self.console.width, WIDEST)

    def heading(self, title: str) -> None:
        self.console.line()
        self.console.rule(Text(plain(title), "bold"), align="left", style="cyan")

    def paragraph(self, *lines: str, style: str = "", margin: str = "") -> None:
        self.console.line()
        self.lines(lines, style=style, margin=margin)

    def lines(self, lines: Iterable[str], *, style: str = "", margin: str = "") -> None:
        for line in lines:
            parts = enumerate(line.replace(ASIDE, "  ").split(BOLD))
            text = Text.assemble(*((part, "bold" if n % 2 else "") for n, part in parts))
            for row in text.wrap(self.console, self.console.width - len(margin)):
                row.rstrip()
                self.console.print(Text(margin, "magenta") + row, style=style)


def show(chronicle: Chronicle, seat: Seat) -> None:
    page = Page()
    whose = {GM: "the GM", PUBLIC: "the channel"}.get(seat) or chronicle.name_of(seat)
    page.lines([_title(chronicle.start), f"As {whose} knows it."])
    for turn, facts in chronicle.seen_by(seat):
        _turn(page, chronicle, turn, facts, seat)
    page.heading(f"At the start of {chronicle.end.phase.turn}")
    for org in chronicle.end.world.orgs:
        if org in chronicle.sheets_open_to(seat):
            sheet = chronicle.end.sheet(org)
            page.paragraph(bold(chronicle.name_of(org)))
            page.lines([_ratings(sheet.ratings), *sheet.alerts], margin="  ")
            for heading, lines in sheet.sections.items():
                page.lines([heading] if lines else [], style="cyan", margin="  ")
                page.lines(lines, margin="    ")
        else:
            profile = chronicle.end.profile(org, seat)
            page.paragraph(bold(profile.name))
            ratings = _ratings(profile.ratings) or "Its sheet is private."
            lines = [*quotation(profile.description), ratings, *profile.lines]
            page.lines(filter(None, lines), margin="  ")


def show_demo(chronicle: Chronicle) -> None:
    page, start = Page(), chronicle.start
    page.lines([_title(start), start.ruleset.blurb])
    for org in start.world.orgs.values():
        page.paragraph(f"{bold(org.name)} · {org.temperament}")
        lines = [*org.description.splitlines(), _ratings(start.sheet(org.id).ratings)]
        page.lines(filter(None, lines), margin="  ")
    page.paragraph(
        "Every org is on autopilot, and you are the GM.",
        "In Discord, what is marked 🔒 is sent privately. The rest goes to the channel.",
        style="italic",
    )
    for turn, facts in chronicle.seen_by(GM):
        _turn(page, chronicle, turn, facts, GM)
    page.heading("How they stand")
    for org in chronicle.end.world.orgs:
        sheet = chronicle.end.sheet(org)
        was = start.sheet(org).ratings if org in start.world.orgs else {}
        page.paragraph(bold(chronicle.name_of(org)))
        page.lines([_ratings(sheet.ratings, was), *sheet.alerts], margin="  ")
    page.paragraph(
        "Another story: orgturn demo --seed 7", "Your own, in Discord: orgturn run", style="italic"
    )


def _turn(page: Page, chronicle: Chronicle, turn: str, facts: Sequence[Fact], seat: Seat) -> None:
    page.heading(turn)
    for section, together in groupby(facts, key=lambda fact: fact.section):
        if section:
            page.paragraph(section, style="bold cyan")
        for fact in together:
            margin = "  " if fact.public else "  │ "
            lock = [] if fact.public else [_lock(chronicle, fact, seat)]
            page.paragraph(*lock, style="magenta", margin=margin)
            words = chronicle.end.words(fact)
            page.lines(words.lines, margin=margin)
            page.lines(words.details, style="dim", margin=margin)


def _lock(chronicle: Chronicle, fact: Fact, seat: Seat) -> str:
    # Who else was told is itself a secret.
    if seat != GM:
        return "🔒 Private"
    told = [chronicle.name_of(each) for each in fact.audience if each != GM]
    return f"🔒 To {listed(told) or 'the GM'}"


def _title(campaign: Campaign) -> str:
    return f"{bold(campaign.name)} · {campaign.ruleset.title}"


def _ratings(ratings: Mapping[str, int], was: Mapping[str, int] | None = None) -> str:
    changed = {name: f"{old} → " for name, old in (was or {}).items() if old != ratings.get(name)}
    return " · ".join(f"{name} {changed.get(name, '')}{bold(now)}" for name, now in ratings.items())
