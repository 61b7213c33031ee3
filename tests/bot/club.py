"""A small campaign to test commands on, and a look at what the bot has stored of it."""

from contextlib import asynccontextmanager

from sqlalchemy import select

from bot.store import games
from bot.store.tables import campaigns, journal
from tests.harness import Server

SCENARIO = b"""
ruleset = "etherole"
name = "From a file"

[rules]
success_on = 1

[[org]]
name = "Iron Pact"
description = "Smiths of the hills."
material = 7
human = 3
territory = 5
departments = [
  { name = "Forge", head = "Brannoch", mental = 5, social = 2, leadership = 4 },
  { name = "Envoys", mental = 2, social = 4, leadership = 2 },
]
projects = [{ name = "Canal", points = 4 }]

[[org]]
name = "Red Hand"
description = "Thieves of the docks."
material = 9
human = 4
territory = 4
departments = [{ name = "Knives", head = "Vesper", mental = 1, social = 1, leadership = 1 }]

[[org]]
name = "Red Sails"
material = 8
human = 2
territory = 3
departments = [{ name = "Crews", mental = 1, social = 1, leadership = 1 }]
"""
"""Every die succeeds, so Iron Pact's secrets are never found and the others' always are."""


class Club:
    """Ana plays Iron Pact, Bo plays Red Hand, and Red Sails plays itself."""

    def __init__(self, server: Server):
        self.server, self.channel, self.gm = server, server.channel, server.gm
        self.ana, self.bo, self.cy = map(server.person, ("ana", "bo", "cy"))

    async def begin(self):
        await self.gm.slash("campaign start", name="Saltmarsh", file=("s.toml", SCENARIO))
        await self.gm.slash("gm assign", org="Iron Pact", player=self.ana)
        await self.gm.slash("gm assign", org="Red Hand", player=self.bo)
        return self

    async def game(self):
        async with self.server.database.read() as db:
            return await games.in_channel(db, self.channel.id)

    async def org(self, name="Iron Pact"):
        orgs = (await self.game()).campaign.world.orgs.values()
        return next((org for org in orgs if org.name == name), None)

    async def orders(self, name="Iron Pact"):
        filed = (await self.game()).campaign.orders_of((await self.org(name)).id)
        return [filed[slot] for slot in sorted(filed)]

    async def file(self, person, action, answers=None):
        form = await (await person.slash("declare")).press(action)
        return await form.submit(answers)

    async def war_form(self, person=None, target="Red Hand"):
        panel = await (person or self.ana).slash("declare")
        return await (await panel.press("Warfare")).choose(target)

    async def ruling(self, name):
        return await (await self.gm.slash("gm edit")).choose(name)

    async def grant(self, asset, points=1, org="Iron Pact"):
        form = await self.ruling("Grant assets")
        return await form.submit({"Org": org, "Asset": asset, "Points": points})

    async def resolve(self):
        return await (await self.gm.slash("gm resolve")).press("Resolve")

    @asynccontextmanager
    async def unchanged(self):
        """Nothing is stored and nobody is written to."""
        before = await self._everything()
        yield
        assert await self._everything() == before

    async def _everything(self):
        async with self.server.database.read() as db:
            stored = [(await db.execute(select(each))).all() for each in (campaigns, journal)]
        sent = [each for each in self.server.requests if each.message and "/channels/" in each.path]
        return stored, len(sent)


def is_refusal(message, *words):
    return "⚠️" in message.text and all(word in message.text for word in words)
