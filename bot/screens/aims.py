"""An org's notes, stances and agenda. Only a GM's private answers may hold them."""

from bot.forms.refs import act_ref
from bot.model.game import Game
from bot.screens.frame import gm_button
from bot.widgets.controls import Button
from bot.widgets.screen import Line, heading, small
from engine.api.facts import OrgId
from engine.base.names import digest
from engine.base.text import quotation, shorten
from engine.forms.fields import MAX_TEXT
from engine.play import aims

HEADING = heading("🔒 For GMs only")


def lines(game: Game, org: OrgId, *, longest: int = MAX_TEXT) -> list[Line]:
    """`longest` is how much of the notes to show."""
    campaign = game.campaign
    notes = quotation(shorten(campaign.aims_of(org).notes, longest))
    wants = aims.summary(campaign, org)
    idle = wants and org not in campaign.piloted
    caveat = [small("Its aims and stances count only while nobody is seated.")] if idle else []
    return [*map(Line, notes), *map(Line, wants), *caveat]


def button(game: Game, org: OrgId) -> list[Button]:
    form = aims.form(game.campaign)
    change = gm_button(game, form.label, act_ref(form).but(picks=digest(org)))
    return [] if game.ended else [change]
