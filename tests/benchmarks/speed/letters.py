"""Sending a letter, and a campaign whose orgs have sent all that they may for a year."""

import asyncio
from random import Random

from bot.store import letters
from engine.api.world import MAX_ORGS
from engine.forms.fields import MAX_TEXT
from engine.play.campaign import Change
from engine.play.dealings.letters import MAX_LETTERS, Letter
from tests.benchmarks.speed import largest, stock, tour
from tests.benchmarks.speed.bots import Orgturn
from tests.benchmarks.speed.watch import Watch
from tests.bot.writing import blank


class Writers(Orgturn):
    """Players who send a signed letter before each order.

    Each form is sent after the same rest, as a person's is. Without one, the bot would still be
    resetting the menu that opened a letter, or delivering the last.
    """

    async def month(self):
        game, _, (_, *players) = next(self._turn)
        for player, (_, planned, rival) in zip(players, stock.plans(game.campaign), strict=True):
            for _, label, covert in planned:
                letter = await blank(player.dm), {"To": rival.name, "Letter": stock.NARRATION}
                self.writing.append(await self._timed(*letter, "✅ Sent"))
                order = await self.form(await player.dm.slash("declare"), label, covert, rival)
                self.filing.append(await self._timed(*order, "✅ Filed"))
        await self.put_back(game)

    async def _timed(self, modal, entries, expected):
        await self.discord.delivered()
        await asyncio.sleep(0.02)
        return self.took(await modal.submit(entries), expected)


async def at_the_limit(discord, *, length):
    """Returns the `Watch`, and whether the restored campaign has every letter."""
    gm, people = discord.gm, [discord.person(f"player{n}") for n in range(MAX_ORGS // 2)]
    ids = [gm.id, *(person.id for person in people)]
    game = stock.begin(Change(largest.CAMPAIGNS[largest.THRIVING]().but(pace="turn"), []), ids)
    written = list(_a_turn_of_letters(game))
    for _ in range(length - 1):
        stock.play_turn(game)
        written = [*(each.but(reported=True) for each in written), *_a_turn_of_letters(game)]
    game = stock.copy(game, discord, discord.channel, ids)
    async with stock.writing(discord) as db:
        await stock.store(db, game)
        await letters.restore(db, game.id, written)
    watch = await Watch.start(discord)
    ready = await watch("/gm resolve", gm.slash("gm resolve"))
    await watch("a resolve by button", ready.press(f"Resolve {game.campaign.now}"), "is resolved")
    page = await watch("letters", (await people[0].slash("declare")).choose("Correspondence"))
    await watch("letters", page.press("Older"), "✉️")
    await watch("letters", page.choose("Anonymous writers"), "✉️")
    await watch("letters", (await gm.slash("gm status")).press("Letters"), "✉️")
    await tour.download(watch, gm)
    await tour.restore(watch, await tour.export(watch, gm))
    counts = await discord.sql("SELECT count(*) FROM letters GROUP BY campaign_id")
    return watch, [count for (count,) in counts] == [len(written)] * 2


def _a_turn_of_letters(game):
    """Each goes to every rival, and every other one is anonymous. Their words hardly compress."""
    world = game.campaign.world
    random = Random(world.turn)
    for org in world.orgs:
        for number in range(MAX_LETTERS):
            yield Letter.model_construct(
                turn=world.turn,
                writer=org,
                readers=tuple(each for each in world.orgs if each != org),
                text=random.randbytes(MAX_TEXT // 2).hex(),
                hidden="writer" if number % 2 else "",
                token=random.randbytes(8).hex(),
            )
