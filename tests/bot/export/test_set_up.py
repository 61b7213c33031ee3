import tomllib

import pytest

from bot.export.set_up import set_up
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC
from engine.forms.fields import Mark, questions
from engine.play import acts, aims, scenario
from engine.rulesets import RULESETS
from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player, sample

every_ruleset = pytest.mark.parametrize("name", RULESETS)
both_forms = pytest.mark.parametrize("secrets", [False, True])


def founded(written):
    return scenario.found(written).campaign


def again(campaign, *, secrets):
    file = set_up(campaign, secrets=secrets)
    assert file.problem == ""
    assert b"house_" not in file.data and b"org_" not in file.data
    return founded(scenario.parse(file.data))


def tables(campaign, *, secrets):
    return tomllib.loads(set_up(campaign, secrets=secrets).data.decode())


def ruled(campaign, action, **answers):
    return acts.act(campaign, GM, action, answers, Dice("set-up"), gm=True).campaign


def with_tracks(name):
    """The sample, with a track of every kind and, where it can have one, an action."""
    written = scenario.sample(RULESETS[name])
    first = written.org[0]["name"]
    tracks = [
        {"name": "Fame", "max": 9, "min": -3, "start": 2, "seen_by": "public", "when_full": "Envy"},
        {"name": "Debt", "max": 9, "start": 1, "more_is": "bad", "each_turn": "Fame"},
        {"name": "Comet", "max": 60, "owner": "world", "each_turn": 1},
        {"name": "Rumour", "max": 60, "owner": "world", "seen_by": "org", "more_is": "good"},
        {"name": "Tower", "max": 9, "owner": first, "seen_by": "public"},
        {"name": "Tunnel", "max": 9, "owner": first, "start": 3},
        {"name": "Traitor", "max": 9, "seen_by": "gm", "each_turn": 1},
    ]
    boast = {
        "name": "Boast",
        "target": True,
        "cost": {"Fame": 1},
        "roll": {"dice": 2, "add": ["Fame"]},
        "outcomes": [
            {"own": {"Debt": 1}},
            {
                "at_least": 7,
                "own": {"Fame": 2},
                "theirs": {"Traitor": 1},
                "text": 'A "song".\nOr two.',
            },
        ],
    }
    actions = [boast] if RULESETS[name].has_house_actions else []
    return founded(written.but(track=(*written.track, *tracks), action=(*written.action, *actions)))


def by_name(campaign):
    """All that a set-up holds, with no key or id."""
    world, house = campaign.world, campaign.world.house
    asked = questions(campaign.ruleset.org)

    def sheet(org):
        values = org.model_dump(mode="json", include={each.key for each in asked})
        for key in (each.key for each in asked if Mark.ORG in each.marks and values[each.key]):
            linked = values[key] if isinstance(values[key], list) else [values[key]]
            values[key] = [*map(world.name_of, linked)]
        return values

    def track(each):
        source = each.each_turn if isinstance(each.each_turn, int) else name(each.each_turn) or 0
        if each.owner == "world":  # its value is written as its start
            return each.but(each_turn=source, start=0)
        return each.but(each_turn=source, owner=each.owner and world.name_of(each.owner))

    def name(key):
        is_gone = key in house.tracks and house.tracks[key].owner in world.retired
        return None if is_gone else house.name(key)

    return {
        "rules": world.rules,
        "tracks": [
            track(each) for each in house.tracks.values() if each.owner not in world.retired
        ],
        "actions": [
            e.but(outcomes=tuple(e.ranked())).renamed(name) for e in house.actions.values()
        ],
        "sheets": [*map(sheet, world.orgs.values())],
        "aims": [aims.record(campaign, org) for org in world.orgs],
        "values": values_for(campaign, GM),
    }


def values_for(campaign, seat):
    world = campaign.world
    return [
        {world.house.name(key): value for key, value in world.tracks_of(holder, seat).items()}
        for holder in ("", *world.orgs)
    ]


