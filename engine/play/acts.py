"""Acts, which take effect at once, and the prompts that offer them."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api.dice import Dice
from engine.api.facts import GM, Fact, OrgId, Prompt, Seat, told
from engine.api.ruleset import Outcome
from engine.api.rulings import Ruling
from engine.base.model import Refusal, Values, remembered
from engine.base.names import fold
from engine.base.text import quoted, shorten
from engine.forms.form import Form, Move, action_of
from engine.play import aims, attacks, autopilot, narrating, news, orders, rulings
from engine.play.campaign import Campaign, Change
from engine.play.dealings import offers, sharing
from engine.play.events import AimsSet, OrderChecked
from engine.play.filed import AUTOPILOT, is_fallback
from engine.play.house import announcing, clocks, editing, effects
from engine.play.house.moves import HouseAct
from engine.play.narrating import Narrate

_QUESTION_SHOWN = 400
_NO_DEALS = "The GM has turned deals off, so this offer can only be declined."


@remembered
def forms(campaign: Campaign, seat: Seat) -> Sequence[Form]:
    if seat == GM:
        # They hold their campaign. With a copy there is no cycle, so both are freed at once.
        offered = rulings.forms(campaign.but())
    else:
        offered = campaign.ruleset.act_forms(campaign.known(seat))
        if campaign.allowed.deals:
            offered = [*offered, *offers.forms(campaign, seat), sharing.form(campaign, seat)]
    return [replace(form, orgs=campaign.rivals(seat)) for form in offered]


def act(
    campaign: Campaign, seat: Seat, key: str, answers: Values, dice: Dice, *, gm: bool
) -> Change:
    form = orders.form_for(forms(campaign, seat), key)
    return _apply(campaign, seat, orders.fill(form, answers, gm=gm), dice, gm=gm)


def prompt_of(campaign: Campaign, seat: Seat, prompt_id: str) -> Prompt:
    """A seat's open prompt. Another seat's is refused in the same words as a closed one."""
    fact = campaign.prompts.get(prompt_id)
    if not fact or not fact.prompt or fact.prompt.seat != seat:
        raise Refusal("That has already been answered, or it has lapsed.")
    return fact.prompt


def answer_form(campaign: Campaign, seat: Seat, prompt_id: str, number: int) -> Form | None:
    """The form behind one of a prompt's answers. A dismissal has none."""
    answers = prompt_of(campaign, seat, prompt_id).answers
    if not 0 <= number < len(answers):
        raise Refusal("That is not one of the answers. Choose one of the buttons.")
    chosen = answers[number]
    if not chosen.action:
        return None
    model = _models(campaign)[chosen.action]
    form = next(
        (form for form in forms(campaign, seat) if form.key == chosen.action),
        Form(model, orgs=campaign.rivals(seat)),
    )
    if model in (offers.Accept, offers.Counter) and not campaign.allowed.deals:
        raise Refusal(_NO_DEALS)
    if model is offers.Counter:
        form = offers.counter_form(campaign, offers.offer_in(campaign.prompts[prompt_id]))
    while form.first in chosen.values:
        form = form.pick(chosen.values[form.first])
    if form.model is Narrate and _is_question(asking := campaign.prompts[prompt_id]):
        form = replace(form, note=quoted(shorten(asking.event.narration, _QUESTION_SHOWN)))
    return replace(form, values=form.values | chosen.values, hidden=(*form.hidden, *chosen.values))


def is_same(campaign: Campaign, action: str, typed: str) -> bool:
    """Whether a scenario's key means this act, by its own name or by a synonym."""
    synonyms = {fold(key): model.synonym for key, model in _models(campaign).items()}
    ours, theirs = (synonyms.get(key) or key for key in (fold(action), fold(typed)))
    return ours == theirs


@remembered
def _models(campaign: Campaign) -> dict[str, type[Move]]:
    return {action_of(model): model for model in (*rulings.SHARED_ACTS, *campaign.ruleset.acts)}


def answer(
    campaign: Campaign,
    seat: Seat,
    prompt_id: str,
    number: int,
    answers: Values,
    dice: Dice,
    *,
    gm: bool,
) -> Change:
    prompt, asking = prompt_of(campaign, seat, prompt_id), campaign.prompts[prompt_id]
    form = answer_form(campaign, seat, prompt_id, number)
    topic = prompt.topic if form else ""
    campaign = campaign.but(
        prompts={
            key: fact
            for key, fact in campaign.prompts.items()
            if key != prompt_id and not (topic and fact.prompt and fact.prompt.topic == topic)
        }
    )
    if form is None:
        return Change(campaign, [])
    fixed = prompt.answers[number].values
    return _apply(campaign, seat, orders.fill(form, answers | fixed, gm=gm), dice, asking, gm=gm)


def recheck(before: Campaign, after: Campaign, dice: Dice, *, quietly: bool = False) -> Change:
    """Review the filed orders in a changed world, and tell each org what is different.

    Done `quietly`, it tells an org only which orders have stopped working, and not why.
    """
    facts: list[Fact] = []
    if before.world is after.world:
        return Change(after, facts)
    for org in after.world.orgs:
        if org in before.world.orgs and before.known(org) == after.known(org):
            continue
        piloted = org in after.piloted
        if piloted:
            after = autopilot.unpilot(after, org)
        after, notices = rechecked(before, after, org, quietly=quietly and not piloted)
        facts += map(after.notice, notices)
        if piloted:
            after = autopilot.pilot(after, org, dice)
    return Change(after, facts)


