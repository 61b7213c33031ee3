"""A message is a stub and then an edit, and anything can happen between the two."""

import asyncio
import sys

import pytest

from tests.harness.loopback import RESET
from tests.process.sample_campaign import SampleCampaign, reports, stubs


def buzzes(discord, place):
    sends = [each for each in discord.requests if each.is_send and str(place.id) in each.path]
    return sum("Month 1 · The results" in (each.notification or "") for each in sends)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("method", ["POST", "PATCH"])
@pytest.mark.parametrize("outage", [0, 1], ids=["nonce known", "nonce forgotten"])
async def test_a_kill_after_either_request_leaves_one_report_and_one_buzz(discord, method, outage):
    async def kill(request):
        if request.is_mail and request.method == method and bot.running:
            await bot.kill()

    bot = await discord.start()
    campaign = await SampleCampaign.found(discord)
    discord.api.after.append(kill)
    await asyncio.gather(campaign.resolve(), bot.wait(), return_exceptions=True)
    assert len(stubs(campaign.channel)) == (method == "POST")

    discord.skip(hours=outage)
    await discord.start()
    await campaign.hears(1)
    assert not any(map(stubs, campaign.places))
    assert buzzes(discord, campaign.channel) == 1


async def test_an_edit_that_fails_in_passing_is_made_again_before_later_messages(discord):
    async def play(campaign, fault):
        discord.fail_edits(campaign.channel, **fault)
        await campaign.resolve()
        await campaign.resolve()
        await campaign.hears(1, 2)
        assert not stubs(campaign.channel)
        assert buzzes(discord, campaign.channel) == 1

    await discord.start()
    faults = [{"status": 503}, {"status": RESET}, {"status": RESET, "stored": True}]
    await asyncio.gather(*map(play, [await SampleCampaign.found(discord) for _ in faults], faults))


async def test_the_gm_hears_of_a_refused_edit_and_a_retry_finishes_the_same_stub(discord):
    await discord.start()
    campaign = await SampleCampaign.found(discord)
    discord.fail_edits(campaign.channel, status=400, code=200000)
    await campaign.resolve()
    await discord.until(lambda: "AutoMod blocked" in campaign.gm.dm.text)
    assert "/history" in campaign.channel.last
    assert reports(campaign.channel) == []
    assert "status 400, code 200000" in discord.log

    discord.forget_nonces()
    await (await campaign.gm.slash("gm status")).press("Try delivering again")
    await campaign.hears(1)
    assert not stubs(campaign.channel)
    assert buzzes(discord, campaign.channel) == 1
