import pytest

from engine.api.facts import GM
from engine.play import aims, autopilot
from tests.engine.play.rivals.port import FERRY, HAND, MILL, RIVAL, Port

KEEP, GROW = {"build": "keep", "points": 4}, {"raise": "human", "to": 6}
TAKE = {"take": "territory", "from": "Old Mill"}


@pytest.mark.parametrize(
    ("agenda", "why"),
    [
        ([], "it is content"),
        ([KEEP, GROW], "it aims to build keep"),
        ([GROW, KEEP], "it aims to raise Human Resources to 6"),
        ([TAKE, KEEP], "it aims to take Territory from Old Mill"),
        ([GROW | {"to": 2}, KEEP], "it aims to build keep"),
        ([{"build": "Tower"}, GROW], "it aims to raise Human Resources to 6"),
    ],
)
def test_it_works_at_the_first_aim_that_is_neither_met_nor_impossible(agenda, why):
    assert {Port(seed, agenda=agenda).whys[0] for seed in range(5)} == {why}


def test_it_attacks_an_enemy_but_only_once_in_a_turn():
    port = Port(stances={"Night Ferry": "enemy"})
    assert (port.victims, port.whys) == ([FERRY], ["Night Ferry is its enemy", "it is content"])


def test_it_attacks_no_friend_and_no_partner_whatever_its_agenda():
    port = Port(temperament="aggressive", stances={"Red Hand": "friend"}, agenda=[TAKE])
    assert port.victims == [MILL, FERRY]
    assert port.act(MILL, "offer", to=RIVAL, pact=2).press(RIVAL, "Accept").victims == [FERRY]


def test_it_strikes_back_and_that_settles_the_score():
    port = Port().attack(HAND, RIVAL).month()
    assert (port.stance(HAND), port.whys[0]) == ("enemy", "Red Hand attacked it in Month 1")
    assert "Enemy: \x02Red Hand\x02, which attacked it in Month 1" in aims.summary(
        port.campaign, RIVAL
    )
    assert port.month().stance(HAND) == "neutral"


def test_a_grudge_fades_and_is_then_forgotten():
    port = Port().attack(HAND, RIVAL)
    port.campaign = autopilot.set_piloted(port.campaign, (), port.dice)
    assert [port.month().stance(HAND) for _ in range(3)] == ["enemy", "enemy", "neutral"]
    assert port.month(3).campaign.memories == {}


def test_it_blames_nobody_for_an_attack_whose_maker_it_never_learned():
    assert Port(mental=1).attack(HAND, RIVAL, covert=True).month().stance(HAND) == "neutral"
    assert Port(mental=9).attack(HAND, RIVAL, covert=True).month().stance(HAND) == "enemy"


def test_a_broken_pact_makes_an_enemy_even_of_a_friend():
    def attacked(port):
        return port.attack(HAND, RIVAL).month().stance(HAND)

    friendly = {"stances": {"Red Hand": "friend"}}
    assert attacked(Port(**friendly)) == "neutral"
    assert attacked(Port(**friendly).act(HAND, "offer", to=RIVAL, pact=3)) == "enemy"


def test_gifts_in_two_turns_make_a_friend():
    port = Port()
    gifts = (port.act(HAND, "offer", to=RIVAL, give={"material": 1}).month() for _ in range(2))
    assert [each.stance(HAND) for each in gifts] == ["neutral", "friend"]


@pytest.mark.parametrize(("covert", "victims"), [(False, []), (True, [MILL])])
def test_it_spares_an_org_that_it_knows_to_have_been_attacked_twice(covert, victims):
    port = Port(agenda=[TAKE]).attack(HAND, MILL, covert=covert).month()
    assert port.victims == victims


def test_an_absent_players_autopilot_ignores_the_gms_aims():
    port = Port(agenda=[KEEP], stances={"Red Hand": "enemy"})
    seated = autopilot.set_piloted(port.campaign, (), port.dice)
    port.campaign = autopilot.pilot(seated, RIVAL, port.dice)
    assert port.whys == ["it is content"] * 2


def test_the_gm_can_end_a_feud_and_its_orders_change_at_once():
    port = Port().attack(HAND, RIVAL).month().act(GM, "aims", org=RIVAL, enemies=[])
    assert (port.stance(HAND), port.victims) == ("neutral", [])
