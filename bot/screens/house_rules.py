"""House rules: the ruleset's options, the GM's tracks and actions, and the ways to change them."""

from collections.abc import Sequence

from bot.forms.refs import act_ref
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import bottom_row, gm_button, header
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.controls import Button, Option, menu
from bot.widgets.paging import paged
from bot.widgets.screen import Block, Colour, Line, Screen, heading, small
from engine.api.facts import GM
from engine.base.names import digest
from engine.base.text import bold, shorten
from engine.forms.fields import questions
from engine.forms.form import Form, worded
from engine.play import acts
from engine.play.house import explaining, templates
from engine.play.house.moves import AddAction, AddTrack, ChangeAction, ChangeTrack, Remove
from engine.play.rulings import HouseRules

TITLE = "House rules"
_ABOUT_TRACKS = "A track is an extra rating, a goal or a clock."
_ABOUT_ACTIONS = "An action is an order of your own making, with a cost, a roll and outcomes."
_SUMMARY_LENGTH = 200


def house_rules(game: Game, page: int = 0, news: Sequence[Block] = ()) -> Screen:
    campaign, rules = game.campaign, game.house_rules
    house, here = campaign.world.house, Address(game.id, GM, requests.ShowRules())
    options = [
        f"{each.label}: {bold(worded(each, rules[each.key]))}"
        for each in questions(campaign.ruleset.rules)
    ]
    tracks = [_entry(e.name, explaining.track_in_brief(campaign, e)) for e in house.tracks.values()]
    groups = _under("Tracks", tracks or [[Line(f"None yet. {_ABOUT_TRACKS}")]])
    if campaign.ruleset.has_house_actions:
        actions = [
            _entry(e.name, explaining.action_in_brief(campaign, e)) for e in house.actions.values()
        ]
        groups += _under("Actions", actions or [[Line(f"None yet. {_ABOUT_ACTIONS}")]])
    groups += _under("Options", [[Line(each)] for each in options]) if options else []
    foot = bottom_row(game, GM) if game.ended else _controls(game)
    return paged(Colour.PANEL, [*header(game, TITLE), *news], groups, foot, page, here)


def template_form(game: Game, template: str, to: Address) -> Popup:
    asked = templates.asked(game.campaign, template)
    fields = inputs.inputs(asked, templates.suggested(game.campaign, template))
    note = "Next you will see it in full, with its odds, and can change any of it."
    return Popup(f"New action: {template}", to, inputs.under(note, fields))


def _entry(name: str, summary: str) -> list[Line]:
    return [Line(bold(name)), small(shorten(summary, _SUMMARY_LENGTH))]


def _under(title: str, entries: Sequence[list[Line]]) -> list[list[Line]]:
    first, *rest = entries
    return [[heading(title), *first], *rest]


def _controls(game: Game) -> list[Block]:
    home, offered = Address(game.id, GM), acts.forms(game.campaign, GM)

    def forms(model: type) -> list[Form]:
        return [form for form in offered if issubclass(form.model, model)]

    def adding(form: Form) -> Option:
        hint = form.hint if form.shortcut or form.closed else "Set everything yourself."
        return Option(form.shortcut or "From scratch", home.to(act_ref(form)), hint)

    def changing(model: type) -> list[Option]:
        return [
            Option(choice.label, home.to(act_ref(form).but(picks=digest(choice.value))))
            for form in forms(model)
            for choice in form.choices[form.first]
        ]

    ready_made = [
        Option(name, home.to(requests.StartAction(template=digest(name))), each.hint)
        for _ in forms(AddAction)
        for name, each in templates.TEMPLATES.items()
    ]
    others: list[Button] = [
        *(gm_button(game, "Change the options", act_ref(form)) for form in forms(HouseRules)),
        *(gm_button(game, "Remove…", act_ref(form)) for form in forms(Remove)),
    ]
    return [
        *menu("Add a track…", [*map(adding, forms(AddTrack))]),
        *menu("Change a track…", changing(ChangeTrack)),
        *menu("Add an action…", [*ready_made, *map(adding, forms(AddAction))]),
        *menu("Change an action…", changing(ChangeAction)),
        *bottom_row(game, GM, *others),
    ]
