import pytest

from engine.base.model import Refusal
from engine.play import scenario
from tests.engine.every_feature import DICE, EVERY_FEATURE, coins

pytestmark = pytest.mark.usefixtures("town")

TOWN = EVERY_FEATURE.sample.read_text()


def played(text):
    """The campaign after each turn."""
    written = scenario.parse(text.encode())
    return [change.campaign for _, change in scenario.play(written, DICE)]


def turn(orders="", acts=""):
    return f"\n[[turn]]\norders = [{orders}]\nacts = [{acts}]\n"


WORK = '{ org = "bakers", action = "Work" },'
STEAL = '{ org = "Bakers", action = "steal", target = "masons’ lodge" },'
FOUND = '{ action = "found", name = "Dyers" },'


def test_an_orgs_orders_fill_its_slots_and_nobody_else_acts():
    assert [coins(each) for each in played(TOWN + turn(WORK + STEAL) + turn())] == [[7, 4, 5]] * 2


def test_orders_are_written_as_the_gm():
    [town] = played(TOWN + turn('{ org = "Bakers", action = "work", bonus = 3 }'))
    assert coins(town) == [9, 5, 5]


def test_acts_come_before_their_turns_orders():
    [town] = played(TOWN + turn(WORK, '{ action = "rules", wage = 4 }'))
    assert coins(town) == [9, 5, 5]


def test_an_org_founded_in_play_is_not_on_autopilot():
    assert coins(played(TOWN + turn(acts=FOUND) + turn())[-1]) == [5, 5, 5, 0]


def test_an_act_can_answer_a_prompt():
    offer = '{ org = "Bakers", action = "offer", to = "Tanners", coins = 2 },'
    [town] = played(TOWN + turn(acts=offer + '{ org = "Tanners", action = "accept" }'))
    assert coins(town) == [3, 5, 7]


def test_an_org_can_name_one_that_is_written_below_it():
    [town] = played(TOWN.replace('"Bakers"', '"Bakers"\npatron = "tanners"') + turn())
    assert town.world.name_of(town.world.orgs["org_1"].patron) == "Tanners"


def test_an_org_is_named_without_its_accents():
    [town] = played(TOWN.replace("Bakers", "Bäkers") + turn(WORK))
    assert coins(town) == [6, 5, 5]


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_with_other_line_endings_reads_the_same(ending):
    saved = TOWN.replace("\n", ending).encode("utf-8-sig")
    assert scenario.parse(saved) == scenario.sample(EVERY_FEATURE)


def test_prose_and_rulers_full_of_dots_are_not_taken_for_nesting():
    prose = "Bread. " * 30
    [town] = played(TOWN + f'description = "{prose}"\n# {". a" * 30}' + turn())
    assert town.world.orgs["org_3"].description == prose.strip()


BROKEN = [
    ("", "The file: ruleset is missing."),
    (TOWN.replace('"guilds"', '"chess"'), "The ruleset cannot be “chess”. Choose "),
    (TOWN.replace("[[org]]", "[[orgs]]"), "The file: orgs is not a known key. Try org."),
    ("seed = true\n" + TOWN, "The file: seed must be a whole number"),
    (TOWN + "coins = 6", "line 15"),
    (TOWN + "hands =\u00a01", "(at line 15, column 8). The no-break space there is not TOML."),
    (TOWN + "patron = “Bakers”", "The left double quotation mark there is not TOML."),
    ("```toml\n" + TOWN, "(at line 1, column 1). Look at “```toml”."),
    (TOWN + 'patron = "Bakers”', "line 15 ends a text with a curly quote"),
    (TOWN + turn('{ org = "Bakers”, action = "work" }'), "ends a text with a curly quote"),
    (TOWN + 'patron = "Bakers', "line 15 has a text with no closing quote"),
    (TOWN.replace("[[org]]", "[org]"), "line 4 has [org]. Write [[org]] above each org."),
    (TOWN + "[turn]", "line 15 has [turn]. Write [[turn]]"),
    (TOWN.replace("[[org]]", "[[organization]]"), "organization is not a known key. Try org."),
    (TOWN + "seed = 1", "Org “Tanners”: seed belongs at the top of the file"),
    (TOWN + turn() + "seed = 1", "The file: seed belongs at the top of the file"),
    (TOWN + "hands = 1.000", "hands must be a whole number"),
    (TOWN + turn(acts='{ Org = "Bakers", action = "offer" }'), "org is missing. Is that what Org"),
    (TOWN + turn(acts='{ action = "offer" }'), "act 1: org is missing."),
    (TOWN + '[[org]]\nname = "a' + "\u0301\u0316" * 50_000 + '"', "name is too long"),
    ("{\\rtf1\\ansi\n" + TOWN + "}", "rich text (RTF). Save it as plain text"),
    ("seed = 0x" + "f" * 5000 + "\n" + TOWN, "far too many digits"),
    (TOWN + "[turn", "(at line 15, column 6)."),
    (TOWN + "hands = [", "(at end of document)."),
    (TOWN + "hands = " + "9" * 5000, "The file is not valid TOML"),
    (TOWN + "[rules]\nwage = 6", "[rules]: wage must be at most 5."),
    (TOWN + "hand = 1", "Org “Tanners”: hand is not a known key. Try hands."),
    (TOWN + 'patron = "Tanners"', "Org “Tanners”: patron cannot be “Tanners”."),
    (TOWN + "[[org]]", "Org 4: name is missing."),
    (TOWN + '[[org]]\nname = "BAKERS"', "Org “BAKERS”: There is already an org called Bakers."),
    (TOWN + "[[org]]\n" * 23, "org has too many entries: the limit is 25."),
    (TOWN + "[[turn]]\n" * 1001, "turn has too many entries: the limit is 1000."),
    (TOWN + turn() + turn(WORK * 3), "Day 2, order 3 (bakers): Bakers has no room left"),
    (TOWN + turn('{ action = "work" }'), "Day 1, order 1: org is missing."),
    (TOWN + turn('{ org = "Bakers" }'), "Day 1, order 1 (Bakers): action is missing."),
    (TOWN + turn(WORK.replace("bakers", "Cooks")), "org cannot be “Cooks”. Choose Bakers, "),
    (TOWN + turn(WORK.replace("Work", "nap")), "action cannot be “nap”. Choose work, steal or"),
    (TOWN + turn('{ org = "Bakers", action = "steal" }'), "(Bakers): target is missing."),
    (TOWN + turn(acts='{ org = "Bakers", action = "accept" }'), "cannot be “accept” now."),
    ('ruleset = "guilds"\nname = "Ghost town"' + turn(), "Day 1: There are no orgs yet."),
    (TOWN + "#" * scenario.MAX_BYTES, "at most 1 MiB"),
    ("a = " + "[" * 5000, "too deeply"),
    ("a" + ".a" * 5000 + " = 1", "too deeply"),
    ("[[a" + ".'a'" * 5000 + "]]", "too deeply"),
    ("a = { b = 1, a" + ' . "a"' * 5000 + " = 1 }", "too deeply"),
]


@pytest.mark.parametrize(("text", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal) as refusal:
        played(text)
    assert message in str(refusal.value)


def test_a_file_in_another_encoding_is_refused_rather_than_guessed_at():
    with pytest.raises(Refusal, match="line 5 is not UTF-8"):
        scenario.parse(TOWN.replace("Bakers", "Boulangères").encode("cp1252"))
