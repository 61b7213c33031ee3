import gzip

import pytest

from bot.export import bounds
from bot.export import format as export_format
from bot.export.format import MAX_UNPACKED, pack
from bot.export.lines import is_export
from bot.export.restoring import unpack
from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.play import turns
from engine.rulesets import RULESETS
from tests.bot.export.files import RELEASED, documents, edited, packed, played
from tests.bot.store.converted import check_converted, holds

FILE = (RELEASED / "1-etherole.jsonl.gz").read_bytes()
TEXT = gzip.decompress(FILE)
WORLD = (1, "state", "world")
ORG = (*WORLD, "orgs", "org_2")
FACT = {"audience": ["public"], "lines": ["Rain."]}
PASS = {"order": {"action": "pass"}, "by": "someone"}


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("pace", ["turn", "step"])
def test_any_game_survives_export_and_import(name, pace):
    for seed in range(2):
        data = played(RULESETS[name], seed, pace)
        assert pack(unpack(data)) == data


@pytest.mark.parametrize("path", sorted(RELEASED.glob("1-*")), ids=lambda path: path.name)
def test_a_file_of_version_1_still_opens_whole_and_plays_on(path):
    export = unpack(path.read_bytes())
    _, present, *entries = documents(path.read_bytes())
    check_converted(export.campaign, export.journal, present["state"], entries)
    assert unpack(pack(export)) == export
    assert turns.resolve(export.campaign, Dice("new")).campaign.moment > export.campaign.moment


@pytest.mark.parametrize("name", RULESETS)
def test_a_file_of_version_2_still_opens_whole_and_plays_on(name):
    data = (RELEASED / f"2-{name}.jsonl.gz").read_bytes()
    export = unpack(data)
    assert holds(documents(pack(export))[1:], documents(data)[1:])
    assert turns.resolve(export.campaign, Dice("new")).campaign.moment > export.campaign.moment


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((0, "version"), 3, "line 1: version is 3.*upgrade"),
        ((0, "format"), "other", "format must be"),
        ((0, "entries"), 999, "entries 999"),
        ((1, "state", "seed"), "abc", "line 2: state › seed is not a known key"),
        ((1, "state", "system"), "chess", "system is not a ruleset"),
        ((*ORG, "material"), 13, "world › orgs › org_2 › material must be at most 12"),
        ((*ORG, "id"), "org_3", "org_2 › id must be org_2"),
        ((*ORG, "name"), "a\x02b\x02", r"name has the control character U\+0002"),
        ((*ORG, "name"), "\ud800", r"name has the control character U\+D800"),
        ((*WORLD, "turn"), 10**30, "turn is too large"),
        ((*WORLD, "turn_order"), ["org_77"], "turn_order › 1 names “org_77”"),
        ((*WORLD, "retired"), {"org_77": {"name": "Gone"}}, "must have the ids"),
        ((1, "state", "piloted"), ["nobody"], "piloted › 1 names nothing"),
        ((1, "state", "orders"), {"org_77": {"1": PASS}}, "orders names “org_77”"),
        ((1, "state", "orders"), {"org_2": {"1": PASS | {"by": "12"}}}, "by cannot be a person"),
        ((1, "state", "orders"), {"org_2": {"1": PASS | {"by": "+12"}}}, "by cannot be a person"),
        ((1, "state", "prompts"), {"a:b": FACT}, "prompts › a:b must be"),
        ((3, "before", "orders"), {"org_77": {"1": PASS}}, "line 4: before › orders names"),
        ((3, "facts"), [FACT | {"audience": ["org_77"]}], "facts › 1 › audience names"),
        ((3, "facts"), [FACT | {"actor": "gm"}], "facts › 1 › event › actor names"),
        ((3, "facts"), [FACT | {"lines": ["\x03@1\x03"]}], r"lines › 1 has .* U\+0003"),
        ((3, "facts"), [FACT | {"lines": ["a\n# b"]}], r"lines › 1 has .* U\+000A"),
        ((3, "title"), "\x02May\x02", r"title has .* U\+0002"),
        ((3, "revision"), 1, "revision must be higher"),
        ((3, "kind"), "start", "kind must be start in the first"),
        ((3, "turn"), 900, "turn is later"),
    ],
)
def test_a_broken_field_is_named(path, value, words):
    with pytest.raises(Refusal, match=words):
        unpack(edited(FILE, path, value))


