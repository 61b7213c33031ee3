"""An edited export is refused, or it can be played."""

from contextlib import suppress

import pytest

from bot.export.restoring import unpack
from engine.api.dice import Dice
from engine.base.model import Refusal
from engine.play import autopilot, turns
from engine.play.campaign import Campaign
from engine.rulesets import RULESETS
from tests.bot.export.files import RELEASED, documents, edited, packed

MANDATE = (RELEASED / "1-mandate.jsonl.gz").read_bytes()
WORLD = (1, "state", "world")
ORG = (*WORLD, "orgs", "org_2")
PROJECT = (*ORG, "projects", 0)


def numbers(value, at):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(each, (*at, key))
    elif type(value) is int:
        yield at


@pytest.mark.parametrize("name", [name for name in RULESETS if any(RELEASED.glob(f"1-{name}.*"))])
def test_any_number_can_be_made_zero_negative_or_huge(name):
    header, present, start, *_ = documents((RELEASED / f"1-{name}.jsonl.gz").read_bytes())
    file, dice, accepted = packed([header | {"entries": 1}, present, start]), Dice("other"), []
    one_of_each = {path[-2:]: path for path in numbers(present, (1,))}
    for path in one_of_each.values():
        for number in (0, -1, 10**15):
            with suppress(Refusal):
                accepted.append(unpack(edited(file, path, number)).campaign)
    assert 0 < len(accepted) < 3 * len(one_of_each)
    for campaign in accepted:
        after = turns.resolve(campaign, dice).campaign
        after = turns.resolve(autopilot.set_piloted(after, after.world.orgs, dice), dice).campaign
        assert Campaign.model_validate_json(after.model_dump_json()).moment > campaign.moment


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((*ORG, "wealth"), 0, "world breaks a rule. .* has a maximum of"),
        ((*ORG, "parent"), "org_2", "its own subsidiary"),
        ((*PROJECT, "terms", "cumulative"), 300_000, "cumulative must be at most 5000"),
        ((*PROJECT, "terms", "interval"), 1, "interval must be at least 24"),
        ((*PROJECT, "started"), 10**9, "dates disagree"),
        ((*WORLD, "now"), 10**9, "dates disagree"),
        ((*ORG, "name"), "a" + "\u0301" * 100_000, "name is too long"),
        (
            (1, "state", "orders"),
            {"org_2": {"x": {"order": {"action": "protect"}, "by": ""}}},
            "contradict",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_could_not_be_played_is_refused(path, value, words):
    with pytest.raises(Refusal, match=words):
        unpack(edited(MANDATE, path, value))


def test_a_pool_too_large_to_roll_is_read_as_the_largest():
    campaign = unpack(edited(MANDATE, (*PROJECT, "terms", "pool"), 10**9)).campaign
    assert campaign.world.orgs["org_2"].projects[0].terms.pool == 200
