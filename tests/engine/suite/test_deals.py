"""In every ruleset, deals keep the sum of goods, and secret ones look to others like nothing."""

from collections import Counter

from engine.api.deals import Agreed
from engine.api.dice import Dice
from engine.api.facts import PUBLIC
from engine.play import acts, scenario, turns
from engine.play.campaign import Change
from tests.engine.suite.games import for_games, samples
from tests.engine.suite.player import Player, sample
from tests.engine.suite.views import view

WITH_SECRETS = {"etherole", "reign", "operations", "mandate", "custom"}


def holding_secrets(ruleset, count):
    """Samples in which two turns of random orders have left some org with a secret."""
    found = []
    for seed in range(200 if ruleset.name in WITH_SECRETS else 0):
        player, campaign = Player(seed), sample(ruleset)
        for _ in range(2):
            campaign = turns.resolve(player.file(campaign).campaign, player.dice).campaign
        if secrets := {key: fact for key, fact in campaign.prompts.items() if fact.prompt.secret}:
            found.append((player, campaign.but(prompts=secrets)))
        if len(found) == count:
            break
    return found


def total_goods(campaign):
    world = campaign.world
    held = (Counter({k: g.held for k, g in world.goods(org).items()}) for org in world.orgs)
    return sum(held, Counter())


def dealing(player, campaign):
    seat = player.random.choice(list(campaign.world.orgs))
    forms = [form for form in acts.forms(campaign, seat) if form.model.dealing]
    return player.act(campaign, seat, forms)


def then(change, seat, action, dice, **answers):
    """One more act, or an answer to the seat's newest prompt."""
    campaign = change.campaign
    if action == "accept":
        prompt = campaign.waiting_for(seat)[-1].prompt
        after = acts.answer(campaign, seat, prompt.id, 0, {}, dice, gm=False)
    else:
        after = acts.act(campaign, seat, action, answers, dice, gm=False)
    return Change(after.campaign, [*change.facts, *after.facts])


def assert_unseen(done, idle, sides, dice):
    """Nor does it show in an offer that one of the sides goes on to make."""
    for seat in {PUBLIC, *idle.campaign.world.orgs} - set(sides):
        assert view(done, seat) == view(idle, seat)
        assert done.campaign.acts.get(seat) == idle.campaign.acts.get(seat)
        for side in sides if seat != PUBLIC else ():
            one, other = (then(each, side, "offer", dice, to=seat, pact=1) for each in (done, idle))
            assert view(one, seat) == view(other, seat)


def test_random_play_makes_every_dealing_and_none_creates_or_destroys_goods(ruleset):
    moved = set()

    def check(player, campaign):
        for _ in range(4):
            campaign = turns.resolve(player.file(campaign).campaign, player.dice).campaign
            campaign = campaign.but(
                prompts={k: f for k, f in campaign.prompts.items() if f.prompt.secret}
            )
            for _ in range(8):
                move = player.random.choice([dealing, type(player).answer])
                if change := move(player, campaign):
                    assert total_goods(change.campaign) == total_goods(campaign)
                    agreed = (fact for fact in change.facts if isinstance(fact.event, Agreed))
                    moved.update(each.rating for fact in agreed for each in fact.changes)
                    campaign = change.campaign

    made = for_games(ruleset, 6, check)
    for player, campaign in holding_secrets(ruleset, 1):
        for change in filter(None, (dealing(player, campaign) for _ in range(40))):
            assert total_goods(change.campaign) == total_goods(campaign)
        made += player.made
    assert {"offer", "counter", "accept", "reject"} <= made.keys()
    assert ("share" in made) == (ruleset.name in WITH_SECRETS)
    tracks = (each for start in samples(ruleset) for each in start.world.house.tracks.items())
    assert moved == {*ruleset.org.tradeable, *(key for key, track in tracks if track.tradeable)}


def test_a_secret_deal_looks_to_everyone_else_like_nothing(ruleset):
    def check(player, campaign):
        for _ in range(2):
            idle = Change(player.file(campaign).campaign, [])
            ours, theirs = player.random.sample(list(campaign.world.orgs), 2)
            room = campaign.world.goods(theirs)
            spare = campaign.world.goods(ours).items()
            give = {k: 1 for k, g in spare if g.held and k in room and room[k].held < g.high}
            terms = {"to": theirs, "pact": 3, "give": give, "secret": True, "text": "Hush"}
            offered = then(idle, ours, "offer", player.dice, **terms)
            done = then(offered, theirs, "accept", player.dice)
            assert list(done.campaign.known(ours).pacts) == [theirs]
            for change in (offered, done):
                assert_unseen(change, idle, (ours, theirs), player.dice)
            campaign = turns.step(idle.campaign, player.dice).campaign

    for_games(ruleset, 2, check)


def test_a_secret_pact_changes_nothing_that_others_see_of_the_next_turn(ruleset):
    def check(player, campaign):
        idle = Change(player.file(campaign).campaign, [])
        ours, theirs, *others = campaign.world.orgs
        offered = then(idle, ours, "offer", player.dice, to=theirs, pact=2, secret=True)
        done = then(offered, theirs, "accept", player.dice)
        one, other = (turns.resolve(each.campaign, player.dice) for each in (done, idle))
        for seat in (PUBLIC, *others):
            assert view(one, seat) == view(other, seat)

    for_games(ruleset, 4, check)


def test_a_shared_secret_looks_to_everyone_else_like_nothing(ruleset):
    games = holding_secrets(ruleset, 2)
    assert len(games) == (2 if ruleset.name in WITH_SECRETS else 0)
    for player, campaign in games:
        idle, org = Change(campaign, []), next(iter(campaign.prompts.values())).prompt.seat
        for to in (rival.value for rival in campaign.rivals(org)):
            done = then(idle, org, "share", player.dice, to=to)
            assert view(done, to) != view(idle, to)
            assert_unseen(done, idle, (org, to), player.dice)


def test_a_scenario_offers_accepts_and_rejects_by_name(ruleset):
    first, second, *_ = sample(ruleset).world.orgs.values()
    offer = {"org": first.name, "action": "offer", "to": second.name, "give": {}, "get": {}}
    written = [
        *(offer | {"pact": n, "text": "Peace?", "secret": True} for n in (2, 3, 4)),
        {"org": first.name, "action": "reject"},
        {"org": second.name, "action": "accept"},
        {"org": second.name, "action": "reject"},
    ]
    file = scenario.sample(ruleset).but(turn=(scenario.Turn(acts=written),))
    [(_, change)] = scenario.play(file, Dice(""))
    assert change.campaign.known(first.id).pacts[second.id].until == 3
    assert not any(fact.event.action == "offer" for fact in change.campaign.prompts.values())
