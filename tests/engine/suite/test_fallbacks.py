"""To everyone else, a fallback that is not used looks exactly like none."""

from collections import Counter

from engine.api.facts import PUBLIC
from engine.play import orders, turns
from engine.play.campaign import Campaign, Change
from engine.play.events import FellBack
from engine.play.filed import fallback_key
from tests.engine.suite.games import for_games
from tests.engine.suite.views import view


def with_fallbacks(player, campaign, org):
    for slot in orders.slots(campaign, org):
        if slot.takes_fallback and slot.key in campaign.filed(org):
            campaign = player.order(campaign, org, fallback_key(slot.key)) or campaign
    return campaign


def is_used(step):
    return any(isinstance(f.event, FellBack) and f.event.state == "used" for f in step.facts)


def test_an_unused_fallback_looks_to_everyone_else_like_nothing(ruleset):
    seen = Counter()

    def check(player, campaign):
        plain = player.file(campaign).campaign
        for org in plain.world.orgs:
            seen["slots"] += any(slot.takes_fallback for slot in orders.slots(plain, org))
            if (guarded := with_fallbacks(player, plain, org)) != plain:
                assert Campaign.model_validate_json(guarded.model_dump_json()) == guarded
                compare(Change(guarded, []), Change(plain, []), org, player.dice)

    def compare(guarded, plain, org, dice):
        turn = plain.campaign.world.turn
        while not is_used(guarded):
            assert guarded.campaign.world == plain.campaign.world
            for seat in {PUBLIC, *plain.campaign.world.orgs} - {org}:
                assert view(guarded, seat) == view(plain, seat)
            if plain.campaign.world.turn > turn:
                seen["unused"] += 1
                return
            guarded, plain = (turns.step(each.campaign, dice) for each in (guarded, plain))
        seen["used"] += 1

    for_games(ruleset, 25, check)
    assert set(+seen) in (set(), {"slots", "used", "unused"})