def rechecked(
    before: Campaign, after: Campaign, org: OrgId, *, quietly: bool
) -> tuple[Campaign, list[OrderChecked]]:
    slots = {slot.key: slot for slot in orders.slots(after, org)}
    filed = after.filed(org)
    after = after.keeping_orders(org, slots)
    notices = []
    for key, each in filed.items():
        if each.by == AUTOPILOT or is_fallback(key):  # an order's review covers its fallback
            continue
        checked = OrderChecked(actor=org, order=after.label_of(each.order), state="unplaced")
        if key not in slots:
            notices.append(checked)
            continue
        now = orders.review(after, org, key)
        was = orders.review(before, org, key) if key in before.filed(org) else None
        broke = now.problem and not (was and was.problem)
        if now == was or (quietly and not broke):
            continue
        notes = [now.problem] if now.problem else [n.text for n in now.notes if not n.about]
        state = "broken" if now.problem else "affected"
        notices.append(
            checked.but(state=state, slot=slots[key].label, notes=() if quietly else tuple(notes))
        )
    return after, notices


def _apply(
    campaign: Campaign,
    seat: Seat,
    move: Move,
    dice: Dice,
    asking: Fact | None = None,
    *,
    gm: bool,
) -> Change:
    """`asking` is the fact whose prompt offered the move."""
    count = campaign.acts.get(seat, 0)
    prompt = asking.prompt if asking else None
    if isinstance(move, rulings.Expose):
        outcome = Outcome(campaign.world, [rulings.expose(seat, prompt)])
    elif campaign.locked and not gm:
        # Exposing a secret is the one act that leaves every sheet as it is.
        raise Refusal(orders.LOCKED)
    elif isinstance(move, news.SendNews):
        now, later = news.tell(move)
        campaign = campaign.but(for_next_report=(*campaign.for_next_report, *later))
        outcome = Outcome(campaign.world, now)
    elif isinstance(move, Narrate):
        on_secret = bool(asking and not asking.public)
        outcome = narrating.apply(campaign.ruleset, campaign.world, move, on_secret=on_secret)
    elif isinstance(move, offers.Terms):
        outcome = offers.propose(campaign, seat, move)
    elif isinstance(move, offers.Accept | offers.Reject):
        outcome = offers.answer(campaign, seat, move, asking)
    elif isinstance(move, sharing.Share):
        shared = sharing.share(campaign, seat, move)
        campaign, outcome = shared.campaign, Outcome(campaign.world, shared.facts)
    elif isinstance(move, aims.SetAims):
        campaign = aims.apply(campaign, move)
        if move.org in campaign.piloted:
            campaign = autopilot.pilot(autopilot.unpilot(campaign, move.org), move.org, dice)
        outcome = Outcome(campaign.world, [told([GM], AimsSet(target=move.org))])
    elif isinstance(move, HouseAct):
        changed = effects.of_editing(campaign, editing.edited(campaign, move))
        outcome = Outcome(changed.campaign.world, changed.facts)
        campaign = changed.campaign.but(world=campaign.world)
    elif isinstance(move, rulings.SHARED_ACTS):
        outcome = rulings.apply(campaign.ruleset, campaign.world, move)
        if isinstance(move, rulings.Found):
            founded = outcome.facts[0].event.target
            campaign = campaign.with_aims(founded, rulings.first_aims(campaign.ruleset, move))
    else:
        rule = campaign.ruleset.acts[type(move)]
        outcome = rule(campaign.world, seat, move, dice.at("act", seat, count))
    facts = [offers.paired(campaign, fact) for fact in outcome.facts]
    facts += clocks.filled(campaign.world, outcome.world)
    if not gm:
        campaign = offers.counted(campaign, seat, facts)
    if asking and _is_question(asking):
        facts = [narrating.recalled(asking, facts), *facts]
    quietly = isinstance(move, Ruling | Narrate) and move.audience == "gm"
    facts = rulings.for_gm_only(facts) if quietly else facts
    openly = any(fact.public for fact in outcome.facts[:1])
    outcome = replace(outcome, facts=[_of_act(fact, seat, move, openly=openly) for fact in facts])
    if gm or not campaign.locked:  # a name can change which order is played with the seen dice
        outcome = replace(outcome, world=attacks.after_act(outcome.world, outcome.facts))
    acted = campaign.but(acts=campaign.acts | {seat: count + 1}).after(outcome)
    if isinstance(move, HouseAct):
        # A new name rewords the reviews of orders, but is no news of them.
        quietly = not announcing.touched(campaign.world.house, outcome.world.house)
    checked = recheck(campaign, acted.campaign, dice, quietly=quietly)
    return Change(checked.campaign, [*acted.facts, *checked.facts])


def _is_question(fact: Fact) -> bool:
    """Whether it puts a player's own words to the GM."""
    return bool(fact.prompt and fact.prompt.free_form and fact.actor and fact.event.narration)


def _of_act(fact: Fact, seat: Seat, move: Move, *, openly: bool) -> Fact:
    """Names the act, except to those who learn only of what followed from it."""
    if isinstance(move, HouseAct) and fact.audience != (GM,):
        return fact  # to players, a track that is hidden has been removed
    is_shared = openly if fact.public else seat in fact.audience
    return fact.but(event=fact.event.but(action=move.action)) if is_shared else fact
