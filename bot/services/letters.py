"""Sending letters: at once or with the reports, and to the GM as a digest."""

import secrets
from collections.abc import Sequence
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.forms.letter_refs import token_in
from bot.forms.merging import untagged
from bot.forms.open_form import OpenForm
from bot.model import requests
from bot.model.game import Game
from bot.model.messages import Outgoing
from bot.screens import letters as screens
from bot.screens import notification
from bot.services import drafts, filing, notifying
from bot.services.rights import Caller, check_org
from bot.store import letters as store
from bot.widgets.components import components
from bot.widgets.inputs import Typed
from engine.api.facts import GM, OrgId
from engine.base.model import Refusal, Values
from engine.play.dealings import letters
from engine.play.dealings.letters import Letter
from engine.play.dealings.letters_known import arriving, reached


async def submit(
    game: Game, db: AsyncConnection, caller: Caller, ref: requests.FormRef, typed: Typed
) -> filing.Outcome:
    tally = await store.tally(db, game, caller.seat, ref.mark)
    if tally.is_repeat:
        raise Refusal("That letter has already been sent, so it was not sent again.")
    answered = await store.with_token(db, game.id, token) if (token := token_in(ref)) else None
    send = partial(_send, answered, tally.sent)
    outcome = await game.compute(filing.submit, game, caller, ref, typed, send)
    if isinstance(outcome, filing.LetterSent):
        await store.add(db, game.id, tally.last + 1, outcome.letter, ref.mark)
    return outcome


async def with_the_reports(game: Game, db: AsyncConnection, turn: int) -> None:
    """These messages outlast an undo of the resolve, so each letter is sent exactly once."""
    if not (due := await store.unreported(db, game.id, turn)):
        return
    arrivals = await game.compute(_deliver, game, list(due.values()))
    numbers = {letter.token: number for number, letter in due.items()}
    await store.report(db, game.id, turn, [numbers[letter.token] for letter in arrivals])


def mute(game: Game, org: OrgId, request: requests.Mute) -> None:
    check_org(game, org)
    if request.rival != requests.ANONYMOUS:
        check_org(game, request.rival)
    others = tuple(each for each in game.seating.muted.get(org, ()) if each != request.rival)
    muted = game.seating.muted | {org: (*others, request.rival) if request.on else others}
    game.seating = game.seating.but(muted={key: each for key, each in muted.items() if each})


def _send(
    answered: Letter | None, sent: int, opened: OpenForm, values: Values
) -> filing.LetterSent:
    game, org, move = opened.game, opened.seat, opened.form.fill(untagged(values))
    if isinstance(move, letters.Reply):
        letter = letters.reply(game.campaign, org, move, answered, sent=sent)
    else:
        assert isinstance(move, letters.Write)
        letter = letters.write(game.campaign, org, move, sent=sent)
    letter = letter.but(token=secrets.token_hex(8))
    readers = _listening(game, letter)
    if piloted := [each for each in readers if each in game.campaign.piloted]:
        pages, line = screens.for_the_gm(game, letter, piloted), "A letter waits for your answer"
        for gm in game.seating.gms:
            if gm != opened.user:
                notifying.write(game, GM, gm, pages, notification.about(game, line))
    if not letter.is_waiting:
        for reader in readers:
            _hand_over(game, reader, [letter])
        letter = letter.but(reported=len(piloted) == len(letter.readers))  # the GM has it already
    drafts.discard(opened)
    return filing.LetterSent(game, letter)


def _deliver(game: Game, due: Sequence[Letter]) -> list[Letter]:
    """Returns the letters that have now arrived, in the order in which they did."""
    arrivals, by_reader = arriving(due), dict[OrgId, list[Letter]]()
    for letter in arrivals:
        for reader in _listening(game, letter):
            by_reader.setdefault(reader, []).append(letter)
    for reader in sorted(by_reader):
        _hand_over(game, reader, by_reader[reader])
    # It is silent, as the report has just made their phones buzz.
    digest = components(screens.digest(game, due))
    game.outgoing += [Outgoing(GM, gm, digest, lasting=True) for gm in game.seating.gms]
    return arrivals


def _listening(game: Game, letter: Letter) -> list[OrgId]:
    sender = screens.sender_of(letter)
    return [org for org in reached(game.campaign, letter) if sender not in game.muted_by(org)]


def _hand_over(game: Game, org: OrgId, arrivals: Sequence[Letter]) -> None:
    if people := notifying.recipients(game, org):
        pages, line = screens.delivery(game, org, arrivals), notification.about(game, "A letter")
        for user in people:
            notifying.write(game, org, user, pages, line, lasting=True)
