import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, Answer, Prompt, told
from engine.api.ruleset import Outcome
from engine.base.model import Refusal
from engine.base.text import plain
from engine.play import acts, consequences, scenario
from engine.play.dealings.offers import MAX_OPEN
from engine.play.events import Recorded
from engine.rulesets import RULESETS
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, Table, attack, org, start

TRADE = {"give": {"material": 3}, "get": {"territory": 1}}


def offered(ours=None, theirs=None, **terms):
    table = start(ours or org(), theirs or org(), org())
    return table.act(PACT, "offer", to=HAND, **(terms or TRADE))


def shown(table):
    return plain("\n".join(consequences.of_accepting(table.campaign, table.prompts(HAND)[0].id)))


def test_a_trade_moves_goods_both_ways_once_it_is_accepted_and_everyone_is_told():
    assert (offered().ratings(PACT), offered().told(MILL)) == ((8, 4, 4), "")
    table = offered().press(HAND, "Accept")
    assert (table.ratings(PACT), table.ratings(HAND)) == ((5, 4, 5), (11, 4, 3))
    assert "Iron Pact gives 3 Material Resources for 1 Territory" in table.told(PUBLIC)
    assert table.campaign.prompts == {}


def test_the_message_of_a_public_deal_stays_private():
    table = offered(**TRADE, text="Between us")
    assert "Between us" in table.told(HAND) and "Between us" in table.told(GM)
    assert "Between us" not in table.press(HAND, "Accept").told(PUBLIC)


@pytest.mark.parametrize(
    ("typed", "goods"),
    [
        ("2 material", {"material": 2}),
        ("2 Material Resources, 1 terr", {"material": 2, "territory": 1}),
        ("1m + 1 M and 3 territory", {"material": 2, "territory": 3}),
    ],
)
def test_goods_can_be_typed_as_a_line(typed, goods):
    assert offered(give=typed).facts[0].event.give == goods


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"text": "Hello"}, "offers nothing"),
        ({"give": {"material": 0}}, "offers nothing"),
        ({"give": {"material": -1}}, "at least 0"),
        ({"give": {"human": 1}}, "Choose Material Resources or Territory"),
        ({"give": "2"}, "Such as: 2 material, 1 territory"),
        ({"give": "-2 material"}, "not an amount"),
        ({"give": "1,5 material"}, "not an amount"),
        ({"give": {"material": 9}}, "cannot pay 9"),
        ({"get": {"material": 5}}, "Ask at most 4"),
        ({"give": {"material": 2}, "get": {"material": 1}}, "both gives and gets"),
        ({"pact": 101}, "at most 100"),
    ],
)
def test_bad_terms_are_refused_with_what_to_do(terms, refusal):
    with pytest.raises(Refusal, match=refusal):
        offered(**terms)


def test_an_offer_shows_its_target_its_own_sheet_and_nothing_of_the_others():
    assert shown(offered()) == "Material Resources 8 → 11\nTerritory 4 → 3"
    assert shown(offered().act(GM, "edit", org=PACT, material=1)) == shown(offered())
    assert "is bankrupt" in shown(offered(org(1), get={"material": 8}))
    assert "cannot pay 1" in shown(offered(theirs=org(territory=0)))


def test_an_offer_of_a_pact_warns_a_target_that_has_filed_an_attack():
    assert "You have a pact" in shown(offered(pact=2).file(HAND, attack(target=PACT)))


def test_of_two_offers_for_the_same_goods_the_second_moves_nothing_and_shows_no_rating():
    table = offered(give={"territory": 3}).act(PACT, "offer", to=MILL, give={"territory": 3})
    with pytest.raises(Refusal, match=r"^Iron Pact can no longer make this deal\D*$"):
        table.press(HAND, "Accept").press(MILL, "Accept")


def test_an_offer_lapses_when_the_next_turn_ends():
    assert offered().month().prompts(HAND)
    assert offered().month().month().campaign.prompts == {}


def test_a_counter_offer_starts_from_the_offer_and_replaces_it():
    table = offered(**TRADE, secret=True).press(HAND, "Counter-offer", get="4 material")
    assert "Red Hand gives 1 Territory for 4 Material Resources" in table.told(PACT)
    assert [prompt.answers[0].label for prompt in table.prompts(HAND)] == ["Withdraw"]
    table = table.press(PACT, "Accept")
    assert (table.ratings(HAND), table.told(PUBLIC)) == ((12, 4, 3), "")


