"""Answers that come in time, and that give nothing away when something breaks."""

import asyncio
import logging
from unittest.mock import Mock

import pytest
from discord import InteractionResponseType as Response
from discord import MessageFlags

from bot.base.outage import Unavailable
from bot.model.requests import Request
from bot.routing.answer_in_time import Unfolding
from bot.screens import replies
from bot.store import games
from bot.widgets.screen import Colour, Line, screen
from engine.play import orders
from tests.bot.border import SECRET, begin, plot, resolve, saved, slow_write

EPHEMERAL = MessageFlags(ephemeral=True).value


@pytest.fixture
def stalled(server, monkeypatch):
    """Do something while one query takes a minute. Returns the answer given after that."""

    async def run(query, action):
        async def slowly(*args, **options):
            await asyncio.sleep(60)
            return await real(*args, **options)

        real, start = getattr(games, query), len(server.requests)
        monkeypatch.setattr(games, query, slowly)
        with server.expecting("left unanswered"):
            await action

        await server.wait(seconds=2)  # of Discord's three, which include both journeys
        (thinking,) = server.requests[start:]
        assert thinking.response(Response.deferred_channel_message)["flags"] == EPHEMERAL
        await server.wait(minutes=1)
        answers = [each for each in server.requests[start:] if each.path.endswith("/@original")]
        return str(answers[-1].message)

    return run


async def test_a_slow_write_is_acknowledged_in_time_and_answered_once_saved(server, stalled):
    _, ana, *_ = await begin(server)
    form = await (await ana.slash("declare")).choose("Extract")
    assert "Filed" in await stalled("save", form.submit({"Narration": SECRET}))
    assert SECRET in (await saved(server)).campaign.model_dump_json()


async def test_a_slow_write_does_not_hold_up_a_modal(server):
    _, ana, *_ = await begin(server)
    await server.restart()  # so that even the reader's connection is made under the lock
    async with slow_write(server):
        form = await ana.dm.last.choose("Extract")
    assert "Filed" in await form.submit()


async def test_a_modal_that_comes_too_late_asks_for_another_press(server, stalled):
    _, ana, *_ = await begin(server)
    panel = await ana.slash("declare")
    assert "again" in await stalled("load", panel.choose("Sell Territory"))
    assert server.requests[-1].path.endswith(f"/messages/{panel.id}")  # which resets its menu


async def test_a_bug_is_logged_without_the_order_which_is_handed_back(server, monkeypatch, caplog):
    def broken(*args, **options):
        raise ValueError(args, options)

    _, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    monkeypatch.setattr(orders, "file", broken)

    with server.expecting("ValueError"):
        answer = await form.submit({"Narration": SECRET})

    assert "broke" in answer
    assert "not saved" in answer
    assert SECRET in answer
    assert SECRET not in caplog.text


async def test_a_failure_after_the_save_does_not_claim_that_nothing_was_saved(server, monkeypatch):
    _, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    monkeypatch.setattr(replies, "order", Mock(side_effect=Unavailable("it is gone")))
    with server.expecting("it is gone"):
        assert "Check whether" in await form.submit({"Narration": SECRET})
    assert SECRET in (await saved(server)).campaign.model_dump_json()


async def test_more_words_than_a_message_can_quote_come_back_as_a_file(server, monkeypatch):
    monkeypatch.setattr("bot.screens.refusal._QUOTABLE", len(SECRET) - 1)
    _, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    monkeypatch.setattr(games, "save", Mock(side_effect=Unavailable("it is full")))
    with server.expecting("it is full"):
        answer = await form.submit({"Narration": SECRET})
    assert answer.files == {"your-words.txt": SECRET.encode()}


async def refused(server, action, times=1):
    server.refuse("POST /interactions/*", times=times)
    with server.expecting("status 400, code 200000"):
        return await action


async def test_an_order_whose_receipt_is_refused_is_said_to_be_saved(server, caplog):
    _, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    answer = await refused(server, form.submit({"Narration": SECRET}))
    assert "That was saved" in answer
    assert SECRET in answer
    assert SECRET in (await saved(server)).campaign.model_dump_json()
    assert SECRET not in caplog.text


async def test_an_order_kept_only_as_a_draft_is_not_said_to_be_saved(server):
    gm, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    await resolve(gm)
    answer = await refused(server, form.submit({"Narration": SECRET}))
    assert "Check whether" in answer
    assert SECRET not in (await saved(server)).campaign.model_dump_json()


async def test_a_form_that_is_refused_is_answered_and_its_menu_reset(server):
    _, ana, *_ = await begin(server)
    assert "Nothing was saved" in await refused(server, ana.dm.last.choose("Sell Territory"))


@pytest.mark.parametrize(("times", "files"), [(2, {"your-words.txt": SECRET.encode()}), (3, {})])
async def test_words_that_discord_will_not_show_do_not_cost_the_answer(server, times, files):
    _, ana, *_ = await begin(server)
    form = await ana.dm.last.choose("Extract")
    answer = await refused(server, form.submit({"Narration": SECRET}), times)
    assert "That was saved" in answer
    assert answer.files == files


async def test_a_slow_answer_that_is_refused_is_replaced_by_a_short_one(server, stalled):
    _, ana, *_ = await begin(server)
    form = await (await ana.slash("declare")).choose("Extract")
    server.refuse("PATCH */@original")
    with server.expecting("code 200000"):
        assert "That was saved" in await stalled("save", form.submit({"Narration": SECRET}))


async def test_a_later_part_that_is_refused_leaves_nobody_waiting(server):
    class Unfold(Request, verb="unfold"): ...

    async def later():
        yield screen(Colour.PANEL, Line("The forecast"))

    async def unfold(*_):
        return Unfolding(screen(Colour.PANEL, Line("Working…")).cards, later=later())

    server.bot.router.add(Unfold, unfold)
    message = await server.gm.slash("help")
    server.refuse("PATCH */@original")
    with server.expecting("code 200000"):
        assert "would not show" in await message.press_id("unfold::")


async def test_an_interaction_that_has_lapsed_is_not_answered_again(server):
    server.refuse("POST /interactions/*", status=404, code=10062)
    before = len(server.requests)
    with server.expecting("code 10062"), server.expecting("left unanswered"):
        await server.gm.slash("help")
    assert len(server.requests) == before + 1


async def test_a_month_logs_no_order_and_no_seed_even_with_sql_logging_on(server, caplog):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.INFO, "sqlalchemy.engine")
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)

    assert "INSERT INTO campaigns" in caplog.text
    assert SECRET not in caplog.text
    assert (await saved(server)).seed not in caplog.text + str(server.requests)
