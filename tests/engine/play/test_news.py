import pytest

from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import reports, turns
from tests.engine.every_feature import BAKERS, DICE, MASONS, TANNERS
from tests.engine.moves import rule, told

SEATS = (GM, BAKERS, MASONS, TANNERS, PUBLIC)


@pytest.mark.parametrize(
    ("answers", "hearers"),
    [
        ({}, [*SEATS]),
        ({"to": ["Bakers", "Tanners"]}, [GM, BAKERS, TANNERS]),
        ({"to": ["gm"]}, [GM]),
    ],
)
def test_news_reaches_its_audience_alone_and_once(town, answers, hearers):
    change = rule(town, "news", text="A comet!", **answers)
    assert [seat for seat in SEATS for _ in seen_by(seat, change.facts)] == hearers


def test_only_the_gm_learns_who_else_was_told(town):
    both = rule(town, "news", text="A comet!", to=[BAKERS, TANNERS])
    alone = rule(town, "news", text="A comet!", to=[BAKERS])
    assert seen_by(BAKERS, both.facts) == seen_by(BAKERS, alone.facts)
    assert "For Bakers and Tanners" in told(GM, both)


def test_a_rumour_says_so_and_names_the_org_that_it_is_about(town):
    change = rule(town, "news", text="Sawdust!\n\nIn the *bread*.", rumour=True, about="Bakers")
    assert change.facts[0].about == (BAKERS,)
    assert told(PUBLIC, change).splitlines() == [
        "🗣️ A rumour from the GM, about Bakers",
        "> Sawdust!",
        ">",
        "> In the *bread*.",
    ]


@pytest.mark.parametrize("to", [[PUBLIC, BAKERS], [GM, BAKERS], []])
def test_an_unclear_audience_is_refused(town, to):
    with pytest.raises(Refusal, match="Who is told"):
        rule(town, "news", text="A comet!", to=to)


def test_a_preface_waits_for_the_next_report_and_opens_only_that_one(town):
    kept = rule(town, "news", text="Winter comes.", preface=True)
    assert [seat for seat in SEATS if told(seat, kept)] == [GM]
    played = turns.resolve(kept.campaign, DICE)
    [channel] = reports.for_channel(played.campaign, played.facts)
    assert channel.items[0].fact.event.text == "Winter comes."
    assert told(PUBLIC, played).count("Winter") == 1
    assert "Winter" not in told(GM, turns.resolve(played.campaign, DICE))
