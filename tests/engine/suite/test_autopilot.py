"""The autopilot plays well, from only what its seat knows, for aims that only the GM knows."""

from engine.api.deals import Deal
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.forms.answers import read
from engine.play import acts, aims, answering, autopilot, turns, undo
from engine.play.absence import with_policy
from engine.play.campaign import Change
from engine.play.filed import AbsencePolicy
from tests.benchmarks.autopilot import measures, years
from tests.engine.play.test_undo import Deed
from tests.engine.suite.books import held
from tests.engine.suite.games import for_games
from tests.engine.suite.player import sample
from tests.engine.suite.views import view

YEARS = 8
DICE, MARKER, AWAY = Dice("aims"), "Hidden Tower", AbsencePolicy(autopilot=True)


def test_the_autopilot_ends_a_year_clearly_better_off_than_random_play(ruleset):
    [start] = years.of_sample(ruleset, {})
    orgs = list(start.world.orgs)

    def end(way, seed):
        return measures.end_of(years.play(start, orgs[seed % len(orgs)], way, seed))

    leads = [end(years.AUTOPILOT, seed) - end(years.RANDOM, seed) for seed in range(YEARS)]
    lead, uncertainty = measures.estimate(leads)
    assert lead > uncertainty


def with_every_aim(campaign, org):
    """An agenda of each kind that the ruleset can pursue, an enemy and a friend."""
    pursuits, (enemy, *_, friend) = aims.pursuits_of(campaign, org), campaign.rivals(org)
    agenda = [
        *([{"build": MARKER, "points": 2}] if pursuits.builds else []),
        *({"take": key, "from": enemy.value} for key in list(pursuits.takes)[:1]),
        *({"raise": key} for key in list(pursuits.raises)[:1]),
    ]
    stances = {"enemies": [enemy.value], "friends": [friend.value]}
    answers = {"org": org, "notes": MARKER, "agenda": agenda, **stances}
    return acts.act(campaign, GM, "aims", answers, DICE, gm=True)


def decisions(campaign, org, rival):
    """Its orders with their reasons, and what it would say to a pact."""
    offered = acts.act(campaign, rival, "offer", {"to": org, "pact": 3}, DICE, gm=True).campaign
    answered = answering.by_rivals(offered.but(piloted=(org,)), DICE)
    answers = [fact for fact in answered.facts if isinstance(fact.event, Deal)]
    fresh = campaign.with_orders(org, {}).but(piloted=(org,))
    return autopilot.pilot(fresh, org, DICE).filed(org), answers


def seen_of(campaign, rival, org):
    return campaign.profile(rival, org), campaign.world.tracks_of(rival, org)


def test_a_rivals_hidden_sheet_orders_and_aims_change_nothing_that_the_autopilot_decides(ruleset):
    compared = []

    def check(player, campaign):
        org, rival, *_ = campaign.world.orgs
        campaign = with_every_aim(campaign, org).campaign
        campaign = autopilot.set_piloted(campaign, [org], player.dice)
        for _ in range(3):
            campaign = turns.resolve(player.file(campaign).campaign, player.dice).campaign
            losses = [{key: -1} for key, n in held(campaign.world, rival, GM).items() if n > 1]
            plotting = with_every_aim(player.fill_slots(campaign, rival), rival).campaign
            decided = decisions(campaign, org, rival)
            for loss in ({}, *losses):
                other = plotting.but(world=plotting.world.gaining(rival, loss))
                if seen_of(other, rival, org) == seen_of(campaign, rival, org):
                    assert decisions(other, org, rival) == decided
                    compared.append(loss and all(decided))

    for_games(ruleset, 2, check)
    assert any(compared)


def test_aims_look_like_nothing_to_every_other_seat_and_to_a_player_seated_later(ruleset):
    start = sample(ruleset).but(aims={})
    org = next(iter(start.world.orgs))
    plain = autopilot.set_piloted(start, [org], DICE)
    aimed = with_every_aim(plain, org)
    assert MARKER not in repr(aimed.facts)

    def seated(campaign):
        return autopilot.set_piloted(campaign, (), DICE)

    for seat in (PUBLIC, *start.world.orgs):
        seen = view(Change(seated(aimed.campaign), aimed.facts), seat)
        assert seen == view(Change(seated(plain), []), seat)
    absent = (with_policy(seated(each), org, AWAY) for each in (aimed.campaign, plain))
    with_aims, without = (turns.resolve(each, DICE) for each in absent)
    assert view(with_aims, org) == view(without, org)
    assert with_aims.campaign.world == without.campaign.world


def test_founding_from_a_preset_gives_an_agenda_that_the_ruleset_can_pursue(ruleset):
    start = sample(ruleset)
    for preset in ruleset.presets:
        answers = {"preset": preset.label, "name": "Newcomer"}
        founded = acts.act(start, GM, "found", answers, DICE, gm=True).campaign
        *others, new = founded.world.orgs
        assert founded.aims_of(new).agenda == tuple(preset.agenda)
        assert preset.agenda or not ruleset.pursuits.kinds
        assert aims.read(founded, new, aims.record(founded, new)) == founded.aims_of(new)
        deed = Deed(start, founded)
        assert undo.take_back(founded, [deed], others, DICE, reroll=False).campaign == start


def test_the_benchmark_counts_an_orgs_habits(ruleset):
    equals = years.of_equals(sample(ruleset))
    given, ratings = measures.habits(years.play(equals, "", years.AUTOPILOT, 0), "org_1")
    assert given.total() >= years.TURNS / 4
    assert ratings.keys() >= equals.sheet("org_1").ratings.keys()


def test_the_house_rules_that_a_ruleset_recommends_are_ones_that_it_has(ruleset):
    rules = read(ruleset.rules, ruleset.recommended).model_dump(mode="json")
    assert ruleset.recommended.items() <= rules.items()