def test_heirs_cannot_lead_round_in_a_circle():
    world = documents(FILE)[1]["state"]["world"]
    new = f"org_{len(world['orgs']) + len(world['retired']) + 1}"
    with pytest.raises(Refusal, match="heir leads round"):
        unpack(edited(FILE, (*WORLD, "retired", new), {"name": "Ouroboros", "heir": new}))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: FILE[:-20], "damaged or cut short"),
        (lambda: packed(documents(FILE)[:-1]), "its journal has"),
        (lambda: gzip.compress(b""), "line 1: It is not valid JSON"),
        (lambda: gzip.compress(b"[]"), "not a JSON object"),
        (lambda: gzip.compress(b" " * (MAX_UNPACKED + 1), 1), "unpacks to more"),
        (lambda: b'{"a":' * 100_000, "nests more than 32"),
        (lambda: b'{"a":' * 40 + b"1" + b"}" * 40, "nests more than 32"),
        (lambda: b'{"a":[' + b"0," * 300_000 + b"0]}", "250,000 values"),
        (lambda: b'{"facts":[[' + b"0," * 300_000 + b"0]]}", "250,000 values"),
        (lambda: b"\n" * 300_000, "200,000 lines"),
        (lambda: packed(documents(FILE)[:1]), "is cut short"),
        (lambda: b"\n" * 9 + b"{", "line 10: It is not valid JSON"),
        (lambda: b'{"a":NaN}', "a is too large"),
        (lambda: b'{"a":1,"a":2}', "a is given twice"),
        (lambda: b'{"a":"\xe9"}', "not UTF-8"),
    ],
)
def test_a_broken_file_is_refused(make, words):
    with pytest.raises(Refusal, match=words):
        unpack(make())


def test_a_file_that_was_unpacked_and_saved_on_windows_is_the_same_file():
    saved = b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n") + b"\r\n"
    assert is_export(saved)
    assert unpack(saved) == unpack(FILE)


def test_a_description_may_have_paragraphs_and_a_name_may_not():
    assert unpack(edited(FILE, (*ORG, "description"), "Salt.\n\nAnd eels."))
    with pytest.raises(Refusal, match=r"name has .* U\+000A"):
        unpack(edited(FILE, (*ORG, "name"), "Salt\nEels"))


def test_people_may_name_a_thing_like_an_id():
    assert (
        unpack(edited(FILE, (*ORG, "name"), "org_77")).campaign.world.name_of("org_2") == "org_77"
    )


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("operations", {"abilities": {"order": 1, "by": 2}}),
        (
            "operations",
            {
                "rolled": {
                    "ability": "org_77",
                    "successes": 1,
                    "control": True,
                    "spent_morale": False,
                }
            },
        ),
        ("ledger", {"factions": [{"name": "Mob", "amount": 1, "streak": 10**30}]}),
    ],
)
def test_what_a_person_may_type_is_exported_and_restored(name, sheet):
    data = (RELEASED / f"1-{name}.jsonl.gz").read_bytes()
    typed = documents(data)[1]["state"]["world"]["orgs"]["org_1"] | sheet
    export = unpack(edited(data, (*WORLD, "orgs", "org_1"), typed))
    assert export.campaign.world.orgs["org_1"] == RULESETS[name].org.model_validate(typed)
    assert unpack(pack(export)) == export


def test_a_line_may_hold_any_number_of_facts_and_prompts(monkeypatch):
    lines = documents(FILE)
    lines[3]["facts"] = [FACT] * 500
    lines[1]["state"]["prompts"] = {
        key: FACT | {"prompt": {"seat": "gm", "id": key, "answers": [{"label": "Dismiss"}]}}
        for key in map(str, range(200))
    }
    monkeypatch.setattr(bounds, "MAX_VALUES", 1200)
    export = unpack(packed(lines))
    assert len(unpack(pack(export)).campaign.prompts) == 200


def test_no_export_is_given_with_more_values_than_restore_takes(monkeypatch):
    export = unpack(FILE)
    monkeypatch.setattr(bounds, "MAX_VALUES", 50)
    with pytest.raises(Refusal, match=r"could not be restored.*limit of 50 values"):
        pack(export)


@pytest.mark.parametrize("limit", ["MAX_PACKED", "MAX_UNPACKED", "MAX_LINE"])
def test_no_export_is_given_that_could_not_be_restored(monkeypatch, limit):
    export = unpack(FILE)
    assert len(export.parts) == 1
    monkeypatch.setattr(export_format, limit, 1000)
    with pytest.raises(Refusal, match="still export the chronicle"):
        pack(export)
