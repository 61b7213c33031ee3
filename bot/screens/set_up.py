"""What set-up asks and warns of: the house rules that decide the game, and doomed sheets."""

from dataclasses import replace

from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.screen import Line
from engine.api.facts import GM, OrgId
from engine.base.text import bold
from engine.forms.fields import Question, questions
from engine.forms.form import worded
from engine.play.campaign import Campaign

CHOOSE = "Choose the rules"


def deciding(campaign: Campaign) -> list[Question]:
    """Each says which of its answers is recommended."""
    advised = campaign.ruleset.recommended
    return [
        _advising(each, advised[each.key])
        for each in questions(campaign.ruleset.rules)
        if each.key in advised
    ]


def form(game: Game) -> Popup:
    fields = inputs.inputs(deciding(game.campaign), game.house_rules)
    note = "These decide what kind of game it is. House rules can change them later."
    return Popup(CHOOSE, Address(game.id, GM, requests.ChooseRules()), inputs.under(note, fields))


def chosen(game: Game) -> str:
    ruleset, rules = game.campaign.ruleset, game.house_rules
    asked = (each for each in questions(ruleset.rules) if each.key in ruleset.recommended)
    return " ".join(f"{each.label}: {bold(worded(each, rules[each.key]))}." for each in asked)


def doom(game: Game, org: OrgId, *, named: bool = False) -> list[Line]:
    doomed = game.campaign.sheet(org).doomed
    name = f"{bold(game.campaign.world.name_of(org))}: " if named else ""
    return [Line(f"⚠️ {name}{doomed}", "> ")] if doomed else []


def _advising(question: Question, advised: object) -> Question:
    # An answer left blank would mean the model's default, which may not be what is advised.
    question = replace(question, required=True)
    if not question.choices:
        return replace(question, hint=f"Recommended: {worded(question, advised)}. {question.hint}")
    choices = (
        replace(each, label=f"{each.label} (recommended)") if each.value == advised else each
        for each in question.choices
    )
    return replace(question, choices=tuple(choices))
