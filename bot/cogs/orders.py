"""Giving orders: /declare, opening a form, filing it, and changing what was filed."""

from discord import Interaction, app_commands

from bot.forms.open_form import OpenForm
from bot.forms.refs import check_moment, single_use
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import Cog, handler
from bot.routing.commands import Candidate, from_seat, orgs_named
from bot.routing.context import Context
from bot.screens import absence as absence_screens
from bot.screens import confirmation, replies
from bot.screens.editor import editor
from bot.screens.receipt import RARE
from bot.services import drafts, filing
from bot.services.rights import Ended
from bot.widgets import inputs
from bot.widgets.components import Popup, Reply
from engine.api.facts import GM, Seat
from engine.base.model import Refusal
from engine.base.names import digest
from engine.base.text import listed
from engine.forms.fields import MAX_TEXT
from engine.play import acts, consequences, orders
from engine.play.campaign import Campaign


class Orders(Cog):
    @app_commands.command()
    @app_commands.describe(org="Which org, if you have several.")
    @app_commands.autocomplete(org=Cog.org_names)
    async def declare(self, interaction: Interaction, org: str | None = None) -> None:
        """Give your org's orders, in private."""
        user = interaction.user.id

        def candidates(game: Game) -> list[Candidate]:
            if game.ended:
                raise Ended(game)
            own = game.orgs_of(user)
            allowed = list(game.campaign.world.orgs) if game.is_gm(user) else own
            if not allowed:
                if game.is_gm(user):
                    return [from_seat(game, GM, requests.Home())]
                raise Refusal(f"You have no seat in {game.campaign.name}. Ask its GM for one.")
            meant = [o for o in orgs_named(game, org) if o in allowed] if org else own or allowed
            if not meant:
                yours = listed(map(game.campaign.world.name_of, own))
                raise Refusal(f"That is not your org. You give orders for {yours}.")
            return [from_seat(game, each, requests.Home()) for each in meant]

        await self.run(interaction, candidates)

    @handler
    async def open_form(self, context: Context, request: requests.Open) -> Reply | requests.Request:
        game, seat = await context.game(), context.seat
        if request.is_order:
            check_moment(game.campaign, request.stamp)
        elif request.prompt and _dismisses(game.campaign, seat, request):
            return await _dismiss(context, request)
        ref = _in_an_empty_slot(game.campaign, seat, request)
        opened = OpenForm.at(game, context.user, seat, ref)
        if opened.form.first:
            return replies.picker(opened)
        if opened.hides_filed:
            async with context.change() as (game, _):
                drafts.set_aside(OpenForm.at(game, context.user, seat, ref))
            opened = OpenForm.at(game, context.user, seat, ref)
        asked = opened.rare if ref.at == RARE else opened.main
        if not asked and not opened.draft:
            return opened.address(requests.Submit).request
        # A modal must not file the parts of a draft that it does not show.
        unseen = opened.changed(opened.values) - {each.key for each in asked}
        if unseen or not asked or not inputs.fit_one_modal(asked):
            return editor(opened)
        to = opened.address(requests.Submit, mark=ref.mark if ref.is_order else single_use())
        fields = inputs.inputs(asked, opened.values)
        return Popup(opened.title, to, inputs.under(opened.form.note, fields))

    @handler
    async def submit(self, context: Context, request: requests.Submit | requests.Confirm) -> Reply:
        match await self.coordinator.submit(context, request, context.typed):
            case filing.OrderFiled(game):
                return replies.order(game, context.seat, request.slot, context.user)
            case filing.ActMade(game, facts):
                return replies.acted(game, context.seat, context.user, facts)
            case filing.DraftKept(opened, problem):
                return editor(opened, problem=problem)
            case filing.ActPreviewed(opened, told, seal, changed):
                return confirmation.before_act(opened, told, seal, changed=changed)

    @handler
    async def show_order(self, context: Context, request: requests.ShowOrder) -> Reply:
        game = await context.game()
        check_moment(game.campaign, request.moment)
        return replies.order(game, context.seat, request.slot, context.user)

    @handler
    async def withdraw(self, context: Context, request: requests.Withdraw) -> Reply:
        org, key = context.seat, request.slot
        async with context.change() as (game, _):
            before = game.campaign
            is_done = filing.withdraw(game, org, context.user, request)
        slot = orders.slot_of(before, org, key)
        if not is_done:
            return replies.really_withdraw(game, org, slot)
        was = orders.summary(before, org, key, MAX_TEXT) if key in before.filed(org) else ()
        return replies.withdrawn(game, org, slot, context.user, was)

    @handler
    async def move_earlier(self, context: Context, request: requests.MoveEarlier) -> Reply:
        async with context.change() as (game, _):
            slot = filing.move_earlier(game, context.seat, context.user, request)
        return replies.order(game, context.seat, slot, context.user)

    @handler
    async def if_away(self, context: Context, request: requests.Absence) -> Reply:
        if not request.choice:
            return absence_screens.policy(await context.game(), context.seat, request.page)
        async with context.change() as (game, _):
            lost = filing.set_absence_policy(game, context.seat, request)
        if lost:
            return absence_screens.before_losing(game, context.seat, request, lost)
        return absence_screens.policy(game, context.seat)


def _dismisses(campaign: Campaign, seat: Seat, ref: requests.Open) -> bool:
    return ref.form.isdecimal() and not acts.answer_form(campaign, seat, ref.prompt, int(ref.form))


async def _dismiss(context: Context, ref: requests.Open) -> Reply:
    async with context.change() as (game, _):
        prompt = acts.prompt_of(game.campaign, context.seat, ref.prompt)
        if ref.at != confirmation.SURE and (
            lost := consequences.of_dismissing(game.campaign, prompt)
        ):
            return confirmation.before_dismissing(game, context.address, ref, lost)
        filing.dismiss(game, context.seat, ref)
    return replies.acted(game, context.seat, context.user, [])


def _in_an_empty_slot(campaign: Campaign, org: Seat, ref: requests.Open) -> requests.Open:
    """A panel in an old message offers a slot that has since been filled: use the next.

    Only for forms that ask something, as a double tap must not file two orders.
    """
    if not ref.is_order or ref.mark or ref.picks or ref.slot not in campaign.filed(org):
        return ref
    for slot in orders.slots(campaign, org):
        if slot.key not in campaign.filed(org):
            for form in orders.forms(campaign, org, slot.key):
                asks = any(not inputs.is_rare(each) for each in form.asked(gm=False))
                if digest(form.key) == ref.form and asks:
                    return ref.but(slot=slot.key)
    return ref
