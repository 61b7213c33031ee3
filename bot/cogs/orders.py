"""Giving orders: /declare, opening a form, filing it, and changing what was filed."""

from discord import Interaction, app_commands

from bot.forms.open_form import OpenForm
from bot.forms.refs import check_moment, order_ref, single_use
from bot.model import requests
from bot.model.game import Game
from bot.routing.cog import Cog, changes, handler, reads
from bot.routing.commands import Candidate, from_seat, orgs_named
from bot.routing.context import Context
from bot.screens import absence as absence_screens
from bot.screens import confirmation, fallback, letters, replies, rivals
from bot.screens.editor import editor
from bot.screens.receipt import RARE
from bot.services import drafts, filing
from bot.services.rights import Ended
from bot.widgets import inputs
from bot.widgets.components import Popup, Reply
from engine.api.facts import GM, Seat
from engine.base.model import Refusal
from engine.base.text import listed
from engine.forms.fields import MAX_TEXT
from engine.play import acts, consequences, orders
from engine.play.campaign import Campaign
from engine.play.filed import fallback_key, is_fallback, slot_key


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
        game, user, seat = await context.game(), context.user, context.seat
        if request.is_order:
            check_moment(game.campaign, request.stamp)
        elif await game.compute(_dismisses, game.campaign, seat, request):
            async with context.change() as (game, _):
                return await game.compute(_dismiss, game, context, request)
        ref = await game.compute(_in_an_empty_slot, game.campaign, seat, request)
        opened = await game.compute(OpenForm.at, game, user, seat, ref)
        if not opened.form.first and opened.hides_filed:
            async with context.change() as (game, _):
                await game.compute(lambda: drafts.set_aside(OpenForm.at(game, user, seat, ref)))
            opened = await game.compute(OpenForm.at, game, user, seat, ref)
        return await game.compute(_first_screen, opened)

    @handler
    async def submit(self, context: Context, request: requests.Submit | requests.Confirm) -> Reply:
        """The answer is drawn after the commit, so that other orders need not wait for it."""
        seat, user = context.seat, context.user
        match await self.coordinator.submit(context, request, context.typed):
            case filing.OrderFiled(game):
                return await game.compute(replies.order, game, seat, slot_key(request.slot), user)
            case filing.ActMade(game, facts):
                return await game.compute(replies.acted, game, seat, user, facts)
            case filing.LetterSent(game, letter):
                return await game.compute(letters.sent, game, seat, letter)
            case filing.DraftKept(opened, problem):
                return await opened.game.compute(editor, opened, problem=problem)
            case filing.ActPreviewed(opened, told, seal, changed):
                last_look = confirmation.before_act
                return await opened.game.compute(last_look, opened, told, seal, changed=changed)

    @reads
    def show_order(self, game: Game, context: Context, request: requests.ShowOrder) -> Reply:
        check_moment(game.campaign, request.moment)
        if is_fallback(request.slot):
            return fallback.choice(game, context.seat, request.slot, context.user)
        return replies.order(game, context.seat, request.slot, context.user)

    @changes
    def withdraw(self, game: Game, context: Context, request: requests.Withdraw) -> Reply:
        org, key, before = context.seat, request.slot, game.campaign
        is_done = filing.withdraw(game, org, context.user, request)
        slot = orders.slot_of(before, org, key)
        if not is_done:
            return replies.really_withdraw(game, org, slot)
        was = [*orders.summary(before, org, key, MAX_TEXT)] if key in before.filed(org) else []
        if fallback_key(key) in before.filed(org):
            label, *answers = orders.summary(before, org, fallback_key(key), MAX_TEXT)
            was += [f"If attacked: {label}", *answers]
        return replies.withdrawn(game, org, slot, context.user, was)

    @changes
    def move_earlier(self, game: Game, context: Context, request: requests.MoveEarlier) -> Reply:
        slot = filing.move_earlier(game, context.seat, context.user, request)
        return replies.order(game, context.seat, slot, context.user)

    @handler
    async def swap(self, context: Context, request: requests.Swap) -> Reply:
        async with context.change() as (game, _):
            await game.compute(filing.swap, game, context.user, request)
        return await game.compute(rivals.swapped, game, request.org, context.user, request.slot)

    @handler
    async def if_away(self, context: Context, request: requests.Absence) -> Reply:
        seat, policy = context.seat, absence_screens.policy
        if not request.choice:
            game = await context.game()
            return await game.compute(policy, game, seat, request.page)
        async with context.change() as (game, _):
            lost = await game.compute(filing.set_absence_policy, game, seat, request)
        if lost:
            return await game.compute(absence_screens.before_losing, game, seat, request, lost)
        return await game.compute(policy, game, seat)


def _first_screen(opened: OpenForm) -> Reply | requests.Request:
    if opened.form.first:
        return replies.picker(opened)
    ref = opened.ref
    asked = opened.rare if ref.at == RARE else opened.main
    if not asked and not opened.draft:
        return opened.address(requests.Submit, at=ref.at).request
    # A modal must not file the parts of a draft that it does not show.
    unseen = opened.changed(opened.values) - {each.key for each in asked}
    if unseen or not asked or not inputs.fit_one_modal(asked):
        return editor(opened)
    to = opened.address(requests.Submit, mark=ref.mark if ref.is_order else single_use())
    fields = inputs.inputs(asked, opened.values)
    resumed = "This is your earlier draft, so check every answer." if opened.draft else ""
    return Popup(opened.title, to, inputs.under(f"{resumed} {opened.form.note}".strip(), fields))


def _dismisses(campaign: Campaign, seat: Seat, ref: requests.Open) -> bool:
    if not (ref.prompt and ref.form.isdecimal()):
        return False
    return not acts.answer_form(campaign, seat, ref.prompt, int(ref.form))


def _dismiss(game: Game, context: Context, ref: requests.Open) -> Reply:
    prompt = acts.prompt_of(game.campaign, context.seat, ref.prompt)
    if ref.at != confirmation.SURE and (lost := consequences.of_dismissing(game.campaign, prompt)):
        return confirmation.before_dismissing(game, context.address, ref, lost)
    filing.dismiss(game, context.seat, ref)
    return replies.acted(game, context.seat, context.user, [])


def _in_an_empty_slot(campaign: Campaign, org: Seat, ref: requests.Open) -> requests.Open:
    """A panel in an old message offers a slot that has since been filled: use the next.

    Only for forms that ask something, as a double tap must not file two orders.
    """
    if not ref.is_order or ref.mark or ref.slot not in campaign.filed(org):
        return ref
    if is_fallback(ref.slot):
        return ref  # an empty slot would make it an order
    for slot in orders.slots(campaign, org):
        if slot.key not in campaign.filed(org):
            for form in orders.offered(campaign, org, slot.key):
                asks = any(not inputs.is_rare(each) for each in form.asked(gm=False))
                offered = order_ref(campaign, org, slot.key, form)
                if (offered.form, offered.picks) == (ref.form, ref.picks) and asks:
                    return ref.but(slot=slot.key)
    return ref
