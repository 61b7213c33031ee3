import json

SCENARIO = """
ruleset = "ledger"
name = "Valley"

[[org]]
name = "Abbey"
notes = "The prior is a spy."
stances = { "Mill" = "enemy" }
agenda = [{ raise = "wealth", to = 20 }]

[[org]]
name = "Mill"

[[turn]]
"""


def test_only_the_gms_json_has_an_orgs_aims(orgturn, tmp_path):
    (file := tmp_path / "valley.toml").write_text(SCENARIO, encoding="utf-8")

    def abbey(seat):
        return json.loads(orgturn("play", file, "--json", "--as", seat).stdout)["orgs"]["Abbey"]

    aims = {
        "notes": "The prior is a spy.",
        "stances": {"Mill": "enemy"},
        "agenda": [{"raise": "wealth", "to": 20}],
    }
    assert abbey("gm") == abbey("Abbey") | aims
    for seat in ("Abbey", "Mill", "public"):
        assert abbey(seat).keys().isdisjoint(aims)
