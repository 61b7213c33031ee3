"""What people see when Discord fails the real process."""

import asyncio
import signal
import sys

import pytest

from tests.harness.loopback import RESET, Unanswered
from tests.process.sample_campaign import SampleCampaign, reports


@pytest.fixture
async def bot(discord):
    bot = await discord.start()
    yield bot
    assert "Traceback" not in discord.log


@pytest.fixture
async def campaign(discord, bot):
    return await SampleCampaign.found(discord)


def sends(discord, place):
    return [each for each in discord.requests if each.is_send and str(place.id) in each.path]


async def told(discord, person, words):
    await discord.until(lambda: words in person.dm.text)


async def test_a_passing_fault_delays_a_report_and_never_doubles_it(discord, bot):
    async def forget_at_once(_):
        discord.forget_nonces()

    faults = [
        {"status": 429, "times": 2},
        {"status": 500},
        {"status": 500, "stored": True},
        {"status": 503},
        {"status": 503, "stored": True},
        {"status": RESET},
        {"status": RESET, "stored": True},
    ]

    async def play(campaign, fault):
        before = {place: len(sends(discord, place)) for place in campaign.places}
        for place in before:
            discord.fail_sends(place, **fault)
        await campaign.resolve()
        await campaign.resolve()
        await campaign.hears(1, 2)
        for place, earlier in before.items():
            assert sends(discord, place)[earlier].status == fault["status"]

    campaigns = [await SampleCampaign.found(discord) for _ in faults]
    await asyncio.gather(*map(play, campaigns, faults))

    late = await SampleCampaign.found(discord)
    discord.api.after.append(forget_at_once)
    await play(late, {"status": RESET, "stored": True})


async def test_a_dropped_gateway_is_resumed_or_opened_anew(discord, campaign):
    form = await campaign.form(campaign.players[0])
    discord.gateway.drop()
    assert "Filed" in await form.submit({"What you do": "Sent while it was down"})
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.sessions)
    await campaign.resolve()
    await campaign.hears(1)
    assert "Sent while it was down" in campaign.channel.text
    assert discord.gateway.logins == 2


async def test_a_stuck_campaign_holds_up_no_other(discord, campaign):
    failing, hanging = await SampleCampaign.found(discord), await SampleCampaign.found(discord)
    released = asyncio.Event()

    async def hang(request):
        if request.is_send and str(hanging.channel.id) in request.path:
            await released.wait()

    discord.fail_sends(failing.channel, status=503, times=None)
    discord.api.before.append(hang)
    for each in (failing, hanging, campaign):
        await each.resolve()
    await campaign.hears(1)
    assert reports(failing.channel) == reports(hanging.channel) == []
    await discord.until(lambda: reports(failing.players[0].dm))
    assert "Discord is not answering" in await failing.gm.slash("gm status")

    released.set()
    discord.fail_sends(failing.channel, times=0)
    await (await failing.gm.slash("gm status")).press("Try delivering again")
    await failing.hears(1)
    await hanging.hears(1)


async def test_results_for_a_deleted_channel_follow_the_campaign_to_another(discord, campaign):
    campaign.channel.delete()
    await campaign.resolve()
    await campaign.resolve()
    await told(discord, campaign.gm, "The channel is gone")
    status = await campaign.gm.dm.slash("gm status")
    assert "2 messages" in status
    assert "/gm move" in await status.press("Move to another channel")

    campaign.channel = campaign.guild.add_channel("anew")
    await (await campaign.gm.at(campaign.channel).slash("gm move")).press("Move it here")
    await campaign.hears(1, 2)
    assert "undelivered" not in await campaign.gm.dm.slash("gm status")


async def test_results_wait_for_a_lost_permission_and_the_gm_retries(discord, campaign):
    for month, permission in enumerate(("send_messages", "view_channel"), 1):
        campaign.channel.deny(permission)
        await campaign.resolve()
        await discord.until(lambda n=month: campaign.gm.dm.text.count("may not post there") == n)
        status = await campaign.gm.dm.slash("gm status")
        assert f"1 message for <#{campaign.channel.id}> undelivered" in status
        assert month not in reports(campaign.channel)
        campaign.channel.deny()
        await status.press("Try delivering again")
        await campaign.hears(*range(1, month + 1))


async def test_a_report_that_automod_blocks_holds_up_no_later_one(discord, campaign):
    discord.fail_sends(campaign.channel, status=400, code=200000)
    await campaign.resolve()
    await told(discord, campaign.gm, "AutoMod blocked")
    assert "AutoMod blocked" in await campaign.gm.slash("gm status")
    await campaign.resolve()
    await discord.until(lambda: reports(campaign.channel))
    assert reports(campaign.channel) == [2]
    assert "Turn order" in await campaign.players[0].slash("history", turn=1, show="every roll")


async def test_closed_dms_are_tried_once_and_nothing_private_goes_to_the_channel(discord, campaign):
    [player] = campaign.players
    before = len(sends(discord, player.dm))
    discord.close_dms(player)
    await campaign.resolve()
    await told(discord, campaign.gm, "Their DMs are closed")
    await discord.delivered()
    assert len(sends(discord, player.dm)) == before + 1
    assert "private to" not in campaign.channel.text
    assert "upkeep" in await player.slash("history", turn=1)

    status = await campaign.gm.slash("gm status")
    assert f"1 message for {player.mention} undelivered" in status
    assert "Move to another channel" not in status
    discord.open_dms(player)
    await status.press("Try delivering again")
    await campaign.hears(1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child SIGTERM")
async def test_sigterm_finishes_the_work_in_hand_and_takes_no_more(discord, bot, campaign):
    form = await campaign.form(campaign.players[0])
    ready = await campaign.gm.slash("gm resolve")
    socket = discord.gateway.sessions[0].socket
    in_hand, released = asyncio.Event(), asyncio.Event()

    async def hold(request):
        if request.token:
            in_hand.set()
        await released.wait()

    discord.api.before.append(hold)
    resolving = asyncio.create_task(ready.press("Resolve Month"))
    await asyncio.wait_for(in_hand.wait(), 60)
    bot.signal(signal.SIGTERM)
    await discord.until(lambda: socket.closed)
    late = asyncio.create_task(form.submit({"What you do": "Too late"}))
    assert bot.running
    released.set()

    assert "is resolved" in await resolving
    assert await bot.wait() == 0
    await campaign.hears(1)
    assert await discord.sql("SELECT id FROM outbox") == []
    with pytest.raises(Unanswered):
        await late
