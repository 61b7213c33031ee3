import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.play import orders, turns
from tests.engine.rulesets.reign.table import ABBEY, GUILD, MISS, WOLVES, Table, company, pair
from tests.engine.table import order

RAID = order("raid", ABBEY)


def raided(*raids, **abbey):
    return Table(company(), company(**abbey)).file(WOLVES, *raids)


def test_each_quality_rolled_is_1_lower_until_the_month_ends():
    table = raided(RAID, order("culture"), RAID).month()
    assert sorted(table.pools()) == [(3,), (5,), (6,)]
    assert table.file(WOLVES, RAID).month().pools() == [(6,)]


def test_a_quality_held_back_gives_no_dice_and_does_not_wear():
    assert raided(RAID | {"hold_back": "might"}, RAID).month().pools() == [(3,), (5,)]


def test_only_a_quality_of_the_pool_can_be_held_back():
    with pytest.raises(Refusal, match="Choose Might or Treasure"):
        raided(RAID | {"hold_back": "influence"})


def test_a_quality_wears_no_lower_than_0():
    table = Table(company(might=0, treasure=5), company())
    table.file(WOLVES, RAID, RAID, order("train"), RAID).month(MISS, MISS, pair(9))
    assert table.pools(PUBLIC) == [(5,), (4,), (1 + 3,)]


def test_an_action_that_cannot_make_a_set_is_skipped_at_no_cost():
    table = Table(company(might=1, treasure=0), company()).file(WOLVES, RAID, order("police"))
    assert "skipped" in table.receipt(WOLVES)
    assert table.month().pools() == [(4,)]
    assert "needs 2 dice" in table.told(WOLVES)
    assert "needs 2 dice" not in table.told(PUBLIC)


def test_each_form_shows_the_pool_that_the_earlier_actions_leave():
    table = raided()
    assert table.form(WOLVES, "raid").note.startswith("6 dice")
    table.file(WOLVES, RAID, order("culture"))
    assert (
        table.form(WOLVES, "raid").note
        == "3 dice · openly cut their Treasure · Might 2 + Treasure 1"
    )
    assert table.form(WOLVES, "inform").note.startswith("6 dice")
    assert "Rolls 5 dice" in table.receipt(WOLVES, "2")


def test_moving_an_action_earlier_gives_it_the_fresher_pool():
    table = raided(RAID, order("culture"))
    table.campaign = orders.move_earlier(table.campaign, WOLVES, "2")
    assert table.month().pools(PUBLIC) == [(5,)]


def test_more_than_nine_actions_keep_their_order():
    table = Table(company(influence=6, sovereignty=6, might=6, treasure=6), company())
    table.file(WOLVES, *[order("inform")] * 5, *[RAID] * 4, order("culture"))
    assert table.month().pools(WOLVES)[-1] == (3 + 2,)


def test_a_second_permanent_raise_of_a_quality_is_refused_with_the_numbers():
    table = raided(RAID, order("culture", permanent=True), order("stature", permanent=True))
    with pytest.raises(Refusal, match=r"Action 2 .* Sovereignty from 3 to 4.* 1 try a month"):
        table.file(WOLVES, order("culture", permanent=True))
    table.file(WOLVES, order("culture"), order("train"))
    assert "Action 5 tries to raise Might" in table.form(WOLVES, "train").closed


def test_a_permanent_raise_past_5_is_refused():
    with pytest.raises(Refusal, match="has Influence 5, and this cannot raise it past 5"):
        Table(company(influence=5)).file(WOLVES, order("stature", permanent=True))


def test_training_cannot_be_temporary():
    with pytest.raises(Refusal, match="always permanent"):
        raided(order("train", permanent=False))


def test_only_the_gm_sets_a_deed_or_a_difficulty():
    for amendment in ({"deed": "major success"}, {"difficulty": 2}):
        with pytest.raises(Refusal, match="Only the GM"):
            orders.file(raided().campaign, WOLVES, "1", "raid", RAID | amendment, by=1, gm=False)


