"""What an org can do with its rivals, as one menu on its panel."""

from bot.forms.open_form import awaits_report
from bot.forms.refs import act_ref
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import letters
from bot.widgets.controls import Menu, Option, menu
from engine.play import acts


def control(game: Game, home: Address) -> list[Menu]:
    forms = (form for form in acts.forms(game.campaign, home.seat) if form.model.dealing)
    deals = [
        Option(f.label, home.to(act_ref(f)), f.hint) for f in forms if not awaits_report(game, f)
    ]
    return menu("Dealings…", [*letters.options(game, home), *deals])
