import pytest

from engine.rulesets import RULESETS
from tests.benchmarks.speed import largest, sizes
from tests.benchmarks.speed.bots import PLAYED, Floor, Orgturn, Sampled
from tests.benchmarks.speed.stock import HOUSE_SAMPLES


async def test_a_month_of_the_sample_is_one_message_in_the_channel_and_one_a_person(tmp_path):
    async with Orgturn.open(tmp_path) as bot:
        await bot.start()
        await bot.month()
    assert bot.messages == [(1, [1, 1, 1, 1, 1])]


async def test_the_floor_commits_once_for_each_answer_that_is_timed(tmp_path):
    async with Floor.open(tmp_path) as floor:
        await floor.start()
        await floor.month()
        assert len(await floor.discord.sql("SELECT * FROM notes")) == 9
    assert (len(floor.filing), len(floor.resolving)) == (8, 1)


async def test_the_tour_of_a_largest_campaign_has_every_request_carried_out(tmp_path):
    async with Orgturn.open(tmp_path) as bot:
        watch = await largest.toured(bot.discord, RULESETS["reign"].title, rulings=1)
    assert {"filing", "an edit", "undo of a resolve", "the restore"} <= watch.took.keys()


async def test_a_turn_of_a_sample_can_be_timed_again_and_again(tmp_path):
    async with Sampled.open(tmp_path) as bot:
        await bot.start(HOUSE_SAMPLES[-1])
        for _ in range(PLAYED + 1):
            await bot.month()
    assert len(bot.resolving) == PLAYED + 1


@pytest.mark.parametrize("sample", ["Etherole", *HOUSE_SAMPLES])
def test_a_turn_of_a_sample_is_short_to_read_and_small_to_keep(sample):
    found = sizes.measure(sample)
    assert 4 < found.lines <= 16
    assert 0.5 < found.stored <= 4
