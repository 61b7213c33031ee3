"""The journal of a version 2 file: its events, its patches, and the campaign above them."""

import pytest

from bot.export import format as export_format
from bot.export import restoring
from bot.export.format import pack
from bot.export.restoring import unpack
from bot.store import records
from engine.base.model import Refusal
from tests.bot.export.files import RELEASED, documents, edited, packed

FILE = (RELEASED / "2-etherole.jsonl.gz").read_bytes()
LAST = max(at for at, line in enumerate(documents(FILE)) if "facts" in line)
RULING = {"kind": "ruling", "target": "org_1"}
SHEET = ["orgs", next(iter(documents(FILE)[1]["state"]["world"]["orgs"]))]
TRACKS = ["tracks", SHEET[1]]


def told(event, **more):
    return [{"audience": ["public"], "event": event, **more}]


def expose(secret):
    return {"seat": "org_1", "answers": [{"label": "Expose", "action": "expose"}], "secret": secret}


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("facts", told({"kind": "comet"}), "facts › 1 › event must have the kind of"),
        ("facts", told(RULING | {"actor": "org_77"}), "event › actor names “org_77”"),
        ("facts", told({"kind": "turn_order", "orgs": ["org_77"]}), "orgs › 1 names “org_77”"),
        (
            "facts",
            told({"kind": "secret_out", "deed": RULING | {"actor": "org_77"}}),
            "deed › actor",
        ),
        (
            "facts",
            told(RULING, prompt=expose(RULING | {"actor": "org_77"})),
            "secret › actor names",
        ),
        (
            "facts",
            told(RULING, changes=[{"org": "org_77", "rating": "a", "by": 1}]),
            "changes names",
        ),
        ("facts", told({"kind": "founding"}), "event has values that contradict"),
        ("facts", told(RULING | {"narration": "\x02GM\x02"}), r"narration has .* U\+0002"),
        ("facts", told({"kind": "edit", "target": "org_1", "once_called": "a\n# b"}), "line break"),
        (
            "patch",
            [["set", [*SHEET, "material"], 13]],
            "Before .* › material must be at most",
        ),
        ("patch", [["set", [*SHEET, "name"], "\x02a\x02"]], r"name has .* U\+0002"),
        ("patch", [["set", [*SHEET, "name"], "a\nb"]], r"name has .* U\+000A"),
        ("patch", [["set", ["turn_order"], ["org_77"]]], "turn_order › 1 names “org_77”"),
        ("patch", [["set", ["orgs", "org_77", "name"], "a"]], "patch has values that contradict"),
        ("patch", [["drop", SHEET, None], ["drop", TRACKS, None]], "must have the ids"),
        ("patch", [["drop", SHEET, None]], "a value within its range for each track"),
        ("patch", [["move", ["turn"], 1]], "patch › 1 › .* must be"),
        ("patch", [["set", [], 1]], "patch › 1 › .* needs at least 1"),
        ("rest", [["set", ["pace"], "never"]], "rest has values that contradict"),
        ("places", [0] * 40, "places must have a place for each"),
        ("before", {"system": "ledger"}, "system must be etherole|kind of one"),
        ("before", {"system": "etherole", "name": "Other"}, "before cannot have name"),
        ("after", {"system": "etherole", "piloted": ["org_77"]}, "after › piloted › 1 names"),
        ("seed", "abc", "seed is not a known key"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_broken_entry_is_named(key, value, words):
    with pytest.raises(Refusal, match=words) as refusal:
        unpack(edited(FILE, (LAST, key), value))
    assert f"line {LAST + 1}" in str(refusal.value)


def test_paragraphs_are_kept_in_narration_and_in_a_description_that_a_patch_puts_back():
    lines = documents(pack(unpack(FILE)))  # with the defaults of any keys that are newer than it
    lines[LAST]["facts"] = told(RULING | {"narration": "One.\n\nTwo."})
    lines[LAST]["patch"].append(["set", [*SHEET, "description"], "Salt.\n\nEels."])
    assert documents(pack(unpack(packed(lines)))) == lines


@pytest.mark.parametrize("version", [1, 2])
def test_an_edited_campaign_is_restored_as_edited_and_undone_to_what_was_played(version):
    data = (RELEASED / f"{version}-ledger.jsonl.gz").read_bytes()
    lines = documents(data)
    for org in lines[1]["state"]["world"]["orgs"].values():
        org |= {"wealth": 77, "problems": [], "factions": org["factions"][1:]}

    def before_the_last(export):
        return records.reversal_in(export.journal[-1].record).around(export.campaign)[0].world

    export = unpack(packed(lines))
    assert {org.wealth for org in export.campaign.world.orgs.values()} == {77}
    assert before_the_last(export) == before_the_last(unpack(data))
    assert unpack(pack(export)) == export


def test_a_ledger_whose_org_repeats_its_budget_is_restored():
    file, kept = (RELEASED / "2-ledger.jsonl.gz").read_bytes(), {"action": "budget", "pay": {}}
    org = next(iter(documents(file)[1]["state"]["world"]["orgs"]))
    campaign = unpack(edited(file, (1, "state", "world", "orgs", org, "kept"), kept)).campaign
    assert campaign.world.orgs[org].kept is not None


def test_a_file_that_would_take_too_long_to_check_is_refused(monkeypatch):
    monkeypatch.setattr(restoring, "MAX_WORK", 5)
    with pytest.raises(Refusal, match="at most 5 entries and changed sheets"):
        unpack(FILE)


def test_no_export_is_given_in_more_parts_than_a_restore_takes(monkeypatch):
    export = unpack(FILE)
    monkeypatch.setattr(export_format, "MAX_WORK", 1)
    with pytest.raises(Refusal, match=r"the limit is 5.*still export the chronicle"):
        pack(export)


def test_a_place_in_a_list_may_be_written_with_a_point():
    lines = documents((RELEASED / "2-ledger.jsonl.gz").read_bytes())
    for edit in (edit for line in lines for edit in line.get("patch", ())):
        edit[1] = [float(step) if isinstance(step, int) else step for step in edit[1]]
    edits = (edit for row in unpack(packed(lines)).journal for edit in records.patch_in(row.record))
    assert {type(step) for edit in edits for step in edit.path} == {str, int}
