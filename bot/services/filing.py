"""Filing what comes back from a form (an order, an act or a prompt's answer), and changing it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.forms.adjusting import adjusted
from bot.forms.merging import untagged
from bot.forms.open_form import OpenForm, returning_text
from bot.forms.refs import check_moment, fingerprint
from bot.model import requests
from bot.model.game import Game
from bot.screens.panel import order_line
from bot.services import deadlines, drafts, holding, notifying, turns
from bot.services.rights import Caller
from bot.widgets.inputs import Typed
from engine.api.dice import Dice
from engine.api.facts import Fact, OrgId, Seat
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.play import absence, acts, consequences, orders
from engine.play.alternatives import alternatives
from engine.play.campaign import Change
from engine.play.dealings.letters import Letter
from engine.play.filed import AUTOPILOT, AbsencePolicy, Filed, fallback_key


class OrderFiled(NamedTuple):
    game: Game


class ActMade(NamedTuple):
    game: Game
    facts: Sequence[Fact]


class LetterSent(NamedTuple):
    game: Game
    letter: Letter


class DraftKept(NamedTuple):
    opened: OpenForm
    problem: str = ""


class ActPreviewed(NamedTuple):
    opened: OpenForm
    told: Sequence[Sequence[str]]
    seal: str
    """A digest of the answers and of what they would do, which a confirmation must repeat."""
    changed: bool


Outcome = OrderFiled | ActMade | LetterSent | DraftKept | ActPreviewed


def submit(
    game: Game,
    caller: Caller,
    ref: requests.FormRef,
    typed: Typed,
    send: Callable[[OpenForm, Values], LetterSent] | None = None,
) -> Outcome:
    """A letter's form comes with the way to `send` it."""
    with returning_text(typed):
        opened = OpenForm.at(game, caller.user, caller.seat, ref)
    answers = opened.answers(opened.asked, typed)
    sums, problem = adjusted(opened.asked, typed, opened.held(opened.values))
    values = opened.values | answers | sums
    confirmed = isinstance(ref, requests.Confirm)
    try:
        if problem:
            raise Refusal(problem)
        # A confirmation must match the answers that were shown. `_act` checks a previewed act's.
        sealed = confirmed and not opened.is_previewed
        if opened.has_moved or (sealed and ref.at != digest(untagged(values))):
            raise Refusal(_too_late(opened))
        # If "+2" came to something other than 2, that is shown before it counts.
        if sums.items() <= answers.items():
            if not ref.is_order:
                return (send or _act)(opened, values)
            seen = confirmed or not opened.form.look_first
            if seen and _file(opened, values, confirmed=confirmed):
                return OrderFiled(game)
    except Refusal as refusal:
        if not opened.asked:
            raise
        problem = str(refusal)
    drafts.keep(opened, values)
    return DraftKept(opened, problem)


def dismiss(game: Game, seat: Seat, ref: requests.FormRef) -> None:
    change = acts.answer(game.campaign, seat, ref.prompt, int(ref.form), {}, game.dice, gm=False)
    game.campaign = change.campaign
    holding.watch(game)


def withdraw(game: Game, org: OrgId, user: int, request: requests.Withdraw) -> bool:
    """Returns false, changing nothing, if the person should first be shown whose order it is."""
    check_moment(game.campaign, request.moment)
    slot = orders.slot_of(game.campaign, org, request.slot)
    if filed := game.campaign.filed(org).get(slot.key):
        after = orders.withdraw(game.campaign, org, slot.key, gm=game.is_gm(user))
        going = {
            key: each
            for key, each in game.campaign.filed(org).items()
            if key in (slot.key, fallback_key(slot.key))
        }
        unasked = any(_is_anothers(each, user) for each in going.values()) and not request.sure
        if unasked or fingerprint(filed) != request.fingerprint:
            return False
        for key, each in going.items():
            line = order_line(game, org, orders.slot_of(game.campaign, org, key))
            notifying.replaced(game, org, each, None, user, f"Withdrawn: {line}")
        game.campaign = after
    return True


def move_earlier(game: Game, org: OrgId, user: int, request: requests.MoveEarlier) -> str:
    """Returns the slot that the order now has."""
    check_moment(game.campaign, request.moment)
    key, filed = request.slot, game.campaign.filed(org)
    other = orders.earlier(game.campaign, org, key)
    if other is None or fingerprint(filed[key]) != request.fingerprint:
        raise Refusal("The orders have changed since. Look at them again.")
    game.campaign = orders.move_earlier(game.campaign, org, key, gm=game.is_gm(user))
    _tell_of_change(game, org, filed[key], other, user)
    _tell_of_change(game, org, filed[other], key, user)
    return other


