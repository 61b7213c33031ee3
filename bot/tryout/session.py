"""One tryout, from an empty database to Ctrl-C."""

import asyncio
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import discord

from bot.app.run import stop_signal
from bot.store.database import Database
from bot.tryout.guide import Guide, GuidedBot
from bot.tryout.signs import PEOPLE
from bot.tryout.simulation import simulate
from bot.tryout.zone import local_zone
from engine.play import scenario
from engine.play.scenario import Scenario
from engine.rulesets import RULESETS


def try_out(ruleset: str | None, *, browser: bool) -> None:
    sample = scenario.sample(scenario.ruleset_named(ruleset or next(iter(RULESETS))))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    with TemporaryDirectory(prefix="orgturn-") as folder:
        asyncio.run(_serve(sample, Path(folder), browser=browser))


async def _serve(sample: Scenario, folder: Path, *, browser: bool) -> None:
    stop = stop_signal()
    database = await Database.open(f"sqlite:///{folder / 'tryout.db'}")
    try:
        bot = GuidedBot(database)
        async with simulate(bot, PEOPLE) as server:
            bot.alarms.wake = server.in_background(bot.alarms.wake)  # type: ignore[assignment,method-assign]
            *players, gm = server.people
            bot.guide = Guide(bot, sample, server.guild_id, server.channel_id, gm, players)
            await bot.guide.start()
            await bot.guide.look()
            async with server.page(local_zone()) as page:
                print(f"{sample.name} is running on a simulated Discord, on this machine only:")
                print(f"{page.url}\nCtrl-C stops it. Nothing is kept.", flush=True)
                if browser:  # some browsers return only when they are closed
                    Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
                closed = asyncio.create_task(page.wait_closed())
                await asyncio.wait([stop, closed], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await database.close()
