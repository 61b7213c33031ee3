"""Many campaigns with messages to send at the same moment."""

import asyncio
from itertools import count

from bot.model.game import Game
from bot.model.seating import Seating
from bot.services import notifying
from bot.services.coordinator import Coordinator
from bot.store.database import Database
from tests.bot.border import begin, saved


async def crowd(discord, campaigns, batch):
    """Leaves these for the next start, and returns their channels."""
    bot = await discord.start()
    await begin(discord, [])
    await bot.stop()
    discord.database = await Database.open(discord.database_url)
    model, coordinator = await saved(discord), Coordinator(discord.database, id, id)
    channels = [discord.add_channel(f"table-{n}") for n in range(campaigns)]
    for channel in channels:
        game = Game.new(model.campaign, discord.id, channel.id, Seating(gms=(discord.gm.id,)))
        for number in range(batch):
            notifying.announce(game, f"News {number}")
        await coordinator.start(game)
    await discord.database.close()
    return channels


async def test_a_crowd_stays_under_discords_limit_and_in_order(discord):
    channels = await crowd(discord, campaigns=30, batch=4)
    before = len(discord.requests)
    await discord.start()
    await discord.delivered()

    for channel in channels:
        assert [each.text[-1] for each in channel.messages] == list("0123")
    times = [each.at for each in discord.requests[before:] if each.is_mail]
    assert (len(times) - 10) / (times[-1] - times[0]) < 50


async def test_campaigns_that_wait_for_discord_give_up_their_places(discord):
    *_, last = await crowd(discord, campaigns=16, batch=1)
    answer, arrivals = asyncio.Event(), count(1)

    async def hang(request):
        if request.is_send and str(last.id) not in request.path:
            next(arrivals)
            await answer.wait()

    discord.api.before.append(hang)
    await discord.start()
    await discord.until(lambda: last.messages)
    assert next(arrivals) > 12, "more were stuck than there are places"
    answer.set()
    await discord.delivered()
