import pytest

from engine.api.facts import GM, PUBLIC
from engine.api.ruleset import Outcome
from engine.base.model import Refusal
from engine.play import answering, autopilot, reports, turns, undo
from engine.play.dealings.offers import MAX_A_TURN
from engine.rulesets.reign import conquest
from tests.engine.play.rivals.port import FERRY, HAND, MILL, RIVAL, Port
from tests.engine.play.test_undo import Deed
from tests.engine.table import Seated, found

FAIR = {"give": {"material": 2}, "get": {"territory": 1}}
ENEMY, FRIEND = ({"stances": {"Red Hand": each}} for each in ("enemy", "friend"))


def answer(terms, **rival):
    return Port(**rival).act(HAND, "offer", to=RIVAL, **terms).month().facts[0]


@pytest.mark.parametrize(
    ("terms", "rival", "kind"),
    [
        (FAIR, {}, "deal"),
        (FAIR | {"give": {"material": 1}}, {}, "deal_declined"),
        (FAIR, ENEMY, "deal_declined"),
        (FAIR, {"agenda": [{"raise": "territory", "to": 9}]}, "deal_declined"),
        ({"give": {"material": 1}}, ENEMY, "deal"),
        ({"get": {"material": 1}}, FRIEND, "deal_declined"),
        ({"pact": 3}, {"temperament": "aggressive"}, "deal"),
        ({"pact": 6}, {"temperament": "aggressive"}, "deal_declined"),
        ({"pact": 100}, FRIEND, "deal"),
        ({"pact": 2}, ENEMY, "deal_declined"),
        ({"pact": 2, "give": {"material": 1}}, ENEMY, "deal"),
    ],
)
def test_it_takes_a_fair_offer_as_the_resolve_begins(terms, rival, kind):
    assert answer(terms, **rival).event.kind == kind


def test_it_refuses_in_the_same_words_whatever_the_cause():
    causes = [ENEMY, {"territory": 0}, {"territory": 1}, {"material": 12}]
    first, *rest = (answer(FAIR, **cause) for cause in causes)
    assert first.event.kind == "deal_declined"
    assert rest == [first] * 3


def test_it_weighs_one_offer_from_each_org_in_a_turn_at_either_pace():
    port = Port().act(HAND, "offer", to=RIVAL, **FAIR).act(HAND, "offer", to=RIVAL, **FAIR)
    port.campaign = port.campaign.but(pace="step")
    kinds = [fact.event.kind for fact in port.act(MILL, "offer", to=RIVAL, pact=1).month().facts]
    assert [kind for kind in kinds if "deal" in kind] == ["deal", "deal_declined", "deal"]
    gift = {"to": RIVAL, "give": {"material": 1}}
    assert "declines" in port.act(HAND, "offer", **gift).month().told(HAND)
    assert "agree on a gift" in port.act(HAND, "offer", **gift).month().told(HAND)


def test_it_buys_at_a_fair_price_by_the_rulesets_own_act():
    assert Port().act(HAND, "sell", buyer=RIVAL).month()[RIVAL].territory == 7


def test_an_offer_that_the_gm_made_for_it_stays_open():
    assert Port().act(RIVAL, "offer", to=HAND, pact=2).month().prompts(HAND)


def spying(seed="", **rival):
    return Port(seed, mental=9, **rival).order(HAND, "extract", covert=True).month()


def test_it_exposes_an_enemys_secret_in_the_next_report_and_keeps_a_friends():
    assert "Rival exposes a secret of Month 1" in spying(**ENEMY).month().told(PUBLIC)
    kept = spying(**FRIEND).month()
    assert "exposes" not in kept.told(PUBLIC)
    assert kept.campaign.waiting_for(GM) == []


def test_it_exposes_any_neutrals_attack_and_only_some_of_their_other_secrets():
    raided = (Port(n, mental=9).attack(HAND, MILL, covert=True).month(2) for n in range(8))
    assert all("exposes" in port.told(PUBLIC) for port in raided)
    assert {"exposes" in spying(n).month().told(PUBLIC) for n in range(12)} == {True, False}


def test_the_gm_is_not_asked_about_a_rivals_secret_but_can_decide_first():
    port = spying(**ENEMY)
    assert [part.heading for part in reports.for_gm(port.campaign, port.facts)] == ["In secret"]
    assert "exposes" not in port.press(RIVAL, "Dismiss").month().told(PUBLIC)


