import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import acts, books, orders, scenario, turns
from tests.bot.border import SCENARIO, SECRET
from tests.engine.moves import rule, told

PACT, HAND, SAIL = "org_1", "org_2", "org_3"
SEATS = (GM, PACT, HAND, SAIL, PUBLIC)
BRIBE = {"reason": "A purse", "changes": ["Iron Pact -2 Material", "Red Hand +2 Material"]}
DICE = Dice("border")


@pytest.fixture
def border():
    return scenario.found(scenario.parse(SCENARIO.read_bytes())).campaign


def material(change):
    return [org.material for org in change.campaign.world.orgs.values()]


@pytest.mark.parametrize(
    "change",
    [
        "Red Hand -2 Material Resources",
        "red hand: −2 material",
        "hand - 2mat",
        {"org": "Red Hand", "rating": "material", "by": -2},
    ],
)
def test_a_change_is_a_typed_line_or_a_table(border, change):
    assert material(rule(border, "narrate", reason="Fire", changes=[change])) == [8, 6, 8]


def test_a_line_with_no_org_means_the_rulings_own(border):
    ruled = rule(border, "narrate", org=SAIL, reason="Gold", changes=["+1 Material"])
    assert material(ruled) == [8, 8, 9]


def test_changes_are_made_together_and_then_settled(border):
    lines = ["Red Hand -9 Material", "Red Hand +1 Material"]
    ruled = rule(border, "narrate", reason="Ruin", changes=lines)
    assert material(ruled) == [8, 0, 8]
    assert "bankrupt" in told(HAND, ruled).lower()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Red Hand -9 Material", "Red Hand has 8 Material Resources, so −9 would take it below 0"),
        ("Red Hand +5 Material", r"so \+5 would take it above 12"),
        ("Green Hand -1 Material", "cannot be “Green Hand”. Choose Iron Pact, Red Hand or Blue"),
        ("Red Hand -1 Resources", "cannot be “Resources”. Choose Material Resources, Human"),
        ("Red Hand 2 Material", "needs an org, an amount with"),
        ("Red Hand -1.5 Material", "needs an org, an amount with"),
        ("-1 Material", "The change of −1 names no org. Put one before the amount"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_clearly(border, line, message):
    with pytest.raises(Refusal, match=message):
        rule(border, "narrate", reason="Fire", changes=["Blue Sail +1 Human", line])


def test_a_private_ruling_needs_someone_to_tell(border):
    with pytest.raises(Refusal, match="Nobody would be told"):
        rule(border, "narrate", reason="Fire")


@pytest.mark.parametrize(
    ("answers", "readers"),
    [
        ({}, [GM, PACT, HAND]),
        ({"org": PACT}, [GM, PACT]),
        ({"org": SAIL, "audience": "involved"}, [GM, PACT, HAND, SAIL]),
    ],
)
def test_in_private_an_org_learns_its_own_changes_and_nothing_of_another(border, answers, readers):
    ruled = rule(border, "narrate", **BRIBE, **answers)
    assert [seat for seat in SEATS if "A purse" in told(seat, ruled)] == readers
    for org, other, by in (PACT, HAND, -2), (HAND, PACT, 2):
        known = seen_by(org, ruled.facts)
        assert books.net(org, known) == books.net(org, seen_by(GM, ruled.facts)) == {"material": by}
        assert other not in repr(known) and SAIL not in repr(known)


def test_a_public_ruling_shows_every_change(border):
    assert told(PUBLIC, rule(border, "narrate", **BRIBE, audience="public")).splitlines() == [
        "📜 A ruling",
        "“A purse”",
        "Iron Pact −2 Material Resources",
        "Red Hand +2 Material Resources",
    ]


def test_what_is_told_to_nobody_reaches_the_books_as_other(border):
    ruled = rule(border, "narrate", **BRIBE, audience="gm")
    assert [seat for seat in SEATS if told(seat, ruled)] == [GM]
    assert books.net(HAND, seen_by(HAND, ruled.campaign.for_next_report)) == {"material": 2}


def answered(border, number, **answers):
    covert = {"narration": SECRET, "covert": True}
    slot = orders.slots(border, PACT)[0].key
    filed = orders.file(border, PACT, slot, "other", covert, by=1, gm=False)
    played = turns.resolve(filed, DICE).campaign
    [asking] = played.waiting_for(GM)
    return acts.answer(played, GM, asking.prompt.id, number, answers, DICE, gm=True)


@pytest.mark.parametrize(
    ("audience", "readers"),
    [("org", [GM, PACT]), ("involved", [GM, PACT]), ("public", [GM, PACT]), ("gm", [GM])],
)
def test_an_answer_shows_the_question_to_the_gm_and_its_org_alone(border, audience, readers):
    ruled = answered(border, 0, reason="It falls", changes=["Sail -1 Terr"], audience=audience)
    assert [seat for seat in SEATS if SECRET in told(seat, ruled)] == readers
    assert PACT not in repr([seen_by(seat, ruled.facts) for seat in (SAIL, PUBLIC)])


def test_an_edit_that_answers_a_question_shows_it_too(border):
    assert SECRET in told(PACT, answered(border, 1, territory=7))
