"""What only a GM sees of an org: its aims, and the other orders that its autopilot weighed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.forms.refs import fingerprint, moment
from bot.model import requests
from bot.model.address import Address
from bot.model.game import Game
from bot.screens import aims, panel
from bot.screens.frame import bottom_row
from bot.widgets.controls import MAX_OPTIONS, Option, menu
from bot.widgets.paging import fits, leading
from bot.widgets.screen import Block, Card, Colour, Line, Screen
from engine.api.facts import GM, OrgId
from engine.play import orders
from engine.play.alternatives import alternatives


def gm_panel(game: Game, org: OrgId, user: int, *, slot: str = "", page: int = 0) -> Screen:
    """An org's panel, and under it a card for the GM who runs it or keeps notes on it.

    It is only ever a private answer. The panels that are sent as messages have no such card.
    """
    has_card = org in game.campaign.piloted or game.campaign.aims_of(org).notes
    if not (has_card and game.is_gm(user)) or user in game.holders(org):
        return panel.panel(game, org, user, slot=slot, page=page)
    told = aims.lines(game, org, longest=200)
    head, foot = (
        [aims.HEADING],
        [*_swaps(game, org, user), *bottom_row(game, GM, *aims.button(game, org))],
    )
    shown = panel.panel(game, org, user, slot=slot, page=page, beside=[*head, *told, *foot])
    above = [card.blocks for card in shown.cards]
    if not fits(*above, [*head, *foot]):
        return shown
    body = leading(([line] for line in told), *above, foot, head)
    return Screen([*shown.cards, Card(Colour.PRIVATE, [*head, *body, *foot])])


def swapped(game: Game, org: OrgId, user: int, slot: str) -> Screen:
    order = panel.order_line(game, org, orders.slot_of(game.campaign, org, slot))
    said, below = [Line(f"✅ Changed. {order}")], gm_panel(game, org, user)
    room = fits(said, *(card.blocks for card in below.cards))
    return Screen([Card(Colour.DONE, said), *below.cards]) if room else below


def _swaps(game: Game, org: OrgId, user: int) -> Sequence[Block]:
    """One menu, in which a choice files a whole order."""
    campaign, options = game.campaign, list[Option]()
    if game.ended or org not in campaign.piloted:
        return []
    filed = campaign.filed(org)
    slots = [slot for slot in orders.slots(campaign, org) if slot.key in filed][:MAX_OPTIONS]
    for slot in slots:
        others = alternatives(campaign, org, slot.key, game.dice, by=user)
        for other in islice(others, MAX_OPTIONS // len(slots)):
            new = other.filed(org)[slot.key]
            swap = requests.Swap(
                org=org,
                slot=slot.key,
                moment=moment(campaign),
                fingerprint=fingerprint(filed[slot.key]),
                order=fingerprint(new),
            )
            name, details = panel.order_parts(replace(game, campaign=other), org, slot)
            label = " · ".join([name, *map(campaign.world.name_of, campaign.victims(new.order))])
            options.append(Option(label, Address(game.id, GM, swap), details))
    return menu("Swap an order for…", options)
