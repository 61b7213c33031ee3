import pytest

from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.forms.form import Pass
from engine.play import acts, autopilot, turns
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS, coins
from tests.engine.moves import act, file, rule, told

TAKE, DISMISS = 0, 1


def offer(campaign, to=MASONS, giver=BAKERS):
    change = act(campaign, giver, "offer", to=to, coins=2)
    return change.campaign, change.facts[0].prompt.id


def answer(campaign, seat, prompt, number=0, **answers):
    return acts.answer(campaign, seat, prompt, number, answers, DICE, gm=seat == GM)


def robbed(campaign):
    return turns.resolve(file(campaign, "steal", target=TANNERS), DICE).campaign


def test_a_player_cannot_make_the_gms_acts_or_set_the_gms_fields(town):
    with pytest.raises(Refusal, match="cannot be done here"):
        act(town, BAKERS, "edit", org=BAKERS, coins=99)
    with pytest.raises(Refusal, match="Only the GM can set Tax"):
        act(town, BAKERS, "offer", to=MASONS, coins=1, tax=1)


@pytest.mark.parametrize("action", ["accept", "expose"])
def test_an_act_that_only_a_prompt_offers_cannot_be_made_unprompted(town, action):
    with pytest.raises(Refusal, match="cannot be done here"):
        act(town, BAKERS, action)


def test_each_act_rolls_new_dice_and_a_rivals_acts_do_not_shift_them(town):
    first = act(town, BAKERS, "pray")
    assert act(first.campaign, BAKERS, "pray").facts[0].dice != first.facts[0].dice
    after_rival = act(act(town, MASONS, "pray").campaign, BAKERS, "pray")
    assert after_rival.facts[0].dice == first.facts[0].dice


def test_a_prompt_works_once(town):
    town, prompt = offer(town)
    town = answer(town, MASONS, prompt, TAKE).campaign
    assert coins(town) == [3, 7, 5]
    with pytest.raises(Refusal, match="already been answered"):
        answer(town, MASONS, prompt, TAKE)


def test_another_seats_prompt_looks_like_one_that_has_gone(town):
    town, prompt = offer(town)
    with pytest.raises(Refusal, match="already been answered"):
        answer(town, TANNERS, prompt, TAKE)


@pytest.mark.parametrize("number", [-1, 2])
def test_only_a_prompts_own_buttons_answer_it(town, number):
    town, prompt = offer(town)
    with pytest.raises(Refusal, match="not one of the answers"):
        answer(town, MASONS, prompt, number)


def test_the_terms_of_a_prompt_cannot_be_changed_in_answering_it(town):
    town, prompt = offer(town)
    assert coins(answer(town, MASONS, prompt, TAKE, coins=5).campaign) == [3, 7, 5]


def test_acting_on_a_prompt_closes_its_topic_and_dismissing_closes_only_itself(town):
    town, prompt = offer(offer(town, TANNERS)[0])
    assert answer(town, MASONS, prompt, TAKE).campaign.prompts == {}
    dismissed = answer(town, MASONS, prompt, DISMISS).campaign
    assert [fact.prompt.seat for fact in dismissed.prompts.values()] == [TANNERS]
    assert dismissed.world == town.world


def test_two_like_offers_are_two_prompts(town):
    assert len(offer(offer(town)[0])[0].waiting_for(MASONS)) == 2


def test_a_prompts_id_says_nothing_of_other_seats_doings(town):
    busy, _ = offer(act(town, TANNERS, "pray").campaign, to=BAKERS, giver=TANNERS)
    assert offer(busy)[1] == offer(town)[1]


def test_a_prompt_outlives_its_turn_until_it_lapses(town):
    town = robbed(act(town, BAKERS, "pray").campaign)
    assert len(town.waiting_for(TANNERS)) == 1
    town = turns.resolve(town, DICE).campaign
    assert (len(town.waiting_for(TANNERS)), len(town.waiting_for(GM))) == (0, 1)


def test_an_npcs_prompt_goes_to_the_gm(town):
    assert offer(town)[0].waiting_for(GM) == []
    change = act(autopilot.set_piloted(town, [MASONS], DICE), BAKERS, "offer", to=MASONS, coins=2)
    assert told(GM, change) == "A gift"
    assert change.campaign.waiting_for(GM) == change.facts


def test_exposing_posts_the_secret_that_the_prompt_holds(town):
    town = robbed(town)
    with pytest.raises(Refusal):
        answer(town, TANNERS, *town.prompts, lines=["A lie"])
    change = answer(town, TANNERS, *town.prompts)
    assert told(PUBLIC, change) == "📣 Tanners exposes a secret of Day 1\nBakers steals"


def test_a_question_for_the_gm_opens_the_ruling_on_its_org(town):
    town = act(town, MASONS, "pray").campaign
    assert coins(answer(town, GM, *town.prompts, 1, coins=9).campaign) == [5, 9, 5]


@pytest.mark.parametrize(
    ("edit", "news"),
    [
        ({"coins": 2}, "will not work as filed. You have only 2 coins."),
        ({"coins": 9}, "stands, but things have changed.\nLeaves 6 coins."),
    ],
)
def test_only_its_owner_is_told_what_an_act_does_to_a_filed_order(town, edit, news):
    town = file(town, "steal", target=TANNERS, bribe=3)
    change = rule(town, "edit", org=BAKERS, **edit)
    assert told(BAKERS, change).endswith(news)
    assert told(TANNERS, change) == ""
    assert change.campaign.orders == town.orders


@pytest.mark.parametrize(("purse", "news"), [(2, "Change it from your panel."), (9, "")])
def test_an_edit_told_to_nobody_gives_away_no_number(town, purse, news):
    town = file(town, "steal", target=TANNERS, bribe=3)
    said = told(BAKERS, rule(town, "edit", org=BAKERS, audience="gm", coins=purse))
    assert said.endswith(news) and bool(said) == bool(news)
    assert not any(map(str.isdigit, said))


def test_an_order_that_an_act_does_not_touch_is_not_mentioned(town):
    assert "order" not in told(BAKERS, rule(file(town, "work"), "edit", org=BAKERS, coins=9))


def test_an_order_whose_slot_has_gone_is_withdrawn_aloud(town):
    change = rule(file(town, "work", slot="night"), "edit", org=BAKERS, hands=1)
    assert "Work order is withdrawn" in told(BAKERS, change)
    assert change.campaign.orders == {}


def test_an_order_against_a_retired_org_is_flagged(town):
    change = rule(file(town, "steal", target=TANNERS), "retire", org=TANNERS)
    assert "will not work as filed" in told(BAKERS, change)


def test_the_autopilot_thinks_again_after_an_act(town):
    town = rule(autopilot.set_piloted(town, [BAKERS], DICE), "edit", org=BAKERS, coins=50).campaign
    assert town.orders_of(BAKERS) == {"day": Pass(), "night": Pass()}
