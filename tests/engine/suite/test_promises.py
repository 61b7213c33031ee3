"""What a receipt, a panel or the GM's screen promises is what resolving alone then does."""

from contextlib import suppress

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.forms.form import action_of
from engine.play import absence, acts, orders, turns
from tests.engine.suite.games import for_games


def alone(player, campaign):
    """One org at the start of a turn in mid-game. The others pass wherever they can."""
    campaign = player.after(campaign.but(pace="turn"), resolves=player.random.randint(0, 3))
    campaign = campaign.but(orders={}, piloted=(), policies={})
    org = player.random.choice(list(campaign.world.orgs) or [None])
    for other in (each for each in campaign.world.orgs if each != org):
        for slot in orders.owed(campaign, other):
            with suppress(Refusal):
                campaign = orders.file(campaign, other, slot.key, "pass", {}, by=1, gm=True)
    return campaign, org


def test_a_turn_does_what_was_promised(ruleset, kit):
    checked = set()

    def check(player, campaign):
        campaign, org = alone(player, campaign)
        for _ in range(6 if org else 0):
            filed = player.fill_slots(campaign, org, enough=3)
            if filed.filed(org) and player.random.random() < 0.3:
                slot = player.random.choice(list(filed.filed(org)))
                filed = orders.withdraw(filed, org, slot, gm=True)
            checked.update(kit.check_promises(filed, org, turns.resolve(filed, player.dice)))

    for count in 20, 80:  # some promises are seldom made
        if checked != set(kit.PROMISES):
            for_games(ruleset, count, check)
    assert checked == set(kit.PROMISES)


def test_an_empty_slot_gets_the_standing_order_only_if_the_panel_said_so(ruleset):
    said = set()

    def check(player, campaign):
        campaign, org = alone(player, campaign)
        with suppress(Refusal):
            kept = absence.keep_filed(player.fill_slots(campaign, org, enough=3), org)
            campaign = turns.resolve(kept, player.dice).campaign
            filled = absence.fill_slots(campaign, player.dice).campaign.orders_of(org)
            for slot in orders.owed(campaign, org):
                promise = absence.if_empty(campaign, org, slot)
                order = filled.get(slot.key)
                assert promise.startswith("the standing order") == bool(order)
                assert not order or campaign.label_of(order) in promise
                said.add(bool(order))

    for_games(ruleset, 15, check)
    assert True in said


def test_an_act_is_marked_as_the_gms_if_only_the_gm_is_offered_it(ruleset):
    offered = {}

    def check(player, campaign):
        for change in player.play(campaign, resolves=6):
            campaign = change.campaign
            for seat in (GM, *campaign.world.orgs):
                for form in acts.forms(campaign, seat):
                    offered.setdefault(action_of(form.model), set()).add(seat == GM)
            for prompt in (fact.prompt for fact in campaign.prompts.values()):
                for answer in prompt.answers:
                    offered.setdefault(answer.action, set()).add(prompt.seat == GM)

    for_games(ruleset, 6, check)
    marked = {action_of(act): act.gm_only for act in ruleset.acts if action_of(act) in offered}
    assert marked == {action: offered[action] == {True} for action in marked}
