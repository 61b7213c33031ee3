from bot.screens import fallback, panel, replies, status
from bot.services import turns
from engine.forms.fields import MAX_TEXT
from engine.play import orders
from engine.play.campaign import Change
from tests.bot.screens.limits import check_screen
from tests.engine.rulesets.etherole.kit import largest

ORG, THE_GM, PLAYER = "org_1", 9 * 10**18, 8 * 10**18


def test_the_longest_orders_fit_with_the_longest_fallbacks():
    game = turns.new_game(Change(largest(), []), guild_id=1, channel_id=10**18, gm=THE_GM)
    war = {"action": "warfare", "target": "org_2", "asset": "human", "risk_material": 12}
    war |= {"risk_human": 12, "capture": True, "covert": True, "narration": "*" * MAX_TEXT}
    for slot in orders.slots(game.campaign, ORG):
        answers = war | ({"if_attacked": war} if slot.takes_fallback else {})
        game.campaign = orders.file(
            game.campaign, ORG, slot.key, "warfare", answers, by=THE_GM, gm=True
        )
    check_screen(panel.panel(game, ORG, PLAYER))
    check_screen(replies.order(game, ORG, "round5", PLAYER))
    check_screen(fallback.choice(game, ORG, "round5+", PLAYER))
    check_screen(status.status(game, THE_GM, []))
