"""/gm rules: the house rules' screen, and starting an action from a ready-made one."""

from discord import Interaction, app_commands

from bot.forms.merging import tagged
from bot.forms.open_form import OpenForm, returning_text
from bot.forms.refs import act_ref
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import UNDER_GM, Cog, handler, reads
from bot.routing.context import Context
from bot.screens import house_rules
from bot.screens.editor import editor
from bot.services import drafts
from bot.widgets import inputs
from bot.widgets.components import Reply
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.base.names import digest
from engine.forms.form import action_of
from engine.play import acts, orders
from engine.play.house import forms, templates
from engine.play.house.moves import AddAction


class HouseRules(Cog):
    @app_commands.command(name="rules", extras=UNDER_GM)
    async def rules_command(self, interaction: Interaction) -> None:
        """Change the house rules, and add tracks and actions of your own."""
        await self.run_as_gm(interaction, requests.ShowRules())

    @reads
    def show(self, game: Game, context: Context, request: requests.ShowRules) -> Reply:
        return house_rules.house_rules(game, request.page)

    @handler
    async def start_action(self, context: Context, request: requests.StartAction) -> Reply:
        names = {digest(name): name for name in templates.TEMPLATES}
        if request.template not in names:
            raise Refusal("That ready-made action is no longer offered. Choose another.")
        if not context.typed:
            game = await context.game()
            return await game.compute(_ask, game, context, names[request.template])
        async with context.change() as (game, _):
            return await game.compute(_draft, game, context, names[request.template])


def _ask(game: Game, context: Context, template: str) -> Reply:
    _new_action(game, context)  # refuses, before anything is typed, if there can be no more
    return house_rules.template_form(game, template, context.address)


def _draft(game: Game, context: Context, template: str) -> Reply:
    campaign = game.campaign
    with returning_text(context.typed):
        drafts.set_aside(_new_action(game, context))
        answers = inputs.answers(templates.asked(campaign, template), context.typed)
        values = forms.typed(campaign, templates.action(campaign, template, answers))
    opened = _new_action(game, context)
    drafts.keep(opened, tagged(values))
    return editor(opened)


def _new_action(game: Game, context: Context) -> OpenForm:
    form = orders.form_for(acts.forms(game.campaign, GM), action_of(AddAction))
    return OpenForm.at(game, context.user, GM, act_ref(form))
