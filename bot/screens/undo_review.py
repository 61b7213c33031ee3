"""The last look before an undo: what goes with it, and what cannot be unsaid."""

from collections.abc import Sequence

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Entry, Game
from bot.model.messages import Queued
from bot.screens import report
from bot.screens.frame import bottom_row, confirm, gm_button, header, way_home
from bot.widgets.controls import MAX_OPTIONS, Button, Option, Style, buttons, menu
from bot.widgets.markdown import mention
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, paragraph, screen, section, small
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, seen_by
from engine.base.text import bold, counted, listed, plain, shorten
from engine.play.campaign import Change
from engine.play.undo import vanished


def headline(entry: Entry, seat: Seat) -> str:
    """What a seat knows an entry by, or nothing if it never knew of it."""
    if entry.kind == "resolve":
        return f"the results of {bold(entry.before.now)}"
    facts = seen_by(seat, entry.facts) or (entry.facts if seat == GM else ())
    if line := next((entry.after.words(fact).lines[0] for fact in facts), ""):
        return shorten(line, 200)
    return "the last act" if entry.is_by(seat) or seat == GM else ""


def ask(
    game: Game,
    undoable: Sequence[Entry],
    entries: Sequence[Entry],
    restored: Change,
    queue: Sequence[Queued],
    page: int,
    *,
    repeats: bool,
) -> Screen:
    """`entries` are those of the `undoable` that would go."""
    first, *later = entries
    here = Address(game.id, GM, requests.AskUndo(since=first.revision))
    head = [*header(game, "Undo?"), Line(f"This takes back: {headline(first, GM)}", gap=True)]
    told = "Held, so not sent yet" if game.seating.held else "Already out, and cannot be unsaid"
    groups = [
        paragraph(_effects(game, entries, restored, repeats=repeats)),
        *section("Later acts that go with it", [[Line(headline(entry, GM))] for entry in later]),
        *section(told, _told(game, entries, queue)),
    ]
    go = here.to(requests.Undo(revision=game.revision, since=first.revision))
    reroll = here.to(go.request.but(reroll=True))
    if not _rolls(entries):
        ways = {"Undo it": go}
    elif repeats:
        ways = {"Undo, same dice": go, "Undo and reroll": reroll}
    else:
        ways = {"Undo and reroll": reroll}
    choices = [Button(label, to, Style.DANGER) for label, to in ways.items()]
    if game.campaign.locked:
        choices.append(gm_button(game, "Unlock orders…", requests.AskReroll()))
    # The oldest is the resolve, which must be on offer however many acts have followed it.
    oldest, *newer = undoable
    offered = [*newer[::-1][: MAX_OPTIONS - 1], oldest]
    others = [
        Option(plain(headline(entry, GM)), here.to(requests.AskUndo(since=entry.revision)))
        for entry in offered
        if entry is not first
    ]
    foot: list[Block] = [*menu("Go back to before…", others), *bottom_row(game, GM, *choices)]
    return paged(Colour.WARNING, head, groups, foot, page, here)


def done(game: Game, entries: Sequence[Entry]) -> Screen:
    """No button here acts at once: it would lie under the finger of someone tapping twice."""
    lines = [f"↩️ Undone: {headline(entries[0], GM)}", f"It is now {bold(game.campaign.now)}."]
    if game.seating.schedule and game.seating.schedule.paused:
        lines.append("The clock is paused until /gm resume.")
    onward = [
        gm_button(game, "Preview", requests.Preview()),
        gm_button(game, "Undo more…", requests.AskUndo()),
    ]
    return screen(Colour.DONE, *paragraph(lines), *buttons(*way_home(game, GM), *onward))


def ask_reroll(game: Game) -> Screen:
    lines = [
        f"{bold(game.campaign.now)} was undone with its dice kept, so its orders are locked.",
        "New dice unlock them. Everyone is told.",
    ]
    go = Address(game.id, GM, requests.Reroll(revision=game.revision))
    return confirm(game, "Reroll?", lines, "Use new dice", go)


def _rolls(entries: Sequence[Entry]) -> bool:
    return entries[0].kind == "resolve" or any(f.dice for entry in entries for f in entry.facts)


def _effects(game: Game, entries: Sequence[Entry], restored: Change, *, repeats: bool) -> list[str]:
    first = entries[0]
    lines = ["Orders are kept, and unsent messages are cancelled."]
    if _rolls(entries) and not repeats:
        lines.append("⚠️ The old dice cannot be kept: a new GM or a restored campaign has new ones.")
    if first.kind == "resolve":
        lines.append(f"Orders for {game.campaign.now} wait until it opens again.")
        lines.append(
            "With the same dice, only you can change an order. A reroll unlocks them."
            if repeats
            else "Players will be able to change their orders."
        )
        if game.seating.schedule:
            lines.append("The clock will pause.")
    world = game.campaign.world
    for org in sorted(vanished(game.campaign, restored.campaign)):
        people = listed(mention(each.user) for each in game.seating.players if each.org == org)
        seats = f", with its orders and the seat of {people}" if people else ""
        lines.append(f"⚠️ {bold(world.name_of(org))} will be gone{seats}. So will its letters.")
    return lines


def _told(game: Game, entries: Sequence[Entry], queue: Sequence[Queued]) -> list[list[Line]]:
    """A group for each seat that heard of others, the worst first, and a line for the rest.

    A secret whose message is still queued is listed too, as /history has shown it.
    """
    revisions = {entry.revision for entry in entries}
    unsent = {queued.seat for queued in queue if queued.revision in revisions}

    def to(icon: str, seat: Seat) -> Line:
        is_queued = seat in unsent and not game.seating.held
        state = " (not all sent yet, but in /history)" if is_queued else ""
        return Line(f"{icon} To {bold(report.seat_name(game, seat))}{state}", gap=True)

    public = [Line(line) for entry in entries if (line := headline(entry, PUBLIC))]
    groups = [[to("📣", PUBLIC), *public]] if public else []
    private = [fact for entry in entries for fact in entry.facts if not fact.public]
    world = game.campaign.world
    heard = {
        org: seen_by(org, private) for org in (*world.orgs, *world.retired) if game.holders(org)
    }
    learned = {org: _of_others(org, facts) for org, facts in heard.items()}
    for org in sorted(filter(learned.get, learned), key=lambda org: _rank(org, learned[org][0])):
        lines = [
            Line(shorten(" · ".join(game.campaign.words(fact).lines), 300)) for fact in learned[org]
        ]
        if rest := len(heard[org]) - len(lines):
            lines.append(small(f"And {counted(rest, 'result')} of its own."))
        groups.append([to("🔒", org), *lines])
    if quiet := [world.name_of(org) for org in heard if heard[org] and not learned[org]]:
        groups.append(paragraph([f"🔒 Only their own results: {shorten(listed(quiet), 600)}"]))
    return groups


def _of_others(org: OrgId, facts: Sequence[Fact]) -> list[Fact]:
    """What others did, and what concerns them, as the findings of the org's own spies do."""
    found = (fact for fact in facts if {fact.actor, *fact.about} - {None, org})
    return sorted(found, key=lambda fact: _rank(org, fact))


def _rank(org: OrgId, fact: Fact) -> tuple[bool, bool]:
    """Another's deed leads, and most of all a secret that the org was offered to expose."""
    return fact.actor in (None, org), fact.prompt is None
