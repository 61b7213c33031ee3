"""What an act or a prompt's answer would do, told before it is done."""

from collections.abc import Callable
from contextlib import suppress

from engine.api.dice import Dice
from engine.api.facts import GM, Prompt, Seat, seen_by
from engine.base.model import Refusal
from engine.base.text import aside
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
    known = {*campaign.sheet(seat).alerts, *(line for lines in told for line in lines)}
    alerts = [each for each in change.campaign.sheet(seat).alerts if each not in known]
    return [alerts, *told] if alerts else told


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
