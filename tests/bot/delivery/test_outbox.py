"""Messages arrive once, in order, and only where they belong."""

import re
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError

from bot.base import clock
from bot.delivery import posting
from bot.delivery.sender import Sender
from bot.model.game import Outgoing
from bot.services import notifying
from bot.store import journal, messages, tables
from tests.bot.border import SECRET, begin, counts, order, plot, resolve, rows, saved
from tests.bot.scheduled import as_the_bot


def months(place):
    """The month of each report, in the order of their arrival."""
    return [
        int(re.search(r"Month (\d+)", message.text)[1])
        for message in place.messages
        if "Every roll" in message.buttons
    ]


def warnings(gm):
    return [message.text for message in gm.dm.messages if "did not arrive" in message]


async def test_with_dms_closed_a_player_does_everything_in_the_server(server):
    bo = server.person("bo")
    server.close_dms(bo)
    gm, ana, _, cy = await begin(server)
    await plot(ana.dm.last)
    await order(await order(await bo.slash("declare"), "Recruit"), "Extract")
    await resolve(gm)

    assert [months(each) for each in (server.channel, ana.dm, bo.dm, cy.dm)] == [[1], [1], [], [1]]
    assert counts(server.channel) == [2]
    assert "Red Hand recruits" in server.channel.last
    assert SECRET not in server.channel.text
    assert SECRET in await bo.slash("history")
    prompts = await (await bo.slash("declare")).press("To answer")
    await prompts.press("Expose")
    assert SECRET in server.channel.last


async def test_the_gm_is_told_of_closed_dms_once_and_sees_it_until_they_open(server):
    gm, ana, bo, _ = await begin(server)
    server.close_dms(bo)
    await resolve(gm)
    await server.restart(hours=1)
    await resolve(gm)
    await resolve(gm)

    (warning,) = warnings(gm)
    assert bo.mention in warning
    assert "DMs are closed" in await gm.slash("gm status")
    assert len(await rows(server, tables.outbox)) == 1

    server.open_dms(bo)
    await resolve(gm)
    assert (months(ana.dm), months(bo.dm)) == ([1, 2, 3, 4], [4])
    assert "DMs are closed" not in await gm.slash("gm status")


async def test_the_gm_can_deliver_all_of_the_latest_news_again(server):
    gm, ana, *_ = await begin(server)
    await order(ana.dm.last, "Recruit")
    server.close_dms(ana)
    await resolve(gm)
    await gm.slash("gm assign", org="Red Hand", player=ana)
    server.open_dms(ana)
    before = len(ana.dm.messages)

    await (await gm.slash("gm status")).press("again")

    report, welcome = ana.dm.messages[before:]
    assert "Your books" in report
    assert "Red Hand" in welcome
    assert len(warnings(gm)) == 1


async def test_two_gms_with_closed_dms_do_not_warn_each_other_for_ever(server):
    gm, *_ = await begin(server)
    dee = server.person("dee")
    await gm.slash("gm cogm", person=dee)
    server.close_dms(gm)
    server.close_dms(dee)
    await resolve(gm)
    assert (await gm.slash("gm status")).text.count("DMs are closed") == 2
    assert counts(server.channel) == [2]


@pytest.mark.parametrize("keeps_another_seat", [False, True])
async def test_a_player_unseated_before_delivery_gets_only_word_of_that(server, keeps_another_seat):
    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    server.fail_sends(bo.dm, times=None)
    await resolve(gm)
    if keeps_another_seat:
        await gm.slash("gm assign", org="Blue Sail", player=bo)
    await gm.slash("gm unassign", player=bo, org="Red Hand")

    server.open_dms(bo)
    await server.wait(minutes=10)

    assert counts(bo.dm) == [2 + keeps_another_seat]
    assert "You no longer play Red Hand" in bo.dm.last
    assert SECRET not in bo.dm.text
    assert await rows(server, tables.outbox) == []


async def test_a_player_unseated_while_their_dm_is_searched_gets_nothing(server, monkeypatch):
    async def meanwhile(_channel, queued, _author):
        async with server.bot.coordinator.change(queued.campaign_id) as (game, _):
            game.seating = game.seating.but(players=())

    gm, ana = await begin(server, ["ana"])
    server.fail_sends(ana.dm)
    await resolve(gm)
    monkeypatch.setattr(posting, "find", meanwhile)
    await server.wait(minutes=1)
    assert months(ana.dm) == []


