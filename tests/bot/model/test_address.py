import json
from pathlib import Path

import pytest

from bot.model.address import Address
from engine.base.model import Refusal
from tests.bot.guessing import KINDS, guess

# One custom id for each verb, as version 0.1.0 wrote it, with what it asks for.
RELEASED = Path(__file__).with_name("released_custom_ids.jsonl").read_text().splitlines()


@pytest.mark.parametrize(("custom_id", "kind", "fields"), list(map(json.loads, RELEASED)))
def test_a_released_button_still_asks_for_the_same(custom_id, kind, fields):
    request = Address.parse(custom_id, KINDS).request
    assert type(request).__name__ == kind
    assert {key: value for key, value in request if value} == fields


@pytest.mark.parametrize("kind", KINDS.values())
def test_a_request_comes_back_from_its_custom_id(kind):
    address = Address("game", "gm", guess(kind, "org_2"))
    assert Address.parse(str(address), KINDS) == address


@pytest.mark.parametrize(
    "custom_id",
    ["", "dance:game:gm", "resolve:game:gm:junk", "history:game:gm:-1", "ended:game:gm:burn"],
)
def test_a_malformed_custom_id_is_refused(custom_id):
    with pytest.raises(Refusal, match="no longer does anything"):
        Address.parse(custom_id, KINDS)


async def test_every_kind_of_request_has_a_handler(server):
    assert server.bot.router.kinds == KINDS


def test_a_required_number_may_be_zero():
    address = Address("game", "gm", KINDS["resolve"](revision=0))
    assert Address.parse(str(address), KINDS) == address
