"""A chronicle for people to read. Only `Text` reaches rich, so that nothing is read as markup."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from io import TextIOWrapper
from itertools import groupby

from rich.console import Console
from rich.text import Text

from bot.terminal.chronicle import Chronicle
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat
from engine.api.world import Profile
from engine.base.text import ASIDE, BOLD, bold, listed, plain, quotation
from engine.play import levels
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
    """Every roll, then the sheets."""
    page = Page()
    page.lines([title(chronicle.start), f"As {reader(chronicle, seat)} knows it."])
    for turn, facts in chronicle.seen_by(seat):
        _turn(page, chronicle, turn, facts, seat)
    page.heading(f"At the start of {chronicle.end.phase.turn}")
    for org in chronicle.end.world.orgs:
        page.paragraph(bold(chronicle.name_of(org)))
        if org in chronicle.sheets_open_to(seat):
            sheet = chronicle.end.sheet(org)
            bars = levels.bars(chronicle.end, org, seat)
            page.lines(filter(None, [ratings(sheet.ratings), *bars, *sheet.alerts]), margin="  ")
            for heading, lines in sheet.sections.items():
                page.lines([heading] if lines else [], style="cyan", margin="  ")
                page.lines(lines, margin="    ")
        else:
            profile = chronicle.end.profile(org, seat)
            described = quotation(profile.description)
            page.lines([*described, *from_outside(chronicle, org, seat)], margin="  ")
    the_world(page, chronicle.end, seat)


def the_world(page: Page, campaign: Campaign, seat: Seat) -> None:
    if bars := levels.bars(campaign, "", seat):
        page.paragraph(bold("The world"))
        page.lines(bars, margin="  ")


def reader(chronicle: Chronicle, seat: Seat) -> str:
    return {GM: "the GM", PUBLIC: "the channel"}.get(seat) or chronicle.name_of(seat)


def from_outside(chronicle: Chronicle, org: OrgId, seat: Seat) -> list[str]:
    seen = ratings(levels.numbers(chronicle.end, org, seat)) or "Its sheet is private."
    return [seen, *disclosed(chronicle.end, chronicle.profile(org, seat))]


def disclosed(campaign: Campaign, profile: Profile) -> list[str]:
    """A profile's lines, after its ratings as they were last seen."""
    if not (seen := profile.seen):
        return list(profile.lines)
    return [
        f"Last seen in {campaign.turn_name(seen.turn)}: {ratings(seen.ratings)}",
        *profile.lines,
    ]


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


def title(campaign: Campaign) -> str:
    return f"{bold(campaign.name)} · {campaign.ruleset.title}"


def ratings(values: Mapping[str, int], was: Mapping[str, int] | None = None) -> str:
    changed = {name: f"{old} → " for name, old in (was or {}).items() if old != values.get(name)}
    return " · ".join(f"{name} {changed.get(name, '')}{bold(now)}" for name, now in values.items())
