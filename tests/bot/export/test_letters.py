import pytest

from bot.export import format as export_format
from bot.export.format import Export, pack
from bot.export.restoring import unpack
from engine.base.model import Refusal
from tests.bot.export.files import LETTERS, RELEASED, documents, edited, packed

FILE = (RELEASED / "2-etherole.jsonl.gz").read_bytes()


def test_a_file_of_version_2_has_its_letters():
    assert unpack(FILE).letters == LETTERS


def test_letters_that_do_not_fit_one_file_go_on_in_the_next(monkeypatch):
    whole = unpack(FILE)
    many = tuple(LETTERS[0].but(turn=n + 1, token=f"{n:x}") for n in range(400))
    monkeypatch.setattr(export_format, "MAX_WORK", 200)
    export = Export(whole.campaign, whole.journal, many, {"org_1": ("anonymous", "org_2")})
    files = [pack(export, part) for part in range(len(export.parts))]
    assert documents(files[-1])[0]["entries"] == 0
    assert unpack(*reversed(files)) == export


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((-1, "letter", "writer"), "org_77", "letter › writer names “org_77”"),
        ((-1, "letter", "readers"), ["org_77"], "letter › readers names “org_77”"),
        ((-3, "letter", "readers"), [], "must have a writer and a reader"),
        ((-3, "letter", "writer"), "", "must have a writer and a reader"),
        ((-1, "letter", "token"), "a1", "token must be given, and differ"),
        ((-1, "letter", "token"), "a:b", "letter › token"),
        ((-1, "letter", "text"), "\x03@1\x03", r"U\+0003"),
        ((-1, "letter", "text"), "x" * 1001, "text is too long"),
        ((-1, "letter", "turn"), 10**30, "turn is too large"),
        ((0, "letters"), 4, "Download it again"),
        ((1, "muted"), {"org_1": ["org_77"]}, "muted › org_1 names “org_77”"),
    ],
)
def test_a_broken_letter_is_named(path, value, words):
    with pytest.raises(Refusal, match=words):
        unpack(edited(FILE, path, value))


def test_a_file_cannot_hold_more_letters_than_an_org_may_send():
    header, *lines = documents(FILE)
    more = [{"letter": lines[-1]["letter"] | {"token": str(n)}} for n in range(30)]
    with pytest.raises(Refusal, match="limit of 30 a turn"):
        unpack(packed([header | {"letters": 33}, *lines, *more]))


def test_a_file_with_letters_and_no_journal_is_refused():
    lines = documents(FILE)
    with pytest.raises(Refusal, match="journal has no entries"):
        unpack(packed([lines[0] | {"entries": 0}, *lines[1:3], *lines[-3:]]))