def test_it_leaves_a_players_prompts_alone():
    port = Port().act(MILL, "offer", to=HAND, **FAIR)
    assert answering.by_rivals(port.campaign, port.dice).campaign == port.campaign


def companies(**first):
    table, sheet = Seated(), {"might": 2, "treasure": 3, "influence": 1, "territory": 3}
    sheets = [sheet | {"sovereignty": 3} | each for each in (first, {})]
    campaign = found("reign", sheets, {}, ["Rival", "Red Hand"]).campaign
    table.campaign = autopilot.set_piloted(campaign, [RIVAL], table.dice)
    return table


def test_it_declines_a_merger():
    table = companies().act(HAND, "merge", partner=RIVAL)
    after = turns.resolve(table.campaign, table.dice).campaign
    assert (list(after.world.orgs), after.waiting_for(HAND)) == ([RIVAL, HAND], [])


def test_it_claims_spoils_for_its_agenda_and_its_weakness_without_asking_the_gm():
    table = companies(agenda=[{"raise": "treasure", "to": 5}])
    world = table.campaign.world.with_org(table[RIVAL].but(spoils=(2,)))
    won = table.campaign.after(Outcome(world, [conquest.offer(RIVAL, 2)])).campaign
    table.campaign = answering.by_rivals(won, table.dice).campaign
    assert (table[RIVAL].treasure, table[RIVAL].influence, table.campaign.prompts) == (4, 2, {})


@pytest.mark.parametrize(
    ("table", "act", "terms"),
    [(Port, "offer", {"to": RIVAL, "pact": 1}), (companies, "merge", {"partner": RIVAL})],
)
def test_offering_and_withdrawing_cannot_flood_a_rival(table, act, terms):
    table = table()
    for _ in range(MAX_A_TURN):
        table.act(HAND, act, **terms).press(HAND, "Withdraw")
    with pytest.raises(Refusal, match="10 offers this turn, which is the limit"):
        table.act(HAND, act, **terms)
    table.campaign = turns.resolve(table.campaign.but(pace="turn"), table.dice).campaign
    assert table.act(HAND, act, **terms).prompts(RIVAL)


def test_it_makes_no_pact_that_the_gms_order_for_it_would_break():
    port = Port().attack(RIVAL, HAND).act(HAND, "offer", to=RIVAL, pact=2).month()
    assert port.facts[0].event.kind == "deal_declined"
    port = Port().attack(RIVAL, MILL).act(HAND, "offer", to=RIVAL, pact=2).month()
    assert port.facts[0].event.kind == "deal"


def held_for_months():
    """Its finder had a player then. A save from before rivals answered holds the same."""
    port = Port(mental=9, **ENEMY)
    port.campaign = autopilot.set_piloted(port.campaign, [], port.dice)
    return port.order(HAND, "extract", covert=True).month(3)


def test_a_secret_that_was_held_before_the_autopilot_took_over_is_left_to_the_gm():
    port = held_for_months()
    port.campaign = autopilot.set_piloted(port.campaign, [RIVAL], port.dice)
    assert "exposes" not in port.month().told(PUBLIC)
    assert "exposes" in port.press(RIVAL, "Expose").told(PUBLIC)


def test_it_decides_about_an_old_secret_that_has_just_been_shared_with_it():
    port = held_for_months()
    port.campaign = autopilot.set_piloted(port.campaign, [MILL], port.dice)
    port.act(GM, "aims", org=MILL, enemies=[HAND]).act(RIVAL, "share", to=MILL)
    assert "Old Mill exposes" in port.month().told(PUBLIC)


@pytest.mark.parametrize("seated", [[HAND, MILL, FERRY], [MILL, FERRY]])
def test_the_same_dice_give_the_same_answers_and_month_even_if_the_offerer_has_left(seated):
    port = spying(**ENEMY).act(MILL, "offer", to=RIVAL, pact=2)
    port.act(HAND, "offer", to=RIVAL, give={"material": 1})
    port.act(GM, "aims", org=HAND, enemies=[FERRY])
    deed = Deed(port.campaign, port.month().campaign)
    undone = undo.take_back(deed.after, [deed], seated, port.dice, reroll=False)
    again = turns.resolve(undone.campaign, port.dice)
    assert again.campaign.world == port.campaign.world
    assert [fact.event for fact in again.facts] == [fact.event for fact in port.facts]
