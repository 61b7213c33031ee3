"""What an act or a prompt's answer would do, told before it is done."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.api import deals
from engine.api.dice import Dice
from engine.api.facts import GM, OrgId, Prompt, Seat, seen_by
from engine.base.model import Refusal
from engine.base.names import digest
from engine.base.text import aside, bold
from engine.forms.form import action_of
from engine.play import acts
from engine.play.campaign import Campaign, Change

Act = Callable[[Dice], Change]
"""An act with all its answers, which lacks only its dice."""


def of_act(campaign: Campaign, seat: Seat, act: Act) -> list[list[str]]:
    """What the seat would be told, a paragraph a fact, after any new alerts on its sheet.

    It is run on throwaway dice, so that it cannot reveal the campaign's own rolls.
    """
    change = act(Dice("stand-in"))
    if any(fact.dice for fact in change.facts):
        return [["The dice decide what comes of it."]]
    told = [
        [
            *change.campaign.words(fact).lines,
            *([aside("Everyone would read this.")] if fact.public else []),
        ]
        for fact in seen_by(seat, change.facts)
    ]
    if seat not in change.campaign.world.orgs:
        return told
    for event in (fact.event for fact in seen_by(seat, change.facts)):
        if isinstance(event, deals.Offered):
            told.append([bold("If they accept:"), *of_deal(campaign, seat, event)])
        elif isinstance(event, deals.Agreed) and (
            totals := _totals(campaign, change.campaign, seat)
        ):
            told.append(totals)
    alerts = _new_alerts(campaign, change.campaign, seat, [line for each in told for line in each])
    return [alerts, *told] if alerts else told


def of_deal(campaign: Campaign, org: OrgId, deal: deals.Deal) -> list[str]:
    """What a deal would do to one side. It never looks at the other's sheet."""
    try:
        outcome = campaign.ruleset.settle(campaign.world, deals.one_side(campaign.world, deal, org))
    except Refusal as refusal:
        return [f"⚠️ {refusal}"]
    after = campaign.but(world=outcome.world)
    _, notices = acts.rechecked(campaign, after, org, quietly=False)
    events = [*(fact.event for fact in seen_by(org, outcome.facts)), *notices]
    told = [line for event in events for line in after.narrator().words(event).lines]
    alerts = [f"⚠️ {each}" for each in _new_alerts(campaign, after, org, told)]
    return [*_totals(campaign, after, org), *told, *alerts] or ["Your ratings stay as they are."]


def of_accepting(campaign: Campaign, prompt_id: str) -> list[str]:
    """What an offer shows its target. Any other prompt has no such lines."""
    fact = campaign.prompts.get(prompt_id)
    if not (fact and fact.prompt and isinstance(fact.event, deals.Offered)):
        return []
    org = fact.prompt.seat
    return of_deal(campaign, org, fact.event) if org == fact.event.target else []


def seal(shown: Sequence[str]) -> str:
    """An Accept button carries this. While it still holds, the press needs no second look."""
    return digest(*shown) if shown else ""


def _totals(before: Campaign, after: Campaign, org: OrgId) -> list[str]:
    was, now = (each.world.goods(org) for each in (before, after))
    moved = (key for key in was if was[key] != now[key])
    return [f"{was[key].label} {bold(f'{was[key].held} → {now[key].held}')}" for key in moved]


def _new_alerts(before: Campaign, after: Campaign, org: OrgId, told: Sequence[str]) -> list[str]:
    known = {*before.sheet(org).alerts, *told}
    return [each for each in after.sheet(org).alerts if each not in known]


def of_one_tap(campaign: Campaign, prompt: Prompt) -> list[str]:
    """A line for each answer that neither asks nor shows anything before it takes effect."""
    lines = []
    for number, answer in enumerate(prompt.answers):
        with suppress(Refusal):  # a refused answer does nothing
            form = acts.answer_form(campaign, prompt.seat, prompt.id, number)
            if form and not (form.model.look_first or form.asked(gm=prompt.seat == GM)):
                lines.append(f"{answer.label}: {form.hint}")
    return lines


def of_dismissing(campaign: Campaign, prompt: Prompt) -> list[str]:
    """The labels of the answers that only this prompt offers."""
    elsewhere = {action_of(form.model) for form in acts.forms(campaign, prompt.seat)}
    return [each.label for each in prompt.answers if each.action and each.action not in elsewhere]
