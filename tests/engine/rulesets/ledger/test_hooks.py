import pytest

from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import acts, orders
from tests.engine.rulesets.ledger.table import CROWN, FREE_PORT, KINGDOM, PORT, kingdom, start


def streaks(game):
    return [each.streak for each in game.crown.factions]


def ratings(game):
    return [each.rating for each in game.crown.problems]


@pytest.mark.parametrize(("face", "trouble"), [(4, [0, 0, 0]), (5, [1, 0, 0]), (6, [1, 1, 0])])
def test_a_roll_over_the_new_happiness_is_trouble_and_changes_no_number(face, trouble):
    game = kingdom().rolling(face).season()
    assert (streaks(game), game.happiness, game.crown.wealth) == (trouble, [4, 5, 7], 105)
    assert ("Trouble from Peasants" in game.told(PUBLIC)) == bool(trouble[0])


def test_trouble_gets_worse_each_season_in_a_row_until_a_calm_one():
    game = kingdom().rolling(6).season().season()
    assert streaks(game) == [2, 0, 0]
    assert "2 seasons in a row" in game.told(PUBLIC)
    assert streaks(game.season()) == [0, 0, 0]


@pytest.mark.parametrize(("face", "count"), [(1, 2), (3, 1), (4, 0)])
def test_a_roll_at_or_under_its_rating_flares_a_problem_up(face, count):
    game = kingdom().rolling(face).season()
    assert (game.told(PUBLIC).count("Flaring up"), ratings(game)) == (count, [3, 1])


def test_factions_roll_a_d6_and_problems_a_d10():
    assert kingdom().rolling(99).season().facts[-1].dice == ((6,), (6,), (6,), (10,), (10,))


def test_a_ruin_is_warned_of_and_then_announced_once():
    game = kingdom().season(pay={"City Walls": 0}, keep=True)
    assert "This ruins City Walls." in game.file().notes
    assert "In ruins: City Walls" in (game := game.season()).told(PUBLIC)
    assert "In ruins" not in game.season().told(PUBLIC)


def test_every_orgs_hooks_come_before_anyones_books():
    game = start(KINGDOM, FREE_PORT | {"wealth": 0, "resources": []}).rolling(2).season()
    sections = [fact.section for fact in seen_by(GM, game.facts)]
    assert sections == ["Trouble", *["Flare-ups"] * 2, "Failures", *["The books"] * 2]


def test_others_hear_of_trouble_without_any_figure_or_die():
    game = start(KINGDOM, FREE_PORT).rolling(6).season()
    heard = [fact for fact in seen_by(PORT, game.facts) if fact.involves(CROWN)]
    assert [(fact.dice, fact.prompt) for fact in heard] == [((), None)] * 2
    assert not any(map(str.isdigit, game.told(PUBLIC)))
    assert game.campaign.profile(CROWN, PORT).ratings == {}


def test_the_gm_turns_trouble_into_a_problem_and_raises_one_that_flares_up():
    game = (
        kingdom().rolling(6).season().press(GM, "New problem", "Peasants", name="Riots", rating=2)
    )
    assert ratings(game) == [3, 1, 2]
    assert ratings(game.rolling(3).season().press(GM, "Raise it", "Monsters")) == [4, 1, 2]


def test_a_problem_stops_at_ten_and_is_solved_at_zero():
    assert ratings(kingdom().rule("raise_problem", problem="Monsters", by=9)) == [10, 1]
    assert ratings(kingdom().rule("raise_problem", problem="Monsters", by=-4)) == [1]
    with pytest.raises(Refusal, match="already has monsters"):
        kingdom().rule("add_problem", name="monsters")


@pytest.mark.parametrize(("face", "fails"), [(3, False), (4, True)])
def test_using_infrastructure_goes_wrong_on_a_roll_over_its_health(face, fails):
    game = kingdom().rolling(face).act(CROWN, "use", infrastructure="City Walls")
    assert f"{face} on a d4\nIt needed 3 or less" in game.told(CROWN)
    assert ("goes wrong" in game.told(GM)) == bool(game.campaign.waiting_for(GM)) == fails
    assert (game.health, game.told(PUBLIC)) == ([6, 3], "")


def test_the_story_can_anger_a_faction_and_idle_a_resource():
    game = kingdom().rule("sway", faction="Nobles", by=-9).rule("idle", resource="Lumber")
    assert (game.happiness, game.crown.income) == ([3, 0, 6], 80)
    assert game.rule("idle", resource="Lumber").crown.income == 120


@pytest.mark.parametrize(
    ("action", "answers", "told"),
    [
        ("sway", {"faction": "Nobles", "by": 9}, "+6 happiness"),
        ("sway", {"faction": "Nobles", "by": -9}, "−4 happiness"),
        ("sway", {"faction": "Nobles", "by": 0}, "No change in happiness"),
        ("raise_problem", {"problem": "Monsters", "by": 9}, "+7 rating"),
        ("damage", {"infrastructure": "Castle", "points": 50}, "−6 health"),
    ],
)
def test_a_ruling_reports_the_change_that_it_made(action, answers, told):
    assert told in kingdom().rule(action, **answers).told(CROWN).splitlines()


@pytest.mark.parametrize(("audience", "heard"), [("org", True), ("gm", False)])
def test_the_story_can_ruin_infrastructure(audience, heard):
    game = kingdom().rule("damage", infrastructure="Castle", points=7, audience=audience)
    assert (game.health, "In ruins: Castle" in game.told(PUBLIC)) == ([0, 3], heard)


def test_an_org_that_is_only_a_sheet_has_no_orders_books_or_rolls():
    game = kingdom(sheet_only=True)
    assert not orders.slots(game.campaign, CROWN)
    assert all(form.model.dealing for form in acts.forms(game.campaign, CROWN))
    played = game.rolling(1).season()
    assert (played.crown, played.facts) == (game.crown, ())


def test_the_sheet_warns_of_a_resource_that_no_faction_works():
    def sheet(game):
        return str(game.campaign.sheet(CROWN).sections)

    assert "No faction" not in sheet(kingdom())
    assert "No faction has that name" in sheet(kingdom(factions=[]))


@pytest.mark.parametrize(
    ("row", "why"),
    [({"name": "nobles"}, "Nobles in two lists"), ({"health": 7}, "has 7 of 6 health")],
)
def test_a_sheet_that_contradicts_itself_is_refused(row, why):
    with pytest.raises(Refusal, match=why):
        kingdom(infrastructure=[KINGDOM["infrastructure"][0] | row])
