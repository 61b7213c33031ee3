"""`orgturn run` with a heartbeat on its event loop, which prints each time that it was held up.

Whatever delays the heartbeat counts: a request, the garbage collector, or a thread that keeps the
interpreter's lock. Nobody is rate limited, as the tour is much quicker than a person.
"""

import asyncio
import math
import time

from bot.app.client import Bot
from bot.cli import app
from bot.routing import rate_limit

BEAT = 0.005


async def heartbeat():
    while True:
        began = time.perf_counter()
        await asyncio.sleep(BEAT)
        if (held := time.perf_counter() - began) > 2 * BEAT:
            print("held", began, held, flush=True)


async def set_up_and_watch(bot, set_up=Bot.setup_hook):
    await set_up(bot)
    bot.heartbeat = asyncio.create_task(heartbeat())


if __name__ == "__main__":
    rate_limit.BUCKET_SECONDS = math.inf
    Bot.setup_hook = set_up_and_watch
    app(["run"])
