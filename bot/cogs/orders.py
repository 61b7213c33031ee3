"""Opening a form, and filing what comes back: an order, an act or a prompt's answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.forms.adjusting import adjusted
from bot.forms.merging import untagged
from bot.forms.open_form import OpenForm
from bot.forms.refs import FormRef, fingerprint, single_use
from bot.model.game import Game
from bot.routing.checks import check_moment
from bot.routing.context import Reply, Seats, Visit, route
from bot.screens import confirmation, replies
from bot.screens.editor import editor
from bot.screens.panel import order_line
from bot.screens.receipt import RARE
from bot.services import deadlines, notifying, turns
from bot.store import journal
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.screen import Screen
from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.base.text import clean, quoted
from engine.play import acts, consequences, orders
from engine.play.campaign import AUTOPILOT, Change, Filed


def form_of(visit: Visit, game: Game, ref: FormRef | None = None) -> OpenForm:
    ref = ref or FormRef.of(visit.address)
    if ref.is_order and visit.seat == GM:
        raise Refusal("Orders belong to an org. Open its panel first.")
    return OpenForm.at(game, visit.user, visit.address.to("home"), ref)


@contextmanager
def returning_text(typed: inputs.Typed) -> Iterator[None]:
    """A refusal that leaves no form to keep someone's words in hands them back."""
    try:
        yield
    except Refusal as refusal:
        texts = (clean(each) for each in typed.values() if isinstance(each, str))
        if words := [quoted(text) for text in texts if text and not text.isdecimal()]:
            raise Refusal(f"{refusal} You wrote: {' '.join(words)}") from None
        raise


def is_anothers(filed: Filed, user: int) -> bool:
    return filed.by not in (user, AUTOPILOT)


@route("open", Seats.ACTORS)
async def open_form(visit: Visit) -> Reply:
    game, ref = await visit.game(), FormRef.of(visit.address)
    if ref.is_order:
        check_moment(game, ref.stamp)
    elif ref.prompt and _dismisses(game, visit.seat, ref):
        return await _dismiss(visit, ref)
    opened = form_of(visit, game, _in_an_empty_slot(visit, game, ref))
    if opened.form.first:
        return replies.picker(opened)
    if opened.hides_filed:
        async with visit.change() as (game, _):
            opened = form_of(visit, game, opened.ref)
            opened.set_aside()
        opened = form_of(visit, game, opened.ref)
    asked = opened.rare if ref.at == RARE else opened.main
    if not asked and not opened.draft:
        return await visit.go(opened.address("send"))
    # A modal must not file the parts of a draft that it does not show.
    unseen = opened.changed(opened.values) - {each.key for each in asked}
    if unseen or not asked or not inputs.fit_one_modal(asked):
        return editor(opened)
    mark = opened.ref.mark if ref.is_order else single_use()
    fields = inputs.inputs(asked, opened.values)
    return Popup(
        opened.title, opened.address("send", mark=mark), inputs.under(opened.form.note, fields)
    )


@route("send", Seats.ACTORS)
@route("file", Seats.ACTORS)
async def submit(visit: Visit) -> Reply:
    """From a modal, or with "file" from the editor, which has shown what would be replaced."""
    ref, confirmed = FormRef.of(visit.address), visit.address.verb == "file"
    async with visit.change() as (game, db):
        await _check_unused(db, game, ref)
        with returning_text(visit.typed):
            opened = form_of(visit, game)
        answers = opened.answers(opened.asked, visit.typed)
        sums, problem = adjusted(opened.asked, visit.typed, opened.held(opened.values))
        values = opened.values | answers | sums
        try:
            if problem:
                raise Refusal(problem)
            # An act that is looked at first checks its own button, against what was shown.
            sealed = confirmed and not opened.is_previewed
            if opened.has_moved or (sealed and ref.at != digest(untagged(values))):
                raise Refusal(_too_late(opened))
            if not sums.items() <= answers.items():
                # "+2" came to something other than 2, which is shown before it counts.
                opened.keep(values)
                return editor(opened)
            if not ref.is_order:
                return _act(opened, values)
            unlooked = opened.form.look_first and not confirmed
            if unlooked or not _file(opened, values, confirmed=confirmed):
                opened.keep(values)
                return editor(opened)
        except Refusal as refusal:
            if not opened.asked:
                raise
            opened.keep(values)
            return editor(opened, problem=str(refusal))
    return replies.order(game, visit.seat, ref.slot, visit.user)


