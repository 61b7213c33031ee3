"""A table that plays the sample against the real process, and reads what it is sent."""

import re

ORGS = ("Lantern Guild", "Grey Company", "Tide Temple", "Night Ferry")


class Club:
    def __init__(self, discord, guild, players):
        self.discord, self.guild = discord, guild
        self.gm, self.channel = guild.gm, guild.channel
        self.players = [guild.person(f"player{number}") for number in range(players)]

    @classmethod
    async def found(cls, discord, players=1):
        """In a server of its own."""
        club = cls(discord, discord.add_guild("Club"), players)
        await club.gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
        for org, player in zip(ORGS, club.players, strict=False):
            await club.gm.slash("gm assign", org=org, player=player)
        await discord.delivered(guild=club.guild)
        return club

    @property
    def places(self):
        return [self.channel, self.gm.dm, *(player.dm for player in self.players)]

    async def form(self, player):
        return await (await player.slash("declare")).press("Something else")

    async def resolve(self):
        return await (await self.gm.dm.slash("gm resolve")).press("Resolve Month")

    async def hears(self, *months):
        """Waits for these reports, which every place must then hold once each and in order."""
        await self.discord.until(lambda: all(months[-1] in reports(p) for p in self.places))
        await self.discord.delivered(guild=self.guild)
        for place in self.places:
            assert reports(place) == list(months)


def reports(place):
    """The months whose reports have come."""
    return [int(n) for n in re.findall(r"^## (?:🔒 )?Month (\d+)$", place.text, re.MULTILINE)]


def stubs(place):
    """The notifications that have not become their messages."""
    return [message.text for message in place.messages if "Loading…" in message]
