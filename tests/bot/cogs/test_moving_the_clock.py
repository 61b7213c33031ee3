"""What an undo and a change of time do to the deadline."""

import pytest

from tests.bot.border import counts, resolve
from tests.bot.club import Club
from tests.bot.scheduled import month, on_sundays, tag, until


async def undo(gm):
    return await (await gm.slash("gm undo")).press("Undo, same dice")


async def test_undoing_a_ruling_leaves_the_clock_running(server):
    gm, *_ = await on_sundays(server)
    await Club(server).grant("Territory")
    asked = await gm.slash("gm undo")
    assert "clock" not in asked
    assert "clock" not in await asked.press("Undo it")
    await until(server, "2040-01-08 20:00")
    assert await month(server) == 2


@pytest.mark.parametrize("repeat", ["weekly", "once"])
async def test_undoing_a_resolve_brings_back_the_deadline_that_it_stood_in_for(server, repeat):
    gm, *_ = await on_sundays(server, repeat=repeat)
    await until(server, "2040-01-06 12:00")
    await resolve(gm)
    assert "The clock is paused" in await undo(gm)
    assert tag("2040-01-08 20:00") in (await gm.slash("gm resume")).raw
    await until(server, "2040-01-08 20:00")
    assert await month(server) == 2


async def test_an_undo_keeps_deadlines_that_were_set_since(server):
    gm, *_ = await on_sundays(server, repeat="once")
    await resolve(gm)
    await gm.slash("gm schedule", zone="Berlin", day="Friday", time="18:00")
    await undo(gm)
    assert tag("2040-01-06 18:00") in (await gm.slash("gm resume")).raw


@pytest.mark.parametrize("today", ["2040-01-03 12:00", "2040-01-09 12:00"])
@pytest.mark.parametrize(("time", "due"), [("21:00", "21:00"), ("18:00", "20:00")])
async def test_a_new_time_never_shortens_an_extension(server, today, time, due):
    gm, *_ = await on_sundays(server)
    await (await gm.slash("gm schedule")).choose("2 days")
    await until(server, today)
    changed = await gm.slash("gm schedule", time=time)
    assert "still extended" in changed
    assert tag(f"2040-01-10 {due}") in changed.raw
    await until(server, f"2040-01-10 {due}")
    assert tag(f"2040-01-15 {time}") in server.channel.last.raw


async def test_another_day_replaces_an_extension(server):
    gm, *_ = await on_sundays(server)
    await (await gm.slash("gm schedule")).choose("2 days")
    assert tag("2040-01-06 20:00") in (await gm.slash("gm schedule", day="Friday")).raw


async def test_setting_the_same_deadlines_again_says_so_and_posts_nothing(server):
    gm, *_ = await on_sundays(server)
    await until(server, "2040-01-09 12:00")
    before = counts(server.channel)
    assert "Nothing changed" in await gm.slash("gm schedule", time="20:00")
    assert counts(server.channel) == before