def _file(opened: OpenForm, values: Values, *, confirmed: bool) -> bool:
    """Files, unless it would replace an order that the person should first be asked about."""
    game, org, key, old = opened.game, opened.home.seat, opened.ref.slot, opened.filed
    after = opened.with_order(values)
    if old is None or old.order != after.filed(org)[key].order or old.by == AUTOPILOT:
        if old and fingerprint(old) != opened.ref.mark:
            return False
        if old and is_anothers(old, opened.user) and not confirmed:
            return False
        game.campaign = after
        deadlines.watch(game)
        if old:
            now = order_line(game, org, orders.slot_of(after, org, key))
            notifying.replaced(
                game, org, old, after.filed(org)[key].order, opened.user, f"It is now {now}"
            )
    opened.discard()
    return True


def _act(opened: OpenForm, values: Values) -> Screen:
    game, seat, ref = opened.game, opened.home.seat, opened.ref
    campaign, answers, gm = game.campaign, untagged(values), opened.gm

    def act(dice: Dice) -> Change:
        if ref.prompt:
            return acts.answer(campaign, seat, ref.prompt, int(ref.form), answers, dice, gm=gm)
        return acts.act(campaign, seat, opened.form.key, answers, dice, gm=gm)

    if opened.is_previewed:
        told = consequences.of_act(campaign, seat, act)
        if ref.at != (seal := digest(sorted(answers.items()), told)):
            opened.keep(values)
            changed = ref.at not in ("", digest(answers))
            return confirmation.before_act(opened, told, seal, changed=changed)
    change = act(game.dice)
    opened.discard()
    turns.enact(game, change, user=opened.user, seat=seat, once=ref.mark)
    return replies.acted(game, seat, opened.user, change.facts)


async def _check_unused(db: AsyncConnection, game: Game, ref: FormRef) -> None:
    if not ref.is_order and (
        ref.mark in game.seating.spent or await journal.has_used(db, game.id, ref.mark)
    ):
        raise Refusal("That has already been done, so it was not done again.")


def _too_late(opened: OpenForm) -> str:
    undone = "filed" if opened.ref.is_order else "saved"
    return (
        f"Not {undone}: things moved on while this was open. It is now "
        f"{opened.game.campaign.now}. Check it over, in case you still want it."
    )


def _dismisses(game: Game, seat: str, ref: FormRef) -> bool:
    return ref.form.isdecimal() and not acts.answer_form(
        game.campaign, seat, ref.prompt, int(ref.form)
    )


async def _dismiss(visit: Visit, ref: FormRef) -> Reply:
    async with visit.change() as (game, _):
        prompt = acts.prompt_of(game.campaign, visit.seat, ref.prompt)
        if ref.at != confirmation.SURE and (
            lost := consequences.of_dismissing(game.campaign, prompt)
        ):
            return confirmation.before_dismissing(game, visit.address, ref, lost)
        change = acts.answer(
            game.campaign, visit.seat, ref.prompt, int(ref.form), {}, game.dice, gm=False
        )
        game.campaign = change.campaign
    return replies.acted(game, visit.seat, visit.user, [])


def _in_an_empty_slot(visit: Visit, game: Game, ref: FormRef) -> FormRef:
    """A panel in an old message offers a slot that has since been filled: use the next.

    Only for forms that ask something, as a double tap must not file two orders.
    """
    campaign, org = game.campaign, visit.seat
    if not ref.is_order or ref.mark or ref.picks or ref.slot not in campaign.filed(org):
        return ref
    for slot in orders.slots(campaign, org):
        if slot.key not in campaign.filed(org):
            for form in orders.forms(campaign, org, slot.key):
                asks = any(not inputs.is_rare(each) for each in form.asked(gm=False))
                if digest(form.key) == ref.form and asks:
                    return replace(ref, slot=slot.key)
    return ref
