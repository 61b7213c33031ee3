"""Rivals on autopilot answer their own prompts as a resolve begins, unless the GM did so first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from engine.api.deals import Offered
from engine.api.dice import Dice
from engine.api.facts import EXPOSE, GM, Fact, Prompt
from engine.base.model import Refusal, Values
from engine.play import absence, acts, diplomacy
from engine.play.campaign import Campaign, Change
from engine.play.events import Shared

_MOST_TRIES = 50

Reply = tuple[int, Values]
"""The number of one of a prompt's answers, and what to put in its form."""


def by_rivals(campaign: Campaign, dice: Dice) -> Change:
    piloted, facts = campaign.piloted, list[Fact]()
    # Otherwise a deal would refile the locked orders of an org whose player has since left.
    campaign = campaign.but(piloted=tuple(absence.on_autopilot(campaign)))
    for key, fact in campaign.prompts.items():
        is_open = key in campaign.prompts  # another rival may have exposed the same secret
        if is_open and fact.prompt and _is_for_autopilot(campaign, fact, fact.prompt):
            change = _answered(campaign, fact, fact.prompt, dice)
            campaign = change.campaign
            facts += change.facts
    return Change(campaign.but(piloted=piloted), facts)


def _is_for_autopilot(campaign: Campaign, fact: Fact, prompt: Prompt) -> bool:
    # A prompt with one answer is no question. It lets an org withdraw its own offer.
    if not (prompt.seat in campaign.piloted and prompt.waits and len(prompt.answers) > 1):
        return False
    # A person chose to hold an older secret, so it is left to the GM. A shared one keeps its date.
    is_recent = prompt.turn >= campaign.world.turn - 1
    return not prompt.secret or is_recent or isinstance(fact.event, Shared)


def _answered(campaign: Campaign, fact: Fact, prompt: Prompt, dice: Dice) -> Change:
    """A prompt's last answer says no. An offer that cannot be taken is refused as any other is."""
    replies = [*islice(_ways_to_agree(campaign, fact, prompt, dice), _MOST_TRIES)]
    if isinstance(fact.event, Offered):
        campaign = diplomacy.having_weighed(campaign, fact.event)
    for number, answers in (*replies, (len(prompt.answers) - 1, {})):
        with suppress(Refusal):
            change = acts.answer(campaign, prompt.seat, prompt.id, number, answers, dice, gm=True)
            if not any(each.prompt and each.prompt.seat == GM for each in change.facts):
                return change
    return Change(campaign, [])


def _ways_to_agree(campaign: Campaign, fact: Fact, prompt: Prompt, dice: Dice) -> Iterator[Reply]:
    """It agrees to nothing that it cannot value, such as a merger."""
    first = prompt.answers[0]
    if isinstance(fact.event, Offered):
        if diplomacy.takes(campaign, fact.event):
            yield 0, {}
    elif prompt.secret:
        if first.action == EXPOSE.action and diplomacy.exposes(campaign, prompt, dice):
            yield 0, {}
    elif fact.actor == prompt.seat:
        yield from ((0, answers) for answers in _claims(campaign, prompt))


def _claims(campaign: Campaign, prompt: Prompt) -> Iterator[Values]:
    """The ways to claim a reward of its own: for a rating on its agenda, or else for its lowest."""
    own = campaign.known(prompt.seat).own
    wanted = [aim.raises for aim in campaign.unmet_aims(prompt.seat) if aim.raises]
    ranked = [*wanted, *sorted(own.balances, key=own.balances.__getitem__)]
    form = acts.answer_form(campaign, prompt.seat, prompt.id, 0)
    choices = {
        question.key: sorted(
            (choice.value for choice in question.choices),
            key=lambda value: [*ranked, value].index(value),
        )
        for question in (form.asked(gm=False) if form else ())
        if question.choices
    }
    return (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))
