"""The role that a GM names is pinged by the channel's report, and by nothing else."""

import pytest

from tests.bot.border import begin, resolve


@pytest.fixture
async def gm(discord):
    await discord.start()
    gm, _ = await begin(discord, ["ana"])
    return gm


async def pings(gm):
    return await (await gm.dm.slash("gm settings")).press("Pings")


async def pinged(discord):
    await discord.delivered()
    sends = [each for each in discord.requests if each.is_send]
    return [
        (each.path, each.json["allowed_mentions"]["roles"])
        for each in sends
        if each.json["allowed_mentions"].get("roles")
    ]


async def test_only_the_channels_report_pings_the_role_until_the_gm_ends_it(discord, gm):
    role = discord.add_role("Players")
    assert "pings Players" in await (await pings(gm)).choose("Players")
    await gm.slash("gm remind")
    await resolve(gm)
    once = [(f"/channels/{discord.channel.id}/messages", [role])]
    assert await pinged(discord) == once

    await (await gm.slash("gm undo")).press("Undo, same dice")
    assert "pings nobody" in await (await pings(gm)).press("Ping nobody")
    await resolve(gm)
    assert await pinged(discord) == once


async def test_everyone_and_a_role_that_members_may_not_mention_cannot_be_chosen(discord, gm):
    discord.let_mention(discord.id, True)
    role, staff = discord.add_role("Players"), discord.add_role("Staff", mentionable=False)
    discord.add_role("Readers")
    screen = await pings(gm)
    assert sorted(screen.options) == ["Players", "Readers"]

    chosen = await screen.choose("Players")
    for other in discord.id, staff:
        refusal = await chosen.press_id(f"{chosen.custom_id('Ping nobody')}:{other}")
        assert "cannot be chosen" in refusal

    discord.let_mention(role, False)
    assert "cannot ping it" in await pings(gm)