async def test_someone_who_has_left_is_no_longer_listed_as_undelivered(server):
    server.close_dms(server.person("ana"))
    gm, ana = await begin(server, ["ana"])
    await gm.slash("gm unassign", player=ana)
    assert ana.mention not in await gm.slash("gm status")


@pytest.mark.parametrize("cure", ["restart", "wait"])
async def test_messages_held_by_an_outage_go_once_and_in_order(server, cure):
    gm, ana, bo, _ = await begin(server)
    for place in server.channel, ana.dm:
        server.fail_sends(place, times=None)
    for _ in range(3):
        await resolve(gm)
    assert [months(each) for each in (server.channel, ana.dm, bo.dm)] == [[], [], [1, 2, 3]]

    for place in server.channel, ana.dm:
        server.fail_sends(place, times=0)
    await getattr(server, cure)(hours=3)
    await server.restart()

    assert [months(each) for each in (server.channel, ana.dm, bo.dm)] == [[1, 2, 3]] * 3
    assert warnings(gm) == []


@pytest.mark.parametrize("cure", ["restart", "wait"])
async def test_a_message_sent_but_not_struck_off_is_not_sent_again(server, monkeypatch, cure):
    async def locked(*_):
        raise OperationalError("DELETE", None, Exception("database is locked"))

    gm, ana, *_ = await begin(server)
    with monkeypatch.context() as patch, server.expecting("delivering messages"):
        patch.setattr(messages, "remove", locked)
        await resolve(gm)
    assert await rows(server, tables.outbox)

    await getattr(server, cure)(hours=3)
    assert (months(server.channel), months(ana.dm)) == ([1], [1])


async def test_reports_wait_in_order_for_a_locked_channel(server):
    gm, ana, *_ = await begin(server)
    server.channel.deny("send_messages")
    await resolve(gm)
    await resolve(gm)
    assert (months(server.channel), months(ana.dm)) == ([], [1, 2])
    assert len(warnings(gm)) == 1

    server.channel.deny()
    await (await gm.slash("gm status")).press("again")
    assert months(server.channel) == [1, 2]


async def test_a_report_that_automod_blocks_holds_up_nothing_and_is_not_listed_for_ever(server):
    gm, *_ = await begin(server)
    server.fail_sends(server.channel, status=400, code=200000)
    await resolve(gm)
    assert "AutoMod" in await gm.slash("gm status")

    await resolve(gm)
    assert months(server.channel) == [2]
    assert "AutoMod" not in await gm.slash("gm status")


def dms_opened(server):
    return sum(request.path == "/users/@me/channels" for request in server.requests)


async def test_each_dm_is_opened_once(server):
    gm, *_ = await begin(server)
    await resolve(gm)
    await server.restart()
    await resolve(gm)
    assert dms_opened(server) == 4


async def test_a_dm_that_belonged_to_another_bot_account_is_opened_afresh(server):
    gm, ana, *_ = await begin(server)
    async with server.database.write() as db:
        await messages.keep_dm_channel(db, ana.id, 1234)
    await resolve(gm)
    await (await gm.slash("gm status")).press("again")
    assert months(ana.dm) == [1]


@pytest.mark.parametrize("what", ["unseated", "undone"])
async def test_each_message_of_a_round_is_checked_as_it_goes(server, monkeypatch, what):
    send = Sender._send

    async def then_meanwhile(sender, queued):
        await send(sender, queued)
        if queued.user_id == ana.id:
            async with server.bot.coordinator.change(queued.campaign_id) as (game, db):
                if what == "undone":
                    await journal.remove(db, game.id, await journal.undoable(db, game.id))
                else:  # bo stays at the table, so his messages stay queued
                    players = tuple(each for each in game.seating.players if each.user != bo.id)
                    game.seating = game.seating.but(players=players, gms=(gm.id, bo.id))

    gm, ana, bo, _ = await begin(server)
    monkeypatch.setattr(Sender, "_send", then_meanwhile)
    await resolve(gm)
    assert (months(ana.dm), months(bo.dm)) == ([1], [])


@contextmanager
def statements():
    def note(_connection, _cursor, statement, *_):
        made.append(statement)

    made = []
    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield made
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def test_a_further_message_costs_a_read_for_each_request_and_no_write(server):
    async def cost(number):
        async with server.bot.coordinator.change(game_id) as (game, db):
            for _ in range(number):
                notifying.notice(game, "gm", gm.id, "News")
            await messages.queue(db, game, clock.now())
            game.outgoing.clear()
        with statements() as made:
            await Sender(server.bot, server.bot.coordinator, game_id).deliver()
        return sum(each.startswith("SELECT") for each in made), len(made)

    gm, *_ = await begin(server)
    await resolve(gm)
    game_id = (await saved(server)).id
    reads, in_all = await cost(1)
    assert await cost(6) == (reads + 10, in_all + 10)
    assert gm.dm.text.count("News") == 7


