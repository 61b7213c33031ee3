"""What players see is the same whether or not there is a track that only the GM sees."""

import pytest

from engine.api.facts import GM
from engine.base.model import Refusal
from engine.play import acts, books, dossier, orders
from tests.engine.play.house.reach import AMBER, PLAYERS, SAILS, in_play, reach

DOOM = {"name": "Doom", "max": 3, "each_turn": 1, "seen_by": "gm", "when_full": "Ruin."}
HEAT = {"name": "Heat", "max": 9, "start": 5, "seen_by": "public"}


def outcomes(**extra):
    return [
        {"own": {"Wealth": -1}},
        {"at_least": 1, "learns": True, "theirs": {"Trade": -1} | extra},
    ]


def view(table, seat):
    campaign = table.campaign
    seen = [table.seen(seat), table.history(seat), table.values("", seat)]
    seen += (dossier.dossier(campaign, seat, org, table.turns) for org in campaign.world.orgs)
    if seat in campaign.world.orgs:
        forms = [*acts.forms(campaign, seat), *orders.offered(campaign, seat, "round1")]
        seen += [campaign.known(seat), [(form.hint, form.questions) for form in forms]]
    return seen


def assert_alike(one, other):
    for seat in PLAYERS:
        assert view(one, seat) == view(other, seat)


@pytest.mark.parametrize("owner", ["", "world", "Black Sails"])
def test_a_hidden_tracks_whole_life_changes_nothing_for_players(owner):
    plain, secret = (reach().change("Sabotage", outcomes=outcomes()).resolve() for _ in range(2))
    for table in (plain, secret):
        table.file().act(AMBER, "offer", to=SAILS, give="1 Wealth")
    secret.gm("add_track", **DOOM, owner=owner)
    if owner != "world":
        secret.change("Sabotage", outcomes=outcomes(Doom=1))
        secret.gm("edit", org=SAILS, tracks={"Doom": 1}, audience="public")
    for audience in ("org", "involved", "public", "gm"):
        ruling = {"reason": "Fog", "org": SAILS, "audience": audience}
        plain.gm("narrate", **ruling, changes=["Amber +1 Wealth"])
        by = "+1" if audience in ("org", "public") else "-1"
        secret.gm("narrate", **ruling, changes=["Amber +1 Wealth", f"{by} Doom"])
    for table in (plain, secret):
        table.resolve().resolve().resolve().file()
    assert secret.prompts(GM, "Doom is full")
    assert_alike(plain, secret.change("Doom", name="Fate", max=1))
    assert_alike(plain, secret.gm("remove", which="Fate"))


def test_the_gm_is_warned_of_orders_that_a_hidden_change_affects():
    table = in_play(DOOM).change("Sabotage", outcomes=outcomes()).file()
    assert table.warnings("change_action", which="Sabotage", outcomes=outcomes(Doom=1)) == [
        "Orders that use it, with nobody told: Amber Court"
    ]


def test_to_players_a_track_that_is_hidden_has_been_removed():
    hidden, removed = (
        in_play(HEAT).change("Sabotage", outcomes=outcomes(Heat=1)).file() for _ in range(2)
    )
    hidden.change("Heat", seen_by="gm", name="Treason", max=4, start=0)
    assert "The track Treason, once Heat, is changed" in hidden.told(GM)
    assert "New track" not in hidden.told(GM)
    removed.gm("remove", which="Heat")
    assert_alike(hidden.resolve().change("Treason", name="Plot"), removed.resolve())
    assert hidden.values(SAILS)["Plot"] == 4


def test_hiding_a_track_warns_of_what_players_will_hear_and_of_no_loss():
    assert in_play(HEAT).warnings("change_track", which="Heat", seen_by="gm", max=4, start=0) == [
        "Players will be told that this is removed: Heat",
        "Its value changes for: Amber Court; Black Sails",
    ]
    assert reach(HEAT).warnings("change_track", which="Heat", seen_by="gm") == []


def test_to_players_a_track_that_is_revealed_is_new_and_has_no_past():
    table = in_play(DOOM | {"start": 2}).change("Doom", name="Omen", seen_by="org", max=1, start=0)
    assert table.told(AMBER) == "📜 New track: Omen"
    assert table.resolve().values(AMBER, AMBER)["Omen"] == 1
    assert table.key("Omen") not in books.net(AMBER, table.seen(AMBER))
    assert "Doom" not in table.history(AMBER)


@pytest.mark.parametrize("typed", ["1 {}", {"{}": 1}])
def test_a_deal_for_a_hidden_track_is_refused_as_one_for_no_track_is(typed):
    def refusal(name):
        give = typed.format(name) if isinstance(typed, str) else {name: 1}
        with pytest.raises(Refusal) as refused:
            reach(DOOM).act(AMBER, "offer", to=SAILS, give=give)
        return str(refused.value).replace(name, "")

    assert refusal("Doom") == refusal("Dawn")
