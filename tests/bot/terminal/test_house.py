import json

import pytest

from tests.engine.play.house.reach import REACH

AMBER = {"Wealth": 6, "Trade": 2, "Cunning": 3}
SAILS = {"Wealth": 4, "Trade": 1, "Cunning": 2}
DOOM = """
[[turn]]
acts = [
  { action = "add_track", name = "Doom", max = 2, each_turn = 1, seen_by = "gm", when_full = "X" },
  { action = "narrate", reason = "Fog", audience = "public", changes = ["Amber +1 Doom"] },
]
"""


@pytest.mark.parametrize(
    ("seat", "amber", "sails"),
    [
        ("gm", AMBER, SAILS),
        ("amber", AMBER, {"Cunning": 2}),
        ("black", {"Cunning": 3}, SAILS),
        ("public", {"Cunning": 3}, {"Cunning": 2}),
    ],
)
def test_the_json_has_the_tracks_that_a_seat_may_see(orgturn, seat, amber, sails):
    printed = orgturn("play", REACH, "--json", "--as", seat).stdout
    record = json.loads(printed)
    assert [org["tracks"] for org in record["orgs"].values()] == [amber, sails]
    assert record["tracks"] == {"The comet": 1}
    assert ("Amber Court uses Sabotage" in printed) == (seat in ("gm", "amber"))


@pytest.mark.parametrize("command", [["play"], ["play", "--json"], ["demo"], ["demo", "--json"]])
@pytest.mark.parametrize("seat", ["gm", "amber", "public"])
def test_only_the_gm_reads_of_a_hidden_track(orgturn, tmp_path, command, seat):
    file = tmp_path / "doom.toml"
    file.write_text(REACH.read_text(encoding="utf-8") + DOOM, encoding="utf-8")
    printed = orgturn(*command, file, "--as", seat).stdout
    assert "Fog" in printed
    assert ("Doom" in printed) == (seat == "gm")


def test_a_forecast_follows_tracks(orgturn):
    printed = orgturn("forecast", REACH, "--futures", 3, "--turns", 2, "--seed", 1).stdout
    assert "Wealth 6 → " in " ".join(printed.split())


@pytest.mark.parametrize("command", [["play"], ["play", "--json"], ["demo"]])
def test_a_spy_is_reminded_of_what_it_saw(orgturn, command):
    seen = "Last seen in Season 1: Wealth 3"
    assert seen in orgturn(*command, REACH, "--as", "amber").stdout
    assert "Last seen" not in orgturn(*command, REACH, "--as", "public").stdout
