"""A forecast, while it is played and when it is done: alone, or beside another."""

from collections.abc import Iterable, Sequence

from bot.charts import words
from bot.charts.comparison import Comparison, comparable, opposite
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import bottom_row, header
from bot.widgets.controls import Option, menu
from bot.widgets.paging import fits
from bot.widgets.screen import Attachment, Block, Colour, Line, Screen, screen, small
from engine.api.facts import GM
from engine.base.names import digest
from engine.base.text import bar, bold, shorten
from engine.forms.form import worded
from engine.play.forecast import Forecast

_ROOMIEST_FIRST = [(60, True), (60, False), (25, False)]
"""The longest name to show, and whether there are details."""


def progress(game: Game, played: int, wanted: int) -> Screen:
    return screen(
        Colour.DRAFT,
        *header(game, "Forecast"),
        Line(f"Playing futures {bar(played, wanted)}"),
        small("It takes three minutes at most. You can do other things meanwhile."),
    )


def result(game: Game, forecast: Forecast, wanted: int, pictures: Sequence[Attachment]) -> Screen:
    def rows(longest_name: int, detailed: bool) -> Iterable[Line]:
        for place, each in enumerate(forecast.prospects):
            yield Line(words.prospect(forecast, place, longest_name), gap=place == 0)
            if detailed and (changes := words.changes(each)):
                yield small(changes)

    head: list[Block] = [*pictures, *map(Line, words.basis(forecast, wanted))]
    return _fitted(game, forecast.turns, head, (rows(*size) for size in _ROOMIEST_FIRST))


def compared(game: Game, both: Comparison, wanted: int, pictures: Sequence[Attachment]) -> Screen:
    def rows(longest_name: int, detailed: bool) -> Iterable[Line]:
        for place, pair in enumerate(both.pairs):
            name = bold(shorten(pair[0].name, longest_name))
            yield Line(f"{place + 1}. {name}, now {words.number(pair[0].now)}", gap=detailed)
            for side, each in zip(words.SIDES, pair, strict=True):
                yield Line(f"{side}: {words.ending(both.standing, each, spread=detailed)}")

    head: list[Block] = [*pictures, *map(Line, words.basis_of_both(both, wanted))]
    return _fitted(game, both.standing.turns, head, (rows(*size) for size in _ROOMIEST_FIRST))


def _fitted(
    game: Game, turns: int, head: Sequence[Block], bodies: Iterable[Iterable[Line]]
) -> Screen:
    """With the first body for which there is room."""
    foot: list[Block] = [
        small("The dice were fresh, and nothing was saved."),
        *menu("Compare a house rule…", _other_rules(game, turns)),
        *bottom_row(game, GM),
    ]
    for body in bodies:
        if fits(blocks := [*header(game, "Forecast"), *head, *body, *foot]):
            break
    return screen(Colour.PRIVATE, *blocks)


def _other_rules(game: Game, turns: int) -> list[Option]:
    options = []
    for rule in comparable(game):
        other = opposite(game, rule)
        label = f"{rule.label}: {worded(rule, other[rule.key]) if other else 'another value…'}"
        to = Address(game.id, GM, requests.Compare(turns=turns, rule=digest(rule.key)))
        now = worded(rule, game.house_rules[rule.key])
        options.append(Option(label, to, f"As it is: {now}."))
    return options
