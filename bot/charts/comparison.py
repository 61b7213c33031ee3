"""A campaign's forecast beside that of the same campaign with one house rule changed."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.model.game import Game
from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.model import Refusal, Values
from engine.forms.fields import Kind, Question, questions
from engine.forms.form import action_of, worded
from engine.play import acts
from engine.play.campaign import Campaign
from engine.play.forecast import Forecast, Prospect
from engine.play.rulings import HouseRules


class RuleChange(NamedTuple):
    """A house rule and its two values, in words."""

    rule: str
    now: str
    tried: str


@dataclass(frozen=True)
class Comparison:
    change: RuleChange
    standing: Forecast
    changed: Forecast

    @property
    def pairs(self) -> list[tuple[Prospect, Prospect]]:
        """Each org's two prospects, in the order of the campaign as it stands."""
        changed = {each.name: each for each in self.changed.prospects}
        return [(each, changed[each.name]) for each in self.standing.prospects]

    @property
    def scale(self) -> tuple[int, int]:
        ends = (*self.standing.scale, *self.changed.scale)
        return min(ends), max(ends)


def comparable(game: Game) -> list[Question]:
    """The house rules that have a single value, other than a name, which changes no future."""
    return [
        each
        for each in questions(game.campaign.ruleset.rules)
        if each.kind in (Kind.FLAG, Kind.NUMBER) or (each.kind is Kind.TEXT and each.choices)
    ]


def opposite(game: Game, rule: Question) -> Values:
    """The answer that changes a rule, if it has only one other value."""
    values = [False, True] if rule.kind is Kind.FLAG else [c.value for c in rule.choices or ()]
    others = [each for each in values if each != game.house_rules[rule.key]]
    return {rule.key: others[0]} if len(others) == 1 else {}


def trying(game: Game, rule: Question, answer: Values, dice: Dice) -> tuple[RuleChange, Campaign]:
    """Changes the rule as the GM would, so that the ruleset may refuse it or follow it up."""
    now, tried = game.house_rules[rule.key], answer[rule.key]
    if tried == now:
        raise Refusal(f"{rule.label} is already {worded(rule, now)}. Try another value.")
    changed = acts.act(game.campaign, GM, action_of(HouseRules), answer, dice, gm=True).campaign
    return RuleChange(rule.label, worded(rule, now), worded(rule, tried)), changed
