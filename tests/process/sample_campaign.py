"""The Etherole sample, played against the real process, and the reports that it sends."""

import re

ORGS = ("Lantern Guild", "Grey Company", "Tide Temple", "Night Ferry")


class SampleCampaign:
    def __init__(self, discord, guild, players):
        self.discord, self.guild = discord, guild
        self.gm, self.channel = guild.gm, guild.channel
        self.players = [guild.person(f"player{number}") for number in range(players)]

    @classmethod
    async def found(cls, discord, players=1):
        """Starts the campaign in a server of its own, and seats this many players."""
        campaign = cls(discord, discord.add_guild("Tabletop"), players)
        await campaign.gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
        for org, player in zip(ORGS, campaign.players, strict=False):
            await campaign.gm.slash("gm assign", org=org, player=player)
        await discord.delivered(guild=campaign.guild)
        return campaign

    @property
    def places(self):
        return [self.channel, self.gm.dm, *(player.dm for player in self.players)]

    async def form(self, player):
        return await (await player.slash("declare")).press("Something else")

    async def resolve(self):
        """The GM resolves by DM, which works even when a test has deleted the channel."""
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