def test_first_actions_come_before_second_ones_in_an_order_that_is_drawn():
    table = Table(company(), company())
    for org in (WOLVES, ABBEY):
        table.file(org, order("culture"), order("stature"))
    months = (turns.resolve(table.campaign.but(pace="turn"), Dice(str(n))) for n in range(12))
    plays = {tuple(f.actor for f in each.facts if f.dice and GM in f.audience) for each in months}
    assert plays == {(WOLVES, ABBEY) * 2, (ABBEY, WOLVES) * 2}


def test_the_defence_step_opens_even_when_nobody_is_attacked():
    table = raided(order("spy", ABBEY)).step()
    assert table.campaign.now == "Month 1 · Defend"
    assert not orders.slots(table.campaign, ABBEY)


def test_a_company_answers_each_open_attack_on_it_and_chooses_the_qualities():
    table = raided(RAID, order("annex", ABBEY), order("preempt", ABBEY)).step()
    assert "Annex, aimed at Abbey" in table.told(PUBLIC)
    assert orders.slots(table.campaign, ABBEY)[1].label == "Annex by Wolves"
    table.file(ABBEY, order("yield"), order("defend", hold_back="might"), order("defend"))
    assert table.step().pools() == [(6,), (4, 3), (2, 5)]


@pytest.mark.parametrize(
    ("defends", "pools"),
    [(True, [2, 2]), (False, [1, 1]), (["attack"], [2, 1]), (["espionage"], [1, 2])],
)
def test_secret_and_unanswered_actions_meet_the_standing_choice_for_their_kind(defends, pools):
    table = raided(RAID, order("spy", ABBEY), defends=defends).month()
    assert list(map(len, table.pools())) == pools


def test_a_company_defends_against_everything_until_it_chooses_otherwise():
    sheet = {key: value for key, value in company().items() if key != "defends"}
    table = Table(company(), sheet)
    assert len(table[ABBEY].defends) == 5
    assert table.act(ABBEY, "standing", defends=["policing"])[ABBEY].defends == ("policing",)
    assert table.act(ABBEY, "standing", defends=[])[ABBEY].defends == ()


def test_a_defender_wears_down_even_if_the_attack_rolled_no_set():
    assert raided(RAID, RAID, defends=True).month().pools() == [(6, 6), (4, 4)]


def test_a_defence_that_gobbles_every_set_saves_the_target():
    table = raided(RAID, defends=True).month(pair(5), pair(5))
    assert table[ABBEY].treasure == 3
    assert "the defence cancels" in table.told(PUBLIC)


def test_a_defence_of_one_die_is_not_rolled():
    assert raided(RAID, defends=True, might=0, territory=1).month().pools() == [(6,)]


def test_an_attack_on_a_company_that_has_left_is_skipped():
    table = Table(company(), company(), company()).file(WOLVES, RAID, order("raid", GUILD)).step()
    table.file(GUILD, order("defend")).act(GM, "retire", org=ABBEY).step()
    assert table.pools() == [(6, 6)]


def test_a_deed_goes_to_one_roll_and_lapses_with_the_month():
    table = raided(order("inform"), RAID, RAID, defends=True)
    table.act(GM, "deed", org=WOLVES, grade="epic triumph", roll="raid")
    table.act(GM, "deed", org=WOLVES, grade="error")
    table.act(GM, "deed", org=WOLVES, grade="error", roll="police")
    table.act(GM, "deed", org=ABBEY, grade="minor success", roll="defend attack")
    assert "Rolls 7 dice + Master Die" in table.receipt(WOLVES, "2")
    assert table.month(MISS, MISS, pair(10)).pools() == [(8, 7), (4, 4), (5,)]
    assert not table[WOLVES].deeds


def test_the_gms_temporary_raise_lasts_this_month():
    table = raided(RAID).act(GM, "raise", org=WOLVES, quality="might", points=2)
    with pytest.raises(Refusal, match="already raised by 2"):
        table.act(GM, "raise", org=WOLVES, quality="might", points=5)
    assert table.month().pools() == [(8,)]
    assert table[WOLVES].dice("might") == 3
