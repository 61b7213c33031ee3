from tests.benchmarks.speed.bots import Floor, Orgturn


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
