"""In every ruleset, a letter is nothing to anyone else, and an anonymous one names nobody."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import scenario
from engine.play.dealings import letters
from engine.play.dealings.letters_known import known_to
from tests.engine.suite.player import sample
from tests.engine.suite.views import view

ANA, BO, CY = "org_1", "org_2", "org_3"


def letter(org, to, text="Beware.", **rest):
    return {"action": "write", "org": org, "to": to, "text": text, **rest}


def played(ruleset, *acts):
    written = scenario.sample(ruleset).but(turn=(scenario.Turn(acts=acts),))
    [(_, change)] = scenario.play(written, Dice("letters"))
    return change


def read(change, seat):
    return [fact.event for fact in seen_by(seat, change.facts) if fact.event.kind == "letter"]


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_letter_changes_nothing_and_looks_like_nothing_to_anyone_else(ruleset, anonymous):
    sent, idle = played(ruleset, letter(ANA, [BO], anonymous=anonymous)), played(ruleset)
    assert sent.campaign == idle.campaign
    for seat in PUBLIC, CY:
        assert view(sent, seat) == view(idle, seat)
    for seat in ANA, BO, GM:
        assert [each.narration for each in read(sent, seat)] == ["Beware."]
    assert [each.actor for each in read(sent, GM)] == [ANA]


def test_a_reader_cannot_tell_who_wrote_anonymously_or_in_what_order_or_to_whom_else(ruleset):
    def unsigned(org, text, *others):
        return letter(org, [BO, *others], text, anonymous=True)

    signed = letter(ANA, [BO], "Signed.")
    one = played(ruleset, unsigned(ANA, "Flee.", CY), signed, unsigned(CY, "Stay."))
    other = played(ruleset, unsigned(ANA, "Stay."), unsigned(CY, "Flee."), signed)
    assert view(one, BO) == view(other, BO)
    assert [each.actor for each in read(one, BO)] == [ANA, "", ""]
    assert view(one, GM) != view(other, GM)


def test_an_heir_reads_what_a_merged_org_wrote_and_got_and_no_more(ruleset):
    campaign = sample(ruleset)
    move = letters.Write(to=(BO,), text="Beware.", anonymous=True)
    sent = letters.write(campaign, ANA, move, sent=0).but(reported=True)
    assert known_to(campaign, CY, sent) is None
    for merged, writer in (ANA, ANA), (BO, None):
        after = campaign.but(world=campaign.world.retiring(merged, heir=CY))
        assert known_to(after, CY, sent).actor == writer


def test_a_reply_to_an_anonymous_writer_that_has_merged_reaches_its_heir(ruleset):
    campaign = sample(ruleset)
    first = letters.write(campaign, ANA, letters.Write(to=(BO,), text="?", anonymous=True), sent=0)
    merged = campaign.but(world=campaign.world.retiring(ANA, heir=CY))
    replies = [
        letters.reply(each, BO, letters.Reply(text="!"), first, sent=0)
        for each in (campaign, merged)
    ]
    assert known_to(campaign, BO, replies[0]) == known_to(merged, BO, replies[1])
    assert known_to(merged, CY, replies[1]) is None
    assert known_to(merged, CY, replies[1].but(reported=True)).actor == BO


@pytest.mark.parametrize(
    ("acts", "words"),
    [
        ([letter(ANA, [BO])] * 31, "act 31.*has sent 30 letters"),
        ([letter(ANA, [ANA])], "to .*Choose"),
        ([letter(ANA, [])], "to needs at least 1"),
        ([letter(ANA, BO, " ")], "text needs at least 1"),
        ([letter(ANA, BO, "x" * 1001)], "text is too long"),
    ],
)
def test_a_letter_that_cannot_be_sent_is_refused_by_its_key(ruleset, acts, words):
    with pytest.raises(Refusal, match=words):
        played(ruleset, *acts)
