"""Whatever is legally done to a campaign, it stays one that can be shown, saved and played."""

from engine.api.covert import Covert
from engine.api.facts import GM, PUBLIC
from engine.api.house.tracks import Track
from engine.api.house_orders.events import Performed
from engine.forms.fields import Kind, questions
from engine.forms.form import action_of
from engine.play import autopilot, orders
from engine.play.campaign import FACTS, Campaign, event_kinds
from engine.play.filed import AUTOPILOT
from tests.engine.suite.games import for_games
from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player
from tests.engine.suite.views import view


def reloaded(campaign):
    return Campaign.model_validate_json(campaign.model_dump_json())


def test_every_number_on_a_sheet_declares_the_floor_that_a_reload_checks(ruleset):
    asked = [
        each for top in (*questions(ruleset.org), *questions(Track)) for each in (top, *top.row)
    ]
    numbers = [each for each in asked if each.kind is Kind.NUMBER and each.choices is None]
    assert numbers
    assert [each.key for each in numbers if each.low is None] == []


def test_random_legal_play_never_crashes_or_leaves_a_range(ruleset):
    # A kit can bring within reach the moves that eight turns of the sample would not.
    on_the_brink = getattr(kit_of(ruleset), "on_the_brink", lambda campaign: campaign)

    def check(player, campaign):
        for change in player.play(on_the_brink(campaign), resolves=8):
            campaign, world = change.campaign, change.campaign.world
            # The rules change a world without validating it, so this is where a range is checked.
            assert reloaded(campaign) == campaign
            stored = FACTS.dump_json(tuple(change.facts), exclude_defaults=True)
            assert [*FACTS.validate_json(stored, context=event_kinds(ruleset.name))] == change.facts
            seats = [GM, PUBLIC, *world.orgs]
            told = {seat for fact in change.facts for seat in fact.audience}
            assert told <= {*seats, *world.retired}
            seat = player.random.choice(seats)
            view(change, seat)
            for slot in campaign.filed(seat):
                if player.random.random() < 0.1 and not orders.review(campaign, seat, slot).problem:
                    orders.odds(campaign, seat, slot)

    made = for_games(ruleset, 25, check)
    moves = {*map(action_of, (*ruleset.orders, *ruleset.acts)), "found", "edit", "retire"}
    assert moves - made.keys() == set()


def test_a_save_plays_on_exactly_as_the_campaign_would_have(ruleset):
    saved = []

    def check(player, campaign):
        campaign = player.file(player.after(campaign, resolves=3)).campaign
        seed = player.random.random()
        assert list(Player(seed).play(reloaded(campaign), 2)) == list(
            Player(seed).play(campaign, 2)
        )
        saved.append(campaign)

    for_games(ruleset, 8, check)
    assert any(campaign.orders for campaign in saved)


def test_a_player_could_have_filed_every_order_of_the_autopilot(ruleset):
    actions = set()

    def check(player, campaign):
        for change in player.play(campaign, resolves=5):
            for org in change.campaign.world.orgs:
                refile(autopilot.unpilot(change.campaign, org), org, player.dice)

    def refile(campaign, org, dice):
        for slot, filed in autopilot.pilot(campaign, org, dice).filed(org).items():
            if filed.by == AUTOPILOT:
                order, gm = filed.order, orders.slot_of(campaign, org, slot).gm_only
                answers = order.model_dump(mode="json")
                # Only the GM can give some projects a goal, and they wrote this one's aim.
                aimed_at = {aim.build for aim in campaign.aims_of(org).agenda}
                gm = gm or bool(answers.get("goal") and answers.get("name") in aimed_at)
                campaign = orders.file(campaign, org, slot, order.action, answers, by=1, gm=gm)
                assert campaign.orders_of(org)[slot] == order
                actions.add(order.action)

    for_games(ruleset, 4, check)
    assert actions - {"pass"}


def test_random_games_play_house_actions_openly_and_covertly(ruleset):
    played = set()

    def check(player, campaign):
        for change in player.play(campaign, resolves=4):
            for event in (fact.event for fact in change.facts):
                if isinstance(event.deed if isinstance(event, Covert) else event, Performed):
                    played.add(type(event))

    for_games(ruleset, 4, check)
    assert played == ({Performed, Covert} if ruleset.has_house_actions else set())
