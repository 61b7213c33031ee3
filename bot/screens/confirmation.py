"""A last look at what a press would do, above the button that does it."""

from collections.abc import Iterable, Sequence

from bot.forms.open_form import OpenForm
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens.frame import header
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.paging import pack
from bot.widgets.screen import Colour, Screen, paragraph, screen, small
from engine.base.text import bold, listed

SURE = "sure"
"""As a request's `at`, it says that a dismissal has been confirmed."""


def before_act(
    opened: OpenForm, told: Sequence[Sequence[str]], seal: str, *, changed: bool
) -> Screen:
    """`seal` names what is shown, so that the button can do nothing else."""
    news = ["⚠️ Things have changed since you looked."] if changed else []
    lead = [*news, bold("Nothing has happened yet. If you confirm:")]
    controls = [
        Button("Confirm", opened.address(requests.Confirm, at=seal), Style.GO),
        *([Button("Change", opened.address(requests.ShowDraft))] if opened.asked else []),
        Button("Cancel", opened.address(requests.DiscardDraft)),
    ]
    return last_look(opened.game, f"{opened.title}?", [lead, *told], controls)


def before_dismissing(game: Game, home: Address, ref: requests.Open, lost: Sequence[str]) -> Screen:
    warning = f"You would give up {listed(map(bold, lost))} for good."
    controls = [
        Button("Keep it", home.to(requests.Prompts())),
        Button("Dismiss it", home.to(ref.but(at=SURE)), Style.DANGER),
    ]
    fact = game.campaign.prompts[ref.prompt]
    return last_look(game, "Dismiss this?", [[warning], game.campaign.words(fact).brief], controls)


def last_look(
    game: Game, question: str, paragraphs: Iterable[Sequence[str]], controls: Sequence[Button]
) -> Screen:
    head, foot = header(game, question), buttons(*controls)
    cut = small("There is more than fits here.")
    lines = (line for each in paragraphs for line in paragraph(each))
    shown, *more = pack(([line] for line in lines), [*head, cut, *foot])
    return screen(Colour.WARNING, *head, *shown, *([cut] if more else []), *foot)
