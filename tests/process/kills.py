"""Kills the bot at seeded moments of play, restarts it, and checks what people then see.

python -m tests.process.kills [--kills 200] [--seed 1] [--database-url URL]
"""

import argparse
import asyncio
import re
import signal
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.harness.loopback import Unanswered, stand_in
from tests.process.sample_campaign import ORGS, SampleCampaign, reports, stubs

PHASES = ("filing", "resolving", "delivery")
MONTHS_A_CAMPAIGN = 10
PADDING = " and so on" * 96
"""Makes the reports span two messages, whose order can then be wrong."""
REQUESTS_A_MONTH = 14
"""A month sends a stub and its edit for each of six places, and two second pages."""


class Ordeal:
    """Each trial is a month, with one kill. Its restart serves the next trial."""

    def __init__(self, discord, seed):
        self.discord = discord
        self.landed = Counter()
        """Kills by phase, and by what the dead process was found to have left."""
        self._random = Random(seed)
        self._lasts = {}

    async def run(self, kills):
        self.bot = await self.discord.start()
        for done in range(0, kills, MONTHS_A_CAMPAIGN):
            self.campaign, self.month = await SampleCampaign.found(self.discord, len(ORGS)), 0
            await self._play(None)  # times the phases
            for trial in range(done, min(done + MONTHS_A_CAMPAIGN, kills)):
                self.long_outage = trial % 2 == 0
                await self._play(PHASES[trial % len(PHASES)])
        assert await self.bot.stop() == 0
        assert not re.search("Traceback|ERROR", self.discord.log), self.discord.log
        return self.landed

    async def _play(self, doomed):
        self.month += 1
        await self._file(doomed == "filing")
        await self._resolve(doomed)
        await self.discord.delivered()
        self._check()

    async def _file(self, kill):
        players = self.campaign.players
        forms = [await self.campaign.form(player) for player in players]

        def submit(number):
            return forms[number].submit({"What you do": _order(self.month, number) + PADDING})

        async with self._phase("filing", kill):
            receipts = await asyncio.gather(*(_or_none(submit(n)) for n in range(len(forms))))
        if kill:
            await self._restart()
        unheard = [number for number, receipt in enumerate(receipts) if receipt is None]
        assert all("Filed" in receipt for receipt in receipts if receipt), receipts
        saved = 0
        for number in unheard:  # only those without a receipt look, and file again
            if _order(self.month, number) in await players[number].slash("declare"):
                saved += 1
            else:
                assert "Filed" in await submit(number)
        if kill:
            found = "an order saved, with no receipt" if saved else "an order not yet saved"
            self.landed["filing", found if unheard else "all receipts sent"] += 1

    async def _resolve(self, doomed):
        ready = await self.campaign.gm.slash("gm resolve")
        if doomed == "delivery":
            self._kill_at_a_send()
        async with self._phase("resolving", doomed == "resolving"):
            answer = await _or_none(ready.press(f"Resolve Month {self.month}"))
        assert answer is None or "is resolved" in answer, answer
        if doomed not in ("resolving", "delivery"):
            return
        await self.bot.wait()
        left = await self._left_in_outbox()
        await self._restart()
        again = await ready.press("Resolve Month")  # as a GM would, who is not sure
        if "is resolved" in again:
            assert answer is None, "The GM was twice told that it is resolved."
            left = "nothing committed"
        elif answer is None and doomed == "resolving":
            left = "committed, the GM not told"
        self.landed[doomed, left] += 1

    @asynccontextmanager
    async def _phase(self, name, kill):
        """Kills at a random part of the time that this took when it last ran to its end."""
        began = time.perf_counter()
        if kill:
            self._kill_in(self._random.random() * self._lasts[name])
        yield
        if kill:
            await self.bot.wait()
        elif self.bot.running:
            self._lasts[name] = time.perf_counter() - began

    def _kill_in(self, seconds):
        asyncio.get_running_loop().call_later(seconds, self.bot.signal, signal.SIGKILL)

    def _kill_at_a_send(self):
        """As one of the month's sends or edits takes effect, or a few milliseconds later."""
        to_go = self._random.randrange(REQUESTS_A_MONTH)
        delay = self._random.choice([0, self._random.random() / 200])

        async def watch(request):
            nonlocal to_go
            to_go -= request.is_mail
            if to_go < 0:
                self.discord.api.after.remove(watch)
                if delay:
                    self._kill_in(delay)
                else:
                    await self.bot.kill()

        self.discord.api.after.append(watch)

    async def _left_in_outbox(self):
        if any(map(stubs, self.campaign.places)):
            return (
                f"a stub not yet edited, its nonce {'forgotten' if self.long_outage else 'known'}"
            )
        queued = {nonce for (nonce,) in await self.discord.sql("SELECT nonce FROM outbox")}
        if queued & {each.json["nonce"] for each in self.discord.requests if each.is_send}:
            return "a message sent, not struck off"
        return "messages still to send" if queued else "everything sent"

    async def _restart(self):
        assert await self.bot.wait() == -signal.SIGKILL, self.bot.log
        if self.long_outage:
            self.discord.skip(hours=1)
        self.bot = await self.discord.start()

    def _check(self):
        """By what Discord holds alone: the bot's own records are not believed."""
        months = range(1, self.month + 1)
        own = [[_order(month, number) for month in months] for number in range(len(ORGS))]
        every = sorted(order for orders in own for order in orders)
        # The channel and the GM read every order's words, and each player their own.
        for place, orders in zip(self.campaign.places, [every, every, *own], strict=True):
            messages = [message.raw for message in place.messages]
            assert len(set(messages)) == len(messages), "A message came twice."
            assert not stubs(place), f"A stub was left: {stubs(place)}"
            told = reports(place)
            assert told == sorted(told), f"Reports are out of order: {told}"
            assert set(told) == set(months), f"After {self.month} months, reports are of {told}."
            ends = sum("Every roll" in message.buttons for message in place.messages)
            assert ends == self.month, f"After {self.month} months, {ends} reports are whole."
            played = sorted(re.findall(r"order \d+/\d+", place.text))
            assert played == sorted(orders), f"Orders amiss: {set(orders) ^ set(played)}"


def _order(month, player):
    return f"order {month}/{player}"


async def _or_none(action):
    with suppress(Unanswered):
        return await action


async def main(kills, seed, database_url):
    with TemporaryDirectory() as folder:
        url = database_url or f"sqlite:///{Path(folder) / 'orgturn.db'}"
        async with stand_in(folder, url) as discord:
            ordeal = Ordeal(discord, seed)
            try:
                await ordeal.run(kills)
            finally:
                for (phase, found), count in sorted(ordeal.landed.items()):
                    print(f"{count:4} {phase}: {found}")
    print(f"After {kills} kills, nothing was lost, repeated or out of order.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database-url", help="An empty database. Default: a temporary SQLite.")
    asyncio.run(main(**vars(parser.parse_args())))
