"""Opening a form, and filing what comes back: an order, an act or a prompt's answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import mail, play, schedule
from bot.cogs.checks import check_moment
from bot.cogs.visit import Reply, Seats, Visit, route
from bot.game import Game
from bot.store import journal
from bot.ui import asking, inputs, replies
from bot.ui.adjusting import adjusted
from bot.ui.components import Popup
from bot.ui.editor import editor
from bot.ui.filling import Filling
from bot.ui.merging import untagged
from bot.ui.panel import order_line
from bot.ui.receipt import RARE
from bot.ui.screen import Screen
from bot.ui.spot import Spot, fingerprint, single_use
from engine import acts, consequences, orders
from engine.campaign import AUTOPILOT, Change, Filed
from engine.dice import Dice
from engine.facts import GM
from engine.model import Refusal, Values
from engine.names import digest
from engine.text import clean, quoted


def filling_of(visit: Visit, game: Game, spot: Spot | None = None) -> Filling:
    spot = spot or Spot.of(visit.address)
    if spot.is_order and visit.seat == GM:
        raise Refusal("Orders belong to an org. Open its panel first.")
    return Filling.at(game, visit.user, visit.address.to("home"), spot)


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
    return filed.by not in (str(user), AUTOPILOT)


@route("open", Seats.ACTORS)
async def open_form(visit: Visit) -> Reply:
    game, spot = await visit.game(), Spot.of(visit.address)
    if spot.is_order:
        check_moment(game, spot.stamp)
    elif spot.prompt and _dismisses(game, visit.seat, spot):
        return await _dismiss(visit, spot)
    filling = filling_of(visit, game, _in_an_empty_slot(visit, game, spot))
    if filling.form.first:
        return replies.picker(filling)
    if filling.hides_filed:
        async with visit.change() as (game, _):
            filling = filling_of(visit, game, filling.spot)
            filling.set_aside()
        filling = filling_of(visit, game, filling.spot)
    asked = filling.rare if spot.at == RARE else filling.main
    if not asked and not filling.draft:
        return await visit.go(filling.address("send"))
    # A modal must not file the parts of a draft that it does not show.
    unseen = filling.changed(filling.values) - {each.key for each in asked}
    if unseen or not asked or not inputs.fit_one_modal(asked):
        return editor(filling)
    mark = filling.spot.mark if spot.is_order else single_use()
    fields = inputs.inputs(asked, filling.values)
    return Popup(
        filling.title, filling.address("send", mark=mark), inputs.under(filling.form.note, fields)
    )


@route("send", Seats.ACTORS)
@route("file", Seats.ACTORS)
async def submit(visit: Visit) -> Reply:
    """From a modal, or with "file" from the editor, which has shown what would be replaced."""
    spot, confirmed = Spot.of(visit.address), visit.address.verb == "file"
    async with visit.change() as (game, db):
        await _check_unused(db, game, spot)
        with returning_text(visit.typed):
            filling = filling_of(visit, game)
        answers = filling.answers(filling.asked, visit.typed)
        sums, problem = adjusted(filling.asked, visit.typed, filling.held(filling.values))
        values = filling.values | answers | sums
        try:
            if problem:
                raise Refusal(problem)
            # An act that is looked at first checks its own button, against what was shown.
            sealed = confirmed and not filling.is_previewed
            if filling.has_moved or (sealed and spot.at != digest(untagged(values))):
                raise Refusal(_too_late(filling))
            if not sums.items() <= answers.items():
                # "+2" came to something other than 2, which is shown before it counts.
                filling.keep(values)
                return editor(filling)
            if not spot.is_order:
                return _act(filling, values)
            unlooked = filling.form.look_first and not confirmed
            if unlooked or not _file(filling, values, confirmed=confirmed):
                filling.keep(values)
                return editor(filling)
        except Refusal as refusal:
            if not filling.asked:
                raise
            filling.keep(values)
            return editor(filling, problem=str(refusal))
    return replies.order(game, visit.seat, spot.slot, visit.user)


def _file(filling: Filling, values: Values, *, confirmed: bool) -> bool:
    """Files, unless it would replace an order that the person should first be asked about."""
    game, org, key, old = filling.game, filling.home.seat, filling.spot.slot, filling.filed
    after = filling.with_order(values)
    if old is None or old.order != after.filed(org)[key].order or old.by == AUTOPILOT:
        if old and fingerprint(old) != filling.spot.mark:
            return False
        if old and is_anothers(old, filling.user) and not confirmed:
            return False
        game.campaign = after
        schedule.watch(game)
        if old:
            now = order_line(game, org, orders.slot_of(after, org, key))
            mail.replaced(
                game, org, old, after.filed(org)[key].order, filling.user, f"It is now {now}"
            )
    filling.discard()
    return True


def _act(filling: Filling, values: Values) -> Screen:
    game, seat, spot = filling.game, filling.home.seat, filling.spot
    campaign, answers, gm = game.campaign, untagged(values), filling.gm

    def act(dice: Dice) -> Change:
        if spot.prompt:
            return acts.answer(campaign, seat, spot.prompt, int(spot.form), answers, dice, gm=gm)
        return acts.act(campaign, seat, filling.form.key, answers, dice, gm=gm)

    if filling.is_previewed:
        told = consequences.of_act(campaign, seat, act)
        if spot.at != (seal := digest(sorted(answers.items()), told)):
            filling.keep(values)
            changed = spot.at not in ("", digest(answers))
            return asking.before_act(filling, told, seal, changed=changed)
    change = act(game.dice)
    filling.discard()
    play.enact(game, change, user=filling.user, seat=seat, once=spot.mark)
    return replies.acted(game, seat, filling.user, change.facts)


async def _check_unused(db: AsyncConnection, game: Game, spot: Spot) -> None:
    if not spot.is_order and (
        spot.mark in game.table.spent or await journal.has_used(db, game.id, spot.mark)
    ):
        raise Refusal("That has already been done, so it was not done again.")


def _too_late(filling: Filling) -> str:
    undone = "filed" if filling.spot.is_order else "saved"
    return (
        f"Not {undone}: things moved on while this was open. It is now "
        f"{filling.game.campaign.now}. Check it over, in case you still want it."
    )


def _dismisses(game: Game, seat: str, spot: Spot) -> bool:
    return spot.form.isdecimal() and not acts.answer_form(
        game.campaign, seat, spot.prompt, int(spot.form)
    )


async def _dismiss(visit: Visit, spot: Spot) -> Reply:
    async with visit.change() as (game, _):
        prompt = acts.prompt_of(game.campaign, visit.seat, spot.prompt)
        if spot.at != asking.SURE and (lost := consequences.of_dismissing(game.campaign, prompt)):
            return asking.before_dismissing(game, visit.address, spot, lost)
        change = acts.answer(
            game.campaign, visit.seat, spot.prompt, int(spot.form), {}, game.dice, gm=False
        )
        game.campaign = change.campaign
    return replies.acted(game, visit.seat, visit.user, [])


def _in_an_empty_slot(visit: Visit, game: Game, spot: Spot) -> Spot:
    """A panel in an old message offers a slot that has since been filled: use the next.

    Only for forms that ask something, as a double tap must not file two orders.
    """
    campaign, org = game.campaign, visit.seat
    if not spot.is_order or spot.mark or spot.picks or spot.slot not in campaign.filed(org):
        return spot
    for slot in orders.slots(campaign, org):
        if slot.key not in campaign.filed(org):
            for form in orders.forms(campaign, org, slot.key):
                asks = any(not inputs.is_rare(each) for each in form.asked(gm=False))
                if digest(form.key) == spot.form and asks:
                    return replace(spot, slot=slot.key)
    return spot
