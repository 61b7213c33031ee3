"""A forecast, while it is played and when it is done."""

from collections.abc import Sequence

from bot.charts import words
from bot.model.game import Game
from bot.screens.frame import bottom_row, header
from bot.widgets.paging import fits
from bot.widgets.screen import Attachment, Block, Colour, Line, Screen, screen, small
from engine.api.facts import GM
from engine.base.text import bar
from engine.play.forecast import Forecast


def progress(game: Game, played: int, wanted: int) -> Screen:
    return screen(
        Colour.DRAFT,
        *header(game, "Forecast"),
        Line(f"Playing futures {bar(played, wanted)}"),
        small("It stops after about three minutes. You can do other things meanwhile."),
    )


def result(game: Game, forecast: Forecast, wanted: int, pictures: Sequence[Attachment]) -> Screen:
    """With each rating's change and whole names, as far as there is room."""
    basis = map(Line, words.basis(forecast, wanted))
    head: list[Block] = [*header(game, "Forecast"), *pictures, *basis]
    foot: list[Block] = [
        small("The dice were fresh, and nothing was saved."),
        *bottom_row(game, GM),
    ]
    for longest_name, detailed in [(60, True), (60, False), (25, False)]:
        rows: list[Block] = []
        for place, each in enumerate(forecast.prospects):
            rows.append(Line(words.prospect(forecast, place, longest_name), gap=place == 0))
            if detailed and (changes := words.changes(each)):
                rows.append(small(changes))
        if fits([*head, *rows, *foot]):
            break
    return screen(Colour.PRIVATE, *head, *rows, *foot)