def swap(game: Game, user: int, request: requests.Swap) -> None:
    campaign, org, key = game.campaign, request.org, request.slot
    check_moment(campaign, request.moment)
    old = campaign.filed(org).get(key)
    if old and fingerprint(old) == request.order:
        return  # a double tap
    if old and fingerprint(old) == request.fingerprint and org in campaign.piloted:
        for other in alternatives(campaign, org, key, game.dice, by=user):
            if fingerprint(other.filed(org)[key]) == request.order:
                game.campaign = other
                deadlines.watch(game)
                _tell_of_change(game, org, old, key, user)
                return
    raise Refusal("Things have changed since, so that order was not filed. Open the panel again.")


def set_absence_policy(game: Game, org: OrgId, request: requests.Absence) -> list[Sequence[str]]:
    """Returns the standing orders that this would lose, if the person has yet to agree to that."""
    before = game.campaign
    if request.choice == "standing":
        check_moment(before, request.moment)
        after = absence.keep_filed(before, org)
    else:
        policy = AbsencePolicy(autopilot=request.choice == "autopilot")
        after = absence.with_policy(before, org, policy)
    was, now = (each.policies.get(org, AbsencePolicy()).standing for each in (before, after))
    lost: list[Sequence[str]] = [
        absence.in_words(before, org, key, values)
        for key, values in was.items()
        if values not in now.values()
    ]
    if lost and request.seal != digest(lost):
        return lost
    game.campaign = after
    return []


def _file(opened: OpenForm, values: Values, *, confirmed: bool) -> bool:
    """Files, unless it would replace an order that the person should first be asked about."""
    game, org, key, old = opened.game, opened.seat, opened.ref.slot, opened.filed
    after = opened.with_order(values)
    if old is None or old.order != after.filed(org)[key].order or old.by == AUTOPILOT:
        if old and fingerprint(old) != opened.ref.mark:
            return False
        if old and _is_anothers(old, opened.user) and not confirmed:
            return False
        game.campaign = after
        deadlines.watch(game)
        if old:
            _tell_of_change(game, org, old, key, opened.user)
    drafts.discard(opened)
    return True


def _act(opened: OpenForm, values: Values) -> ActMade | ActPreviewed:
    game, seat, ref = opened.game, opened.seat, opened.ref
    campaign, answers, gm = game.campaign, untagged(values), opened.gm

    def act(dice: Dice) -> Change:
        if ref.prompt:
            return acts.answer(campaign, seat, ref.prompt, int(ref.form), answers, dice, gm=gm)
        return acts.act(campaign, seat, opened.form.key, answers, dice, gm=gm)

    shown = consequences.seal(consequences.of_accepting(campaign, ref.prompt))
    if opened.is_previewed and not (shown and ref.at == shown):
        told = consequences.of_act(campaign, seat, act)
        if opened.form.explain and (warnings := [*opened.explanation(values)]):
            told.append(warnings)
        if ref.at != (seal := digest(sorted(answers.items()), told)):
            drafts.keep(opened, values)
            return ActPreviewed(opened, told, seal, changed=ref.at not in ("", digest(answers)))
    change = act(game.dice)
    drafts.discard(opened)
    turns.enact(game, change, user=opened.user, seat=seat, once=ref.mark)
    return ActMade(game, change.facts)


def _tell_of_change(game: Game, org: OrgId, old: Filed, slot: str, by: int) -> None:
    line = order_line(game, org, orders.slot_of(game.campaign, org, slot))
    new = game.campaign.filed(org)[slot].order
    notifying.replaced(game, org, old, new, by, f"It is now {line}")


def _is_anothers(filed: Filed, user: int) -> bool:
    return filed.by not in (user, AUTOPILOT)


def _too_late(opened: OpenForm) -> str:
    verb = "filed" if opened.ref.is_order else "saved"
    if not opened.has_moved:
        return f"Not {verb}: that screen showed an earlier draft. This is the draft now."
    return (
        f"Not {verb}: things moved on while this was open. It is now "
        f"{opened.game.campaign.now}. Check it over, in case you still want it."
    )
