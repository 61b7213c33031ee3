"""Choosing what an org does in an order's place if it is attacked."""

from bot.model.game import Game
from bot.screens import panel
from bot.screens.frame import bottom_row, header
from bot.screens.receipt import edit_buttons, show_order
from bot.widgets.controls import Button, buttons
from bot.widgets.screen import Block, Colour, Line, Screen, screen, small
from engine.api.facts import OrgId
from engine.base.text import bold
from engine.play import orders
from engine.play.filed import slot_key


def choice(game: Game, org: OrgId, key: str, user: int) -> Screen:
    campaign, slot = game.campaign, slot_key(key)
    orders.slot_of(campaign, org, key)  # refuses if there can be no fallback here
    order = bold(campaign.named(campaign.filed(org)[slot].order))
    blocks: list[Block] = [
        *header(game, f"If {campaign.world.name_of(org)} is attacked"),
        Line(
            f"A {bold('fallback')} takes the place of {order} if you know that you were attacked "
            f"before {orders.slot_of(campaign, org, slot).label}.",
            gap=True,
        ),
        small("Rivals learn nothing of one that is not used."),
    ]
    if filed := campaign.filed(org).get(key):
        blocks.append(Line(panel.fallback_line(game, org, slot), gap=True))
        blocks += [small(f"Filed by {panel.filer(filed)}")] if filed.by != user else []
        blocks += buttons(*edit_buttons(game, org, key, user))
    return screen(
        Colour.PANEL,
        *blocks,
        Line("Or choose a replacement:" if filed else "Choose the fallback:", gap=True),
        *panel.actions(game, org, key),
        *bottom_row(game, org, Button("‹ Back", show_order(game, org, slot))),
    )
