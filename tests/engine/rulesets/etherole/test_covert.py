import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.text import plain
from engine.play import turns
from tests.engine.rulesets.etherole.table import HAND, MILL, PACT, attack, head, org, start
from tests.engine.table import order

RECRUIT = order("recruit", covert=True)
BLIND, SHARP = org(heads=[head(mental=1, social=1)]), org(heads=[head(mental=9, social=9)])


def test_a_covert_action_works_and_only_its_org_and_the_gm_hear_of_it():
    table = start(org(), BLIND).file(PACT, RECRUIT).round()
    assert table[PACT].human == 5
    assert [seat for seat in (PACT, HAND, GM, PUBLIC) if "recruits" in table.told(seat)] == [
        PACT,
        GM,
    ]


@pytest.mark.parametrize(
    "secret",
    [
        order("extract"),
        RECRUIT,
        attack(),
        order("build", project="Ship", points=2),
        order("other", narration="x"),
    ],
    ids=lambda secret: secret["action"],
)
def test_to_a_rival_that_fails_to_detect_it_a_covert_action_is_a_pass(secret):
    table = start(org(), BLIND, BLIND)
    hidden, passed = table.file(PACT, secret | {"covert": True}).month(), table.month()
    assert seen_by(MILL, hidden.facts) == seen_by(MILL, passed.facts)
    assert hidden.campaign.known(MILL) == passed.campaign.known(MILL)


@pytest.mark.parametrize(("social", "finds"), [(2, False), (3, True)])
def test_a_rival_needs_more_successes_on_the_same_traits(social, finds):
    rival = org(heads=[head(mental=12, social=0), head("Spies", mental=0, social=social)])
    table = start(org(), rival, BLIND).file(PACT, RECRUIT).round()
    assert ("Iron Pact recruits" in table.told(HAND)) == finds


def test_detection_is_against_the_roll_before_caps_and_stakes():
    capped = start(org(human=1), org(heads=[head(mental=4)]), BLIND)
    assert "uncovers" not in capped.file(PACT, order("extract", covert=True)).round().told(HAND)
    staked = start(org(), BLIND, org(heads=[head(mental=5)]))
    assert "uncovers" in staked.file(PACT, attack(risk_material=8, covert=True)).round().told(MILL)


def test_covert_building_rolls_mental_and_leadership_to_stay_hidden():
    table = start(org()).file(PACT, order("build", project="Ship", points=1, covert=True)).round()
    assert "→ 4 successes to stay hidden" in table.told(PACT)


def test_a_finder_learns_the_actor_the_action_and_the_result_and_the_actor_is_not_told():
    found = start(org(), SHARP, BLIND).file(PACT, RECRUIT).round()
    unfound = start(org(), BLIND, BLIND).file(PACT, RECRUIT).round()
    assert "Iron Pact recruits" in found.told(HAND)
    assert "+1 Human Resources" in found.told(HAND)
    assert seen_by(PACT, found.facts) == seen_by(PACT, unfound.facts)


def test_a_finder_does_not_get_the_actors_private_news():
    table = start(org(human=12), SHARP, BLIND).file(PACT, RECRUIT).round()
    assert "wastes" in table.told(PACT)
    assert "wastes" not in table.told(HAND)


def test_a_finder_can_expose_the_secret_for_a_year():
    table = start(org(12, 0), SHARP, BLIND).file(PACT, RECRUIT).month()
    for _ in range(11):
        table = table.month()
    assert "Iron Pact recruits" in table.press(HAND, "Expose").told(PUBLIC)
    assert table.month().prompts(HAND) == []


def test_a_secret_that_every_rival_finds_is_posted():
    table = start(org(), SHARP, SHARP).file(PACT, RECRUIT).round()
    assert "A secret is out\n🤝 Iron Pact recruits" in table.told(PUBLIC)
    assert table.campaign.prompts == {}


def test_with_public_reveals_the_first_discovery_is_posted():
    table = start(org(), SHARP, BLIND, reveals="public").file(PACT, RECRUIT).round()
    assert "Iron Pact recruits" in table.told(PUBLIC)


def test_an_org_with_no_rivals_keeps_its_secret():
    assert "recruits" not in start(org()).file(PACT, RECRUIT).round().told(PUBLIC)


def test_an_npc_finders_reveal_and_button_go_to_the_gm():
    campaign = (
        start(org(), SHARP, BLIND).file(PACT, RECRUIT).passing().campaign.but(piloted=(HAND,))
    )
    (waiting,) = turns.step(campaign, Dice("")).campaign.waiting_for(GM)
    assert GM in waiting.audience
    assert waiting.prompt.answers[0].label == "Expose"


def test_the_target_of_covert_warfare_learns_what_it_lost_but_not_to_whom():
    table = start(org(), BLIND).file(PACT, attack(covert=True, narration="For the Pact")).round()
    (felt,) = [fact for fact in seen_by(HAND, table.facts) if not fact.public]
    assert plain(table.lines(felt)[-1]) == "Red Hand −3 Territory"
    assert (felt.actor, len(felt.dice), table.campaign.world.shown) == (None, 1, {})
    assert "Pact" not in " ".join(table.lines(felt))


@pytest.mark.parametrize(
    ("target", "bystander", "reveals"),
    [(SHARP, BLIND, "finder"), (SHARP, SHARP, "finder"), (BLIND, SHARP, "public")],
)
def test_a_target_that_learns_who_attacked_reads_its_loss_once(target, bystander, reveals):
    table = start(org(), target, bystander, reveals=reveals)
    told = table.file(PACT, attack(risk_material=7, covert=True)).round().told(HAND)
    assert told.count("Red Hand −") == 1
    assert "Iron Pact attacks" in told
    assert "Someone" not in told


def test_the_targets_notice_does_not_give_away_the_attackers_place_in_the_turn_order():
    table = start(org(human=1), BLIND, BLIND).file(PACT, attack(covert=True))
    told = table.file(MILL, order("recruit")).round().told(HAND)
    assert told.index("Old Mill recruits") < told.index("Someone attacks")


def test_a_covert_order_that_has_become_impossible_leaves_nothing_to_find():
    table = start(org(), SHARP).file(PACT, order("extract", covert=True))
    table = table.act(GM, "destroy", org=PACT, asset="territory", points=4).round()
    assert "comes to nothing" in table.told(PACT)
    assert all(fact.public for fact in seen_by(HAND, table.facts))
    assert "Extract" not in table.told(HAND)
