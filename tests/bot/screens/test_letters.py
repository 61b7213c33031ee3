"""The longest letters, between the orgs with the longest names, fit Discord."""

import pytest

from bot.model import requests
from bot.screens import letters
from bot.screens.correspondence import PAGE, correspondence
from bot.services import turns
from engine.api.facts import GM
from engine.forms.fields import MAX_NAME, MAX_TEXT
from engine.play.campaign import Change
from engine.play.dealings.letters import Letter
from engine.rulesets import RULESETS
from tests.bot.screens.limits import check_screen
from tests.engine.suite.kits import kit_of


@pytest.mark.parametrize("readers", [3, 24])
@pytest.mark.parametrize("marks", ["*", "🏯", "א*", "*" * 49 + "\n"])
def test_every_screen_of_letters_fits(marks, readers):
    campaign, name = kit_of(RULESETS["reign"]).largest(), (marks.strip() * MAX_NAME)[:MAX_NAME]
    world = campaign.world.with_org(*(org.but(name=name) for org in campaign.world.orgs.values()))
    game = turns.new_game(
        Change(campaign.but(world=world, name=name), []), guild_id=1, channel_id=2, gm=3
    )
    writer, *to = list(world.orgs)[: readers + 1]
    text = (marks * MAX_TEXT)[:MAX_TEXT]
    letter = Letter(turn=1, writer=writer, readers=to, text=text, hidden="writer", token="f" * 16)
    arrived = [letter.but(reported=True)] * 2 * PAGE
    for screen in (
        letters.sent(game, writer, letter),
        letters.digest(game, arrived),
        *letters.delivery(game, to[0], arrived),
        *letters.for_the_gm(game, letter, to),
        *(
            correspondence(game, seat, requests.Letters(rival=to[1]), arrived)
            for seat in (GM, writer)
        ),
        correspondence(game, to[0], requests.Letters(), arrived),
    ):
        check_screen(screen)