async def test_starting_up_makes_no_query_for_a_server_or_for_messages_that_cannot_go(server):
    async def cost():
        with statements() as made:
            await server.restart()
            with as_the_bot(server):
                await server.bot.get_shard(0).reconnect()
            await server.wait(seconds=5)
        return made

    alone = await cost()
    server.close_dms(server.person("ana"))
    gm, *_ = await begin(server)
    server.channel.deny("send_messages")
    await resolve(gm)
    await resolve(gm)
    for name in "ABC":
        await server.add_guild(name).gm.slash("campaign start", name=name)
    assert await cost() == alone


@pytest.mark.parametrize("what", ["unseated", "undone"])
async def test_a_message_cancelled_between_its_two_requests_leaves_nothing(
    server, monkeypatch, what
):
    begin_posting = posting.begin

    async def then_meanwhile(channel, queued, role):
        stub = await begin_posting(channel, queued, role)
        if queued.user_id == bo.id:
            async with server.bot.coordinator.change(queued.campaign_id) as (game, db):
                if what == "undone":
                    await journal.remove(db, game.id, await journal.undoable(db, game.id))
                else:
                    game.seating = game.seating.but(players=(), gms=(gm.id, bo.id))
        return stub

    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    monkeypatch.setattr(posting, "begin", then_meanwhile)
    await resolve(gm)

    to_bo = [each for each in server.requests if f"/channels/{bo.dm.id}/" in each.path]
    assert [each.method for each in to_bo] == ["POST", "PATCH", "POST", "DELETE"]
    assert counts(bo.dm) == [1]


async def test_a_home_that_a_rival_can_read_by_the_second_request_gets_no_secret(
    server, monkeypatch
):
    begin_posting = posting.begin

    async def then_opened(channel, queued, role):
        stub = await begin_posting(channel, queued, role)
        if channel.id == home.id:
            home.hide_from(bo, visible=True)
        return stub

    gm, ana, bo, cy = await begin(server)
    home = server.add_channel("pact")
    home.hide_from(bo, cy)
    await (await gm.slash("gm home", org="Iron Pact", channel=home)).press("Use this channel")
    await plot(await ana.slash("declare"))
    before = counts(home)
    monkeypatch.setattr(posting, "begin", then_opened)
    await resolve(gm)

    assert counts(home) == before == [1]
    assert SECRET in ana.dm.last


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, 50007, "DMs are closed"), (403, 50278, "share no server"), (403, 20026, "refused")],
)
async def test_the_gm_and_the_log_get_the_true_cause_of_a_refused_dm(
    server, caplog, status, code, cause
):
    gm, ana, *_ = await begin(server)
    server.fail_sends(ana.dm, status=status, code=code, times=None)
    await resolve(gm)

    (warning,) = warnings(gm)
    assert cause in warning
    assert ("can play in the server" in warning) == (code == 50007)
    assert f"status {status}, code {code}" in caplog.text


async def test_a_message_that_discord_finds_amiss_is_logged_as_a_fault(server):
    gm, *_ = await begin(server)
    server.fail_sends(server.channel, status=400, code=50006)
    with server.expecting("delivering a message of campaign"):
        await resolve(gm)
    assert "Discord refused" in warnings(gm)[0]


@pytest.mark.parametrize("arrived", [False, True])
async def test_an_unsure_message_with_no_notification_arrives_once(server, monkeypatch, arrived):
    async def kept(*_):
        pass

    gm, *_ = await begin(server)
    server.fail_sends(gm.dm, times=0 if arrived else None)
    with monkeypatch.context() as patch:
        patch.setattr(messages, "remove", kept)
        with as_the_bot(server):
            async with server.bot.coordinator.change((await saved(server)).id) as (game, _):
                game.outgoing.append(Outgoing("gm", gm.id, [{"type": 10, "content": "Old news"}]))
        await server.restart()
    assert [each.unsure for each in await rows(server, tables.outbox)] == [True]
    assert ("Old news" in gm.dm.text) == arrived

    server.open_dms(gm)
    await server.restart(hours=3)
    assert gm.dm.text.count("Old news") == 1
