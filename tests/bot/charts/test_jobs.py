from io import BytesIO

import pytest
from matplotlib.image import imread

from bot.charts import drawing, jobs
from bot.charts.comparison import Comparison, RuleChange
from bot.screens import sheet, standings
from bot.screens.forecast import compared, result
from bot.services import turns
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.play import forecast, levels, scenario
from engine.play.campaign import Change
from engine.rulesets import RULESETS
from tests.bot.house_limits import etherole_with_house
from tests.bot.screens.limits import check_screen

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # as for a missing glyph


def founded(*names, sheets="open"):
    orgs = tuple({"name": name, "material": 8, "human": 4, "territory": 5} for name in names)
    written = scenario.Scenario(ruleset="etherole", name="Test", org=orgs, rules={"sheets": sheets})
    return scenario.found(written).campaign


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ruleset_has_every_chart_on_an_opaque_ground(ruleset):
    campaign = scenario.found(scenario.sample(ruleset)).campaign
    save = campaign.model_dump_json()
    (played,) = jobs.summarise([save], 1, jobs.play([save], 1, Dice("a"), range(2), 60))
    (outlook,) = jobs.forecast_chart(played)
    charts = jobs.sheet_chart([campaign], GM, "org_1")
    (trends,) = jobs.standings_chart([campaign])

    assert all(org.name in trends.alt for org in campaign.world.orgs.values())
    assert all(org.name in outlook.alt for org in campaign.world.orgs.values())
    assert all(
        any(name in each.alt for each in charts) for name in levels.numbers(campaign, "org_1", GM)
    )
    for each in (outlook, *charts, trends):
        assert imread(BytesIO(each.data))[..., 3].min() == 1


def test_futures_differ_and_do_not_depend_on_how_they_were_sliced():
    save = scenario.found(scenario.sample(RULESETS["etherole"])).campaign.model_dump_json()
    whole = jobs.play([save], 2, Dice("a"), range(2), 60)

    assert whole[0] != whole[1]
    assert jobs.play([save], 2, Dice("a"), range(1, 9), 0) == whole[1:]


def test_a_rival_is_charted_only_for_the_turns_when_its_sheet_was_open():
    shut, opened = founded("Us", "Them", sheets="hidden"), founded("Us", "Them")
    turns = [shut, opened.but(world=opened.world.next_turn())]

    for seat in ("org_1", PUBLIC):
        assert jobs.known_series(turns, seat, "org_2")["Territory"] == {2: 5}
    for seat in ("org_2", GM):
        assert jobs.known_series(turns, seat, "org_2")["Territory"] == {1: 5, 2: 5}


def test_twenty_five_orgs_with_awkward_names_fit_one_message():
    names = [rf"{n} $\frac$ 龍🐉".ljust(60, "*") for n in range(25)]
    campaign = founded(*names)
    fate = forecast.Fate(1_000_000, True, {})
    futures = [dict.fromkeys(campaign.world.orgs, fate)]
    outlook = forecast.summarise(campaign, 12, futures)
    both = Comparison(RuleChange("Die", "6", "8"), outlook, outlook)
    pictures, pairs = jobs.forecast_chart(outlook), jobs.comparison_chart(both)
    game = turns.new_game(Change(campaign, []), guild_id=1, channel_id=1, gm=1)

    check_screen(result(game, outlook, 300, pictures))
    assert [each.alt.count("龍") for each in pictures] == [8, 8, 9]
    check_screen(compared(game, both, 300, pairs))
    assert [each.alt.count("龍") for each in pairs] == [5] * 5
    assert all(len(each.alt) <= 1024 for each in (*pictures, *pairs))


def test_the_standings_chart_ranks_the_orgs_that_are_left_from_the_turn_each_began():
    first = founded("Gone", "Old")
    world = first.world.retiring("org_1").next_turn()
    world = world.founding(world.orgs["org_2"].but(name="New", material=9))

    _, trends = jobs.trends([first.but(world=world), first])
    assert trends == [("New", {2: 18}), ("Old", {1: 17, 2: 17})]


def test_twenty_five_orgs_are_charted_a_few_to_a_picture():
    campaign = founded(*(rf"{n} $\frac$ 龍🐉".ljust(60, "*") for n in range(25)))
    pictures = jobs.standings_chart([campaign])
    game = turns.new_game(Change(campaign, []), guild_id=1, channel_id=1, gm=1)

    check_screen(standings.chart(game, pictures))
    assert [each.alt.count("龍") for each in pictures] == [5] * 5


def test_every_track_is_charted_under_an_awkward_name_and_described():
    campaign = etherole_with_house()
    house = campaign.world.house
    tracks = {
        key: each.but(name=rf"{n} $\frac$ 龍🐉".ljust(60, "W"))
        for n, (key, each) in enumerate(house.tracks.items())
    }
    campaign = campaign.but(world=campaign.world.with_house(house.but(tracks=tracks)))
    pictures = jobs.sheet_chart([campaign], GM, "org_1")
    game = turns.new_game(Change(campaign, []), guild_id=1, channel_id=1, gm=1)

    check_screen(sheet.chart(game, GM, "org_1", pictures))
    assert sum(each.alt.count("龍") for each in pictures) == len(tracks)
    assert all(len(each.alt) <= 1024 for each in pictures)


def test_a_name_is_cut_to_what_can_be_drawn():
    assert drawing.legible("Café 🐉 $5", 200) == "Café $5"
    assert drawing.legible("龍の門", 200) == "(see the list)"
    assert drawing.legible("W" * 60, 50) == "WWW…"