@pytest.mark.parametrize(
    ("seat", "label", "news"), [(HAND, "Decline", "declines"), (PACT, "Withdraw", "withdraws")]
)
def test_either_side_can_end_an_offer(seat, label, news):
    table = offered().press(seat, label)
    assert news in table.told(PACT) and news in table.told(HAND)
    assert (table.campaign.prompts, table.told(MILL)) == ({}, "")


@pytest.mark.parametrize("label", ["Accept", "Counter-offer"])
def test_the_offer_of_an_org_that_has_left_can_only_be_declined(label):
    table = offered().act(GM, "retire", org=PACT)
    with pytest.raises(Refusal, match="Iron Pact has left the game"):
        table.press(HAND, label)
    assert table.press(HAND, "Decline").campaign.prompts == {}


def test_the_offer_of_an_org_that_has_merged_says_so():
    table = offered()
    table = table._after(table.campaign.after(Outcome(table.campaign.world.retiring(PACT, MILL))))
    with pytest.raises(Refusal, match="has merged into Old Mill"):
        table.press(HAND, "Accept")


def test_an_org_has_only_so_many_offers_open_to_one_rival():
    table = offered()
    for _ in range(MAX_OPEN - 1):
        table = table.act(PACT, "sell", buyer=HAND)
    with pytest.raises(Refusal, match="Withdraw one first"):
        table.act(PACT, "offer", to=HAND, pact=1)
    table = table.act(PACT, "offer", to=MILL, pact=1).press(PACT, "Withdraw")
    assert len(table.act(PACT, "offer", to=HAND, pact=1).prompts(HAND)) == MAX_OPEN


def test_with_deals_turned_off_an_offer_can_only_be_declined_and_the_books_sale_remains():
    table = offered()
    off = table.campaign.but(allowed=table.campaign.allowed.but(deals=False))
    table = Table(off, (), table.dice)
    assert {"sell", "offer", "share"} & {form.key for form in acts.forms(off, PACT)} == {"sell"}
    with pytest.raises(Refusal, match="turned deals off"):
        table.press(HAND, "Accept")
    assert table.press(HAND, "Decline").campaign.prompts == {}


def test_a_sale_that_was_stored_as_sentences_is_still_accepted():
    table = start(org(), org())
    buy = Answer(label="Accept", action="buy", values={"seller": PACT, "territory": 1, "price": 2})
    old = told([HAND], Recorded(lines=("An offer",)), prompt=Prompt(seat=HAND, answers=(buy,)))
    table = table._after(table.campaign.after(Outcome(table.campaign.world, [old])))
    assert table.press(HAND, "Accept").ratings(HAND) == (6, 4, 5)


@pytest.mark.parametrize(
    ("offer", "answer", "deals"),
    [
        ({"action": "sell", "buyer": "B"}, "accept", 1),
        ({"action": "sell", "buyer": "B"}, "reject", 0),
        ({"action": "offer", "to": "B", "give": {"territory": 1}}, "buy", 1),
        ({"action": "offer", "to": "B", "pact": 1}, "call_off", 0),
    ],
)
def test_in_a_scenario_a_sale_and_an_offer_take_each_others_answers(offer, answer, deals):
    orgs = [org(name="A"), org(name="B")]
    turn = {"acts": [{"org": "A", **offer}, {"org": "B", "action": answer}]}
    written = scenario.Scenario(ruleset="etherole", name="T", org=orgs, turn=[turn])
    [(_, change)] = scenario.play(written, Dice(""))
    assert sum(fact.event.kind == "deal" for fact in change.facts) == deals
    assert change.campaign.prompts == {}


def test_ledger_trades_wealth_which_needs_no_name_but_not_with_an_org_that_keeps_no_books():
    orgs = [{"name": "A", "wealth": 5000}, {"name": "B"}, {"name": "C", "sheet_only": True}]
    founded = scenario.found(scenario.Scenario(ruleset="ledger", name="T", org=orgs))
    table = Table(founded.campaign, (), Dice(""))
    assert table.act(PACT, "offer", to="B", give="1,200").press(HAND, "Accept")[HAND].wealth == 1200
    with pytest.raises(Refusal, match="does not deal in these goods"):
        table.act(PACT, "offer", to="C", give="1").press(MILL, "Accept")
    assert [name for name, each in RULESETS.items() if each.org.tradeable] == ["etherole", "ledger"]