def seen_by_all(campaign):
    world = campaign.world
    profiles = [campaign.ruleset.profile(world, org, PUBLIC) for org in world.orgs]
    seen = [(each.name, each.description, each.ratings) for each in profiles]
    return world.rules, seen, values_for(campaign, PUBLIC)


@every_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_both_forms_start_the_same_campaign_again_at_any_point_of_a_random_game(name, seed):
    start = with_tracks(name)
    later = [change.campaign for change in Player(seed).play(start, 5)]
    for campaign in (start, *later[::6], later[-1]):
        assert by_name(again(campaign, secrets=True)) == by_name(campaign)
        assert seen_by_all(again(campaign, secrets=False)) == seen_by_all(campaign)


@every_ruleset
@both_forms
def test_the_largest_campaign_starts_again_or_is_said_to_be_too_large(name, secrets):
    largest = kit_of(RULESETS[name]).largest()
    file = set_up(largest, secrets=secrets)
    if name == "custom" or (name, secrets) == ("etherole", True):
        assert len(file.data) > scenario.MAX_BYTES and "at most 1 MiB" in file.problem
    else:
        assert file.problem == ""
        assert len(founded(scenario.parse(file.data)).world.orgs) == len(largest.world.orgs)


def secret_changes(campaign):
    world = campaign.world
    first, second, *_ = world.orgs
    keys = {each.name: key for key, each in (world.house.tracks | world.house.actions).items()}

    def with_track(name, /, **changes):
        track = {keys[name]: world.house.tracks[keys[name]].but(**changes)}
        house = world.house.but(tracks=world.house.tracks | track)
        return campaign.but(world=world.with_house(house))

    yield ruled(campaign, "add_track", name="Plague", max=4, seen_by="gm")
    yield ruled(campaign, "add_track", name="Vault", max=4, owner=second)
    yield ruled(campaign, "remove", which=keys["Traitor"])
    yield ruled(campaign, "remove", which=keys["Tunnel"])
    yield with_track("Traitor", name="Mole", max=5)
    yield with_track("Tunnel", start=5)
    yield with_track("Fame", when_full="Murder")
    yield with_track("Debt", when_full="Bailiffs")
    for holder, name in (first, "Debt"), (first, "Tunnel"), (second, "Traitor"), ("", "Rumour"):
        yield campaign.but(world=world.gaining(holder, {keys[name]: 1}))
    yield ruled(campaign, "aims", org=first, notes="A front.")
    yield ruled(campaign, "aims", org=first, friends=[], enemies=[*world.orgs][1:])
    yield ruled(campaign, "aims", org=first, agenda=[{"raise": keys["Fame"]}])
    own = world.orgs[first]
    other = "cautious" if own.temperament == "aggressive" else "aggressive"
    yield campaign.but(world=world.with_org(own.but(temperament=other)))
    links = [each.key for each in questions(type(own)) if Mark.ORG in each.marks]
    shown = {key: getattr(own, key) for key in ("id", "name", "description", *links)}
    if (swapped := world.orgs[second].but(**shown)) != own:
        yield campaign.but(world=world.with_org(swapped))


@every_ruleset
def test_no_secret_changes_a_byte_of_the_file_to_share(name):
    campaign = with_tracks(name)
    shared, whole = (set_up(campaign, secrets=each) for each in (False, True))
    for changed in secret_changes(campaign):
        assert set_up(changed, secrets=False) == shared
        assert set_up(changed, secrets=True) != whole
    for word in (b"Traitor", b"Tunnel", b"Envy", b"temperament", b"agenda", b"stances"):
        assert word not in shared.data


def test_an_outcome_that_only_changes_a_hidden_track_leaves_no_trace():
    def shared(*more):
        outcomes = [{"at_least": 5, "own": {"Fame": 1}}, {"at_least": 3, "own": {"Fame": 1}}, *more]
        written = scenario.Scenario(
            ruleset="custom",
            name="Court",
            track=[{"name": "Fame", "max": 9}, {"name": "Traitor", "max": 9, "seen_by": "gm"}],
            action=[{"name": "Boast", "roll": {"dice": 1}, "outcomes": outcomes}],
        )
        return set_up(founded(written), secrets=False)

    assert shared({"own": {"Traitor": 1}}) == shared()


