import pytest

from engine.api.facts import GM, PUBLIC
from engine.forms.form import action_of
from engine.play import orders
from engine.rulesets import RULESETS
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start
from tests.engine.rulesets.mandate import table as mandate
from tests.engine.rulesets.reign import table as reign
from tests.engine.table import order

OTHER = "org_4"
SEATS = (PUBLIC, GM, PACT, HAND, MILL, OTHER)
KEEN = org(heads=[head(mental=9)])
COVERT = attack(covert=True)


def four(victim=None):
    """Old Mill finds every secret."""
    return start(org(), victim or org(), KEEN).act(GM, "found", **org(name="Other"))


def allied(table=None, turns=3, **terms):
    return (table or four()).act(PACT, "offer", to=HAND, pact=turns, **terms).press(HAND, "Accept")


def told_broken(table):
    return {seat for seat in SEATS if "A pact is broken" in table.told(seat)}


def believers(table):
    """The seats to which Iron Pact seems to have a pact."""
    lines = {seat: table.campaign.profile(PACT, seat).lines for seat in SEATS}
    return {seat for seat in SEATS if any("act with" in line for line in lines[seat])}


def test_a_pact_counts_this_turn_and_shows_on_both_sheets_until_it_is_over():
    table = allied(turns=2)
    assert "Pact with Iron Pact, to the end of Month 2" in table.sheet(HAND)
    assert list(table.month().campaign.known(PACT).pacts) == [HAND]
    assert table.month().month().campaign.world.pacts == ()


def test_a_secret_pact_shows_only_to_its_sides_and_the_gm():
    assert believers(allied()) == set(SEATS)
    assert believers(allied(secret=True)) == {GM, PACT, HAND}


def test_the_receipt_of_an_attack_on_a_partner_warns_and_no_other_does():
    def warnings(target):
        table = allied().file(PACT, attack(target=target))
        return " ".join(orders.review(table.campaign, PACT, "round1").warnings)

    assert "You have a pact with Red Hand" in warnings(HAND) and not warnings(MILL)


@pytest.mark.parametrize(("secret", "told"), [(False, set(SEATS)), (True, {GM, PACT, HAND})])
def test_an_open_attack_breaks_it_for_all_who_knew_of_it_even_in_its_last_turn(secret, told):
    table = allied(turns=1, secret=secret).file(PACT, attack()).month()
    assert told_broken(table) == told


def test_a_covert_attack_that_only_a_third_org_finds_breaks_nothing_and_shows_to_no_partner():
    table = allied().file(PACT, COVERT).month()
    assert (told_broken(table), believers(table)) == (set(), set(SEATS))
    assert table.campaign.known(HAND).pacts == allied().campaign.known(HAND).pacts


def test_when_the_victim_finds_out_only_those_who_know_are_told_and_to_others_it_stands():
    table = allied(four(KEEN)).file(PACT, COVERT).month()
    assert told_broken(table) == {GM, PACT, HAND, MILL}
    assert believers(table) == {PUBLIC, OTHER}
    assert table.campaign.known(PACT).pacts == table.campaign.known(HAND).pacts == {}
    exposed = table.press(HAND, "Expose")
    assert OTHER in told_broken(exposed) and exposed.campaign.world.pacts == ()


def test_a_shared_secret_breaks_it_if_it_reaches_the_victim():
    table = allied().file(PACT, COVERT).month().act(MILL, "share", to=OTHER)
    assert told_broken(table) == set()
    assert told_broken(table.act(MILL, "share", to=HAND)) == set(SEATS) - {PUBLIC}


def test_an_attack_from_before_the_pact_does_not_break_it_even_in_the_same_turn():
    table = allied(four().file(PACT, COVERT).round())
    assert believers(table.press(MILL, "Expose")) == set(SEATS)
    assert believers(table.act(MILL, "share", to=HAND).press(HAND, "Expose")) == set(SEATS)


@pytest.mark.parametrize("secret", [False, True])
def test_renewing_a_pact_does_not_wash_out_a_betrayal(secret):
    table = allied(allied().file(PACT, COVERT).month(), turns=5, secret=secret)
    assert "Month 6" in table.sheet(HAND)
    assert believers(table.press(MILL, "Expose")) == set()


def test_a_pact_ends_when_a_partner_leaves():
    assert allied().act(GM, "retire", org=HAND).campaign.world.pacts == ()


def test_the_attacks_are_the_orders_that_can_lower_a_rivals_rating_or_harm_its_project():
    attacks = {n: {action_of(o) for o in r.orders if o.is_attack} for n, r in RULESETS.items()}
    assert {name: each for name, each in attacks.items() if each} == {
        "etherole": {"warfare"},
        "reign": {"raid", "annex", "preempt", "unconventional"},
        "mandate": {"attack_asset", "attack_project", "contest"},
    }


@pytest.mark.parametrize(("action", "breaks"), [("raid", True), ("symbolic", False)])
def test_in_reign_a_failed_raid_breaks_it_and_a_show_of_force_does_not(action, breaks):
    table = allied(reign.Table(reign.company(), reign.company()))
    assert bool(told_broken(table.file(PACT, order(action, HAND)).month())) == breaks


@pytest.mark.parametrize(("height", "breaks"), [(9, True), (2, False)])
def test_in_reign_a_secret_strike_breaks_it_if_its_victim_learns_of_the_plan(height, breaks):
    table = allied(reign.Table(reign.company(), reign.company()))
    table.file(PACT, order("unconventional", HAND, quality="might"))
    table.file(HAND, order("inform", PACT)).month(reign.pair(height), reign.pair(height))
    assert bool(told_broken(table)) == breaks


def plotting(table, **turn):
    return table.file(PACT, "attack_asset", target=HAND, asset="wealth", secret=True).turn(**turn)


@pytest.mark.parametrize(("finders", "breaks"), [([HAND], True), ([MILL], False)])
def test_in_mandate_a_secret_attack_breaks_it_if_its_target_finds_it(finders, breaks):
    table = allied(mandate.Table(*[mandate.org()] * 3))
    assert bool(told_broken(plotting(table, finders=finders))) == breaks


def test_in_mandate_a_revealed_attack_breaks_only_a_pact_that_stood_when_it_began():
    def revealed(table):
        return table.act(GM, "reveal", org=PACT, project=table.project(PACT).id)

    assert told_broken(revealed(plotting(allied(mandate.Table(*[mandate.org()] * 2)))))
    assert not told_broken(revealed(allied(plotting(mandate.Table(*[mandate.org()] * 2)))))
