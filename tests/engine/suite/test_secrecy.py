"""To a bystander, a step with an undiscovered secret order looks exactly like one with a pass."""

from collections import Counter

from engine.api.facts import GM, PUBLIC, seen_by
from engine.play import orders, turns
from engine.play.campaign import Change
from tests.engine.suite.games import for_games
from tests.engine.suite.secrecy import passing, watched_changes
from tests.engine.suite.views import catching_up, view


def named(campaign, move):
    """The orgs that a move names, in any field."""
    written = move.model_dump_json()
    return {org for org in campaign.world.orgs if f'"{org}"' in written}


def apart(campaign, actor, targets):
    """Without the orders that a secret may rightly spoil: the targets', and any against either."""
    for org in campaign.world.orgs.keys() - {actor}:
        kept = {
            slot: filed
            for slot, filed in campaign.filed(org).items()
            if org not in targets and not named(campaign, filed.order) & {actor, *targets}
        }
        campaign = campaign.with_orders(org, kept)
    for org in targets:
        for slot in orders.slots(campaign, org):
            campaign = passing(campaign, org, slot.key)
    return campaign


def secret_plans(kit, player, campaign):
    """Campaigns in which one org has a secret order due, with that org and the order's slot."""
    for org in campaign.world.orgs:
        for slot in (slot.key for slot in orders.slots(campaign, org) if slot.due):
            tries = (player.order(campaign.with_orders(org, {}), org, slot) for _ in range(5))
            secret = (each for each in tries if each and kit.is_secret(each.orders_of(org)[slot]))
            if plan := next(secret, None):
                yield plan, org, slot
                # A secret order that an edit has made impossible must fail in secret too.
                edited = (player.edit(plan, org) or Change(plan, [])).campaign
                if slot in edited.filed(org) and orders.review(edited, org, slot).problem:
                    yield edited, org, slot


def test_an_undiscovered_secret_order_looks_to_a_bystander_as_a_pass_does(ruleset, kit):
    unseen = Counter()

    def check(player, campaign):
        for _ in range(3):
            for plan, org, slot in secret_plans(kit, player, player.file(campaign).campaign):
                compare(plan, org, slot, player.dice)
            campaign = player.after(campaign, resolves=1)

    def compare(plan, org, slot, dice):
        order = plan.orders_of(org)[slot]
        targets = named(plan, order)
        plan = apart(plan, org, targets)
        idle = passing(plan, org, slot)
        others = [seat for seat in (PUBLIC, *plan.world.orgs) if seat != org]
        for seat in others:
            assert view(Change(plan, []), seat) == view(Change(idle, []), seat)

        done, passed = turns.step(plan, dice), turns.step(idle, dice)
        entitled = {*targets, *kit.entitled(plan, org, order, done)}
        for seat in others:
            one, other = (watched_changes(e, {"", org, *targets}, seat) for e in (done, passed))
            if seat not in entitled and one == other:
                assert view(done, seat) == view(passed, seat), f"{seat} can tell {order!r}"
                unseen[order.action] += seat != PUBLIC and view(done, GM) != view(passed, GM)

    for_games(ruleset, 10, check)
    assert set(+unseen) == set(kit.SECRET_ACTIONS)


def test_what_a_seat_was_not_told_is_in_neither_its_dossiers_nor_its_standings(ruleset):
    withheld = Counter()

    def check(player, campaign):
        changes = list(player.play(campaign, resolves=3))
        now, facts = changes[-1].campaign, [fact for each in changes for fact in each.facts]
        for seat in (PUBLIC, *now.world.orgs):
            told = seen_by(seat, facts)
            assert catching_up(now, seat, facts) == catching_up(now, seat, told)
            withheld[seat] += len(facts) - len(told)

    for_games(ruleset, 3, check)
    assert len(+withheld) > 1
