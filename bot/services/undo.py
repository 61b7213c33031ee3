"""Undoing journal entries in a game: its campaign, its seating, and who is told."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from bot.forms.refs import PICK
from bot.model.game import Entry, Game
from bot.model.requests import FormRef
from bot.model.seating import Held, Seating
from bot.screens import notification, panel, report
from bot.screens.undo_review import headline
from bot.services import deadlines, notifying, seats
from bot.widgets.controls import chunked
from bot.widgets.markdown import mention
from bot.widgets.screen import Colour, paragraph, small, title
from engine.api.facts import GM, PUBLIC, OrgId, Seat, seen_by
from engine.base.model import Refusal
from engine.base.names import digest
from engine.base.text import bold
from engine.play import turns, undo
from engine.play.campaign import Change

_MOVED_ON = "That press changed nothing: the game had moved on. Look again with /gm undo."


def check_revision(game: Game, seen: int) -> None:
    if seen != game.revision:
        raise Refusal(_MOVED_ON)


def since(undoable: Sequence[Entry], revision: int) -> list[Entry]:
    if all(entry.revision != revision for entry in undoable):
        raise Refusal(_MOVED_ON)
    return [entry for entry in undoable if entry.revision >= revision]


def restored(game: Game, entries: Sequence[Entry], *, reroll: bool) -> Change:
    seated = [player.org for player in game.seating.players]
    untold = any(entry.facts and entry.facts[0].audience == (GM,) for entry in entries)
    return undo.take_back(game.campaign, entries, seated, game.dice, reroll=reroll, quietly=untold)


def repeats(game: Game, entries: Sequence[Entry]) -> bool:
    """Whether what is undone would roll the same again. It cannot once the seed is new."""
    first = entries[0]
    if first.same_seed is not None:
        return first.same_seed
    if first.kind != "resolve":
        return True
    # An older release did not record it, so the resolve is tried again at the pace that it had.
    before = restored(game, entries, reroll=False).campaign.but(pace=first.before.pace)
    again = turns.resolve(before, game.dice)
    # A rule may have been mended since, which changes the outcome but repeats the old rolls.
    was, now = (Counter(r for f in facts for r in f.dice) for facts in (first.facts, again.facts))
    return again.campaign.world == first.after.world or was <= now


def take_back(game: Game, entries: Sequence[Entry], user: int, *, reroll: bool) -> None:
    """The caller removes the entries from the journal."""
    change = restored(game, entries, reroll=reroll or not repeats(game, entries))
    people, held = game.seating.people, game.seating.held
    gone = undo.vanished(game.campaign, change.campaign)
    for player in game.seating.players:
        if player.org in gone:
            name = bold(game.campaign.world.name_of(player.org))
            news = f"↩️ The GM undid the founding of {name}, so that seat and its orders are gone."
            seats.farewell(game, player.user, news)
    game.campaign = change.campaign
    spent = (*game.seating.spent, *(entry.once for entry in entries if entry.once))
    game.seating = _without(game.seating, gone).but(spent=spent)
    game.revision += 1
    if entries[0].kind == "resolve":
        deadlines.after_undo(game, entries[0].schedule)
    else:
        deadlines.watch(game)
    _correct(game, entries, change, user, held)
    # Discord cannot be asked under the lock, so assume that they can read every home.
    for each in people - game.seating.people:
        if closed := seats.shut_out(game, each, game.seating.homes):
            notifying.tell_gms(game, f"{mention(each)} lost their seat in the undo.", *closed)


def unlock(game: Game) -> None:
    game.campaign = undo.unlock(game.campaign, game.dice)
    game.revision += 1
    lines = [_terms(game)]
    _write(game, PUBLIC, None, lines)
    for org in game.campaign.world.orgs:
        for each in notifying.recipients(game, org):
            _write(game, org, each, lines)


def _without(seating: Seating, gone: set[OrgId]) -> Seating:
    picked = {digest(org) for org in gone}
    drafts = [
        draft
        for draft in seating.drafts
        if not undo.names_any(
            (draft.seat, FormRef(slot=draft.form[0]).addressee, draft.changes), gone
        )
        and picked.isdisjoint(chunked(draft.form[2], PICK))
    ]
    for org in gone:
        seating = seating.with_home(org, None)
    return seating.but(
        players=tuple(player for player in seating.players if player.org not in gone),
        # The next org to be founded takes the id, and has no right to these channels.
        past_homes=tuple(("" if org in gone else org, home) for org, home in seating.past_homes),
        drafts=tuple(drafts),
        muted={
            org: tuple(each for each in senders if each not in gone)
            for org, senders in seating.muted.items()
            if org not in gone
        },
    )


def _correct(
    game: Game, entries: Sequence[Entry], change: Change, user: int, held: Held | None
) -> None:
    """Each seat hears only of what it knew. A seat that knew nothing hears nothing."""
    public = _undone(entries, PUBLIC, held)
    terms = [_terms(game)] if entries[0].kind == "resolve" else []
    if public:
        paused = ["The clock is paused."] if terms and game.seating.schedule else []
        _write(game, PUBLIC, None, [*public, *terms, *paused])
    for seat in notifying.addressees(game):
        news = [
            line for fact in seen_by(seat, change.facts) for line in game.campaign.words(fact).lines
        ]
        lines = [*_undone(entries, seat, held), *terms, *news]
        for each in notifying.recipients(game, seat):
            told_in_reply = (seat, each) == (GM, user) and not news
            if lines and not told_in_reply:
                _write(game, seat, each, lines)


def _terms(game: Game) -> str:
    again = f"{bold(game.campaign.now)} will be played again"
    if game.campaign.locked:
        return f"{again} with the same dice, so only the GM can change its orders."
    return f"{again} with new dice, and orders can be changed."


def _write(game: Game, seat: Seat, user: int | None, lines: Sequence[str]) -> None:
    whose = small(game.campaign.name) if seat == PUBLIC else report.private_to(game, seat)
    head = [title("↩️ Correction"), whose]
    groups = [paragraph([line]) for line in lines]
    is_org = seat in game.campaign.world.orgs
    below = (
        panel.panel(game, seat, user or 0, beside=[*head, *chain(*groups)]).cards if is_org else ()
    )
    pages = report.messages(
        Colour.PUBLIC if seat == PUBLIC else Colour.PRIVATE, head, groups, below
    )
    notifying.write(game, seat, user, pages, notification.about(game, "A correction"))


def _undone(entries: Sequence[Entry], seat: Seat, held: Held | None) -> list[str]:
    if held and seat != GM:  # others' acts were waiting to go out with the reports
        entries = [each for each in entries if each.revision <= held.revision or each.is_by(seat)]
    return [f"Undone: {line}" for entry in entries if (line := headline(entry, seat))]