def test_it_names_things_and_leaves_out_defaults():
    written = tables(with_tracks("custom"), secrets=True)
    assert written["rules"] == {"orders": 2, "turn": "Season"}
    assert written["track"][-6:-2] == [
        {"name": "Debt", "max": 9, "start": 1, "each_turn": "Fame", "more_is": "bad"},
        {"name": "Comet", "max": 60, "each_turn": 1, "owner": "world"},
        {"name": "Rumour", "max": 60, "owner": "world", "seen_by": "org", "more_is": "good"},
        {"name": "Tower", "max": 9, "owner": "House Varn", "seen_by": "public"},
    ]
    text = set_up(with_tracks("custom"), secrets=True).data.decode()
    assert 'roll = {dice = 2, add = ["Fame"]}\noutcomes = [\n    {at_least = 7, ' in text


def test_a_list_that_was_emptied_does_not_go_back_to_its_default():
    campaign = ruled(sample(RULESETS["reign"]), "edit", org="org_1", defends=[])
    assert again(campaign, secrets=True).world.orgs["org_1"].defends == ()


def test_open_sheets_and_public_ties_are_kept_and_the_rest_is_a_presets():
    campaign = ruled(sample(RULESETS["etherole"]), "rules", sheets="open")
    guild = tables(campaign, secrets=False)["org"][0]
    assert (guild["material"], guild["human"], guild["territory"]) == (9, 4, 6)
    assert "Counting House" not in str(guild)
    assert b"# For the rest, each org has the sheet of the preset Peer.\n" in (
        set_up(campaign, secrets=False).data
    )
    concord = tables(sample(RULESETS["mandate"]), secrets=False)["org"][0]
    assert concord["partners"] == ["Heron Throne"]


@pytest.mark.parametrize("highest", [1, 2, 3])
def test_the_sheet_that_stands_in_fits_the_house_rules(highest):
    sheet = dict.fromkeys(("size", "influence", "competence", "reach", "wealth"), 1)
    rules, orgs = {"max_asset": highest}, [{"name": "Weavers"} | sheet]
    campaign = founded(scenario.Scenario(ruleset="mandate", name="Small", rules=rules, org=orgs))
    assert again(campaign, secrets=False).world.rules.max_asset == highest


@both_forms
def test_an_action_still_rolls_a_trait_that_no_sheet_in_the_file_has(secrets):
    head = {"name": "Spies", "mental": 3, "social": 3, "leadership": 3}
    sheet = {"material": 5, "human": 3, "territory": 3}
    written = scenario.Scenario(
        ruleset="etherole",
        name="Marsh",
        action=[{"name": "Lurk", "roll": {"pool": ["Stealth"]}}],
        org=[
            sheet | {"name": "Owls", "departments": [head | {"traits": {"Stealth": 7}}]},
            sheet | {"name": "Rooks", "departments": [head]},
        ],
    )
    campaign = ruled(founded(written), "retire", org="org_1") if secrets else founded(written)
    world = again(campaign, secrets=secrets).world
    assert [each.roll.pool for each in world.house.actions.values()] == [("Stealth",)]
    assert world.orgs["org_1"].traits(["Stealth"]) == {"Stealth": 0}


@both_forms
def test_the_track_of_an_org_that_has_left_is_left_out(secrets):
    written = scenario.Scenario(
        ruleset="custom",
        name="Marsh",
        track=[{"name": "Tunnel", "max": 4, "owner": "Owls"}],
        action=[{"name": "Dig", "covert": "always", "roll": {"pool": ["Tunnel"]}}],
        org=[{"name": "Owls"}, {"name": "Rooks"}],
    )
    house = again(ruled(founded(written), "retire", org="org_1"), secrets=secrets).world.house
    assert not house.tracks and [each.name for each in house.actions.values()] == ["Dig"]
