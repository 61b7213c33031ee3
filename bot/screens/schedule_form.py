"""The form for a schedule, and the question that follows when it is not understood."""

import calendar
from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import islice

from bot.dates import periods
from bot.dates.typed_schedule import TypedSchedule
from bot.dates.words import Offer, Unclear
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import gm_page
from bot.widgets import inputs
from bot.widgets.components import Popup
from bot.widgets.controls import MAX_OPTIONS, Button, Option, Style, buttons, menu
from bot.widgets.screen import Colour, Line, Screen, small
from engine.api.facts import GM
from engine.base.text import bold
from engine.forms.fields import Choice, Question

_MAX_BUTTONS = 4
_BOXES = [  # so short that a button can carry them all back
    replace(inputs.asking(key, label, hint), length=length)
    for key, label, hint, length in (
        ("day", "Day", "Of the first deadline, such as Sunday, tomorrow or 15 March.", 27),
        ("at", "Time", "Such as 20:00, 8 pm or noon.", 16),
        ("zone", "Time zone", "Your city, country or zone, such as Berlin, India or EST.", 32),
    )
]


def form(game: Game, words: TypedSchedule) -> Popup:
    period = periods.meaning(words.repeat)
    shown = words if period is None else words.but(repeat=periods.LABELS[period])
    offered = [*islice(periods.LABELS.values(), MAX_OPTIONS - 1), shown.repeat]
    fields = inputs.inputs([*_BOXES, _among("repeat", offered)], asdict(shown))
    return Popup("Deadlines", Address(game.id, GM, requests.AskSchedule()), fields)


def submitted(typed: inputs.Typed, kept: TypedSchedule) -> TypedSchedule:
    asked = [*_BOXES, _among("repeat", periods.LABELS.values())]
    if isinstance(inputs.by_key(typed).get("day"), list):  # a form of version 0.1.0
        asked[0] = _among("day", [*calendar.day_name, kept.day])
    return kept.but(**{key: text or "" for key, text in inputs.answers(asked, typed).items()})


def question(game: Game, words: TypedSchedule, unclear: Unclear) -> Screen:
    home = Address(game.id, GM)

    def answer(offer: Offer) -> Address:
        return words.but(**{unclear.part: offer.words}).address(home, requests.ReadSchedule)

    few = unclear.offers if len(unclear.offers) <= _MAX_BUTTONS else []
    many = unclear.others if few else unclear.offers or unclear.others
    options = [Option(each.label, answer(each), each.hint) for each in many]
    return gm_page(
        game,
        "Deadlines",
        Line(str(unclear), gap=True),
        small("Nothing has changed yet."),
        *(line for each in few if each.hint for line in (Line(bold(each.label)), small(each.hint))),
        *buttons(*(Button(each.label, answer(each), Style.PRIMARY) for each in few)),
        *menu("Or choose another…" if few else "Choose…", options),
        controls=[Button("Edit what I typed", words.address(home, requests.AskSchedule))],
        colour=Colour.DRAFT,
    )


def _among(key: str, labels: Iterable[str]) -> Question:
    return inputs.asking(key, key.title(), choices=(Choice(x, x) for x in dict.fromkeys(labels)))
