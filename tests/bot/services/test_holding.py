import pytest

from tests.bot.border import SECRET, counts, order, resolve, saved
from tests.bot.scheduled import month, on_sundays, tag, until

FIRST, LIMIT, SECOND = "2040-01-08 20:00", "2040-01-09 20:00", "2040-01-15 20:00"


async def holding(server, **options):
    gm, *players = await on_sundays(server, **options)
    chosen = await (await gm.slash("gm schedule")).choose("Hold reports")
    assert "even a covert one" in chosen.text
    return gm, *players


async def asks(player, words=SECRET):
    panel = await player.dm.slash("declare")
    await order(panel, "Something else", **{"What you do": words, "Covert": True})


async def held(server):
    gm, ana, bo = await holding(server)
    await asks(ana)
    await until(server, FIRST)
    return gm, ana, bo


async def rules(gm, story="The abbey falls", **entries):
    form = await (await (await gm.slash("gm status")).press("To answer")).press("Tell what")
    return await form.submit({"What happens": story} | entries)


def reports(place, name="Month 1"):
    heads = (f"## {name}\n", f"## 🔒 {name}\n")
    return [message for message in place.messages if any(each in message.raw for each in heads)]


def sent(server, *people):
    return [len(reports(place)) for place in (server.channel, *(each.dm for each in people))]


async def test_reports_are_not_held_by_default(server):
    gm, ana, _ = await on_sundays(server)
    await asks(ana)
    await until(server, FIRST)
    assert sent(server, gm, ana) == [1, 1, 1]


async def test_nothing_is_held_without_a_free_form_order_or_when_the_gm_resolves(server):
    gm, ana, _ = await holding(server)
    await until(server, FIRST)
    assert sent(server, gm, ana) == [1, 1, 1]
    await asks(ana)
    await resolve(gm)
    assert reports(ana.dm, "Month 2")


async def test_the_turn_resolves_on_time_and_only_the_gm_gets_a_report(server):
    gm, ana, bo = await held(server)
    assert await month(server) == 2
    assert sent(server, gm, ana, bo) == [0, 1, 0, 0]
    assert "wait for 1 ruling" in gm.dm.last
    assert "Its report is coming" in server.channel.last
    assert not any(word in server.channel.last for word in ("ruling", " order", "Iron Pact"))


async def test_the_last_ruling_sends_the_reports_with_all_that_was_ruled_meanwhile(server):
    gm, ana, bo = await held(server)
    before = counts(server.channel, ana.dm, bo.dm)
    await (await gm.slash("gm news")).submit({"News": "Dust rises.", "Preface": True})
    await (await gm.slash("gm news")).submit({"News": "Bells ring."})
    assert counts(server.channel, ana.dm, bo.dm) == before
    await server.restart()
    await rules(gm, Changes="Red Hand -1 Territory")
    assert sent(server, gm, ana, bo) == [1, 1, 1, 1]
    assert counts(server.channel, ana.dm, bo.dm) == [count + 1 for count in before]
    assert all(words in server.channel.last for words in ("Dust rises", "Bells ring", tag(SECOND)))
    assert "The abbey falls" in ana.dm.last
    assert "−1 by the GM's ruling" in bo.dm.last and "The abbey falls" not in bo.dm.last
    await until(server, SECOND)
    assert sent(server, gm, ana, bo) == [1, 1, 1, 1]
    assert server.channel.text.count("Dust rises") == 1


async def test_dismissing_the_last_question_sends_them(server):
    gm, ana, _ = await held(server)
    await gm.dm.last.press("Dismiss")
    assert sent(server, ana) == [1, 1]


async def test_the_gm_can_send_them_at_once_and_only_once(server):
    gm, ana, _ = await held(server)
    report = gm.dm.last
    await report.press("Send the reports now")
    assert "no longer held" in await report.press("Send the reports now")
    await rules(gm)
    assert sent(server, ana) == [1, 1]
    assert "The abbey falls" in ana.dm.last


async def test_resolving_again_sends_them_first(server):
    gm, ana, _ = await held(server)
    await resolve(gm)
    [first], [second] = reports(ana.dm), reports(ana.dm, "Month 2")
    assert first.id < second.id


async def test_an_absent_gm_holds_them_for_a_day_at_most(server):
    gm, ana, _ = await held(server)
    await until(server, "2040-01-09 19:59")
    assert sent(server, ana) == [0, 0]
    await until(server, "2040-01-09 20:01")
    assert sent(server, ana) == [1, 1]
    assert "could wait no longer" in gm.dm.last


@pytest.mark.parametrize(("outage", "due"), [(0, LIMIT), (18, "2040-01-10 03:00")])
async def test_the_next_deadline_leaves_players_their_notice(server, outage, due):
    _, ana, _ = await holding(server, repeat="daily")
    await asks(ana)
    await until(server, FIRST)
    before = len(ana.dm.messages)
    await (server.restart(hours=outage) if outage else until(server, "2040-01-09 08:01"))
    [report] = ana.dm.messages[before:]
    assert tag(due) in report
    assert await month(server) == 2


async def test_reports_go_to_whoever_is_seated_when_they_are_sent(server):
    gm, ana, _ = await held(server)
    di = server.person("di")
    await gm.slash("gm assign", org="Iron Pact", player=di, replacing=ana)
    await rules(gm)
    assert sent(server, ana, di) == [1, 0, 1]


async def test_the_reports_of_an_undone_resolve_are_never_sent(server):
    gm, ana, _ = await held(server)
    await (await gm.slash("gm undo")).press("Undo, same dice")
    await until(server, SECOND)
    assert sent(server, ana) == [0, 0]
    assert (await saved(server)).seating.held is None
    await resolve(gm)
    assert sent(server, ana) == [1, 1]


async def test_a_ruling_that_was_undone_is_left_out_of_them(server):
    gm, *_ = await held(server)
    await (await gm.slash("gm news")).submit({"News": "Bells ring."})
    await (await gm.slash("gm undo")).press("Undo it")
    await rules(gm)
    [report] = reports(server.channel)
    assert "Bells ring" not in report


async def test_a_player_still_hears_of_a_draft_that_lapsed(server):
    _, ana, bo = await holding(server)
    await asks(ana)
    targets = await (await bo.dm.slash("declare")).press("Warfare")
    await (await targets.choose("Iron Pact")).submit({"Strike at": "Territory", "Human": 12})
    await until(server, FIRST)
    assert "has lapsed" in bo.dm.last and not reports(bo.dm)


async def test_a_players_screens_say_so_and_do_not_run_ahead_of_the_report(server):
    gm, _, bo = await held(server)
    panel = await bo.dm.slash("declare")
    assert "Its report is coming" in panel and "To answer" not in panel
    assert SECRET not in await bo.dm.slash("history", show="every roll")
    assert SECRET not in await bo.dm.slash("sheet", org="Iron Pact")
    assert SECRET in await gm.slash("history", show="every roll")
    await rules(gm)
    assert "To answer" in bo.dm.last and "is coming" not in bo.dm.last
    assert SECRET in await bo.dm.slash("history", show="every roll")


async def test_nobody_is_told_of_the_undoing_of_what_they_had_not_heard(server):
    gm, ana, _ = await held(server)
    before = counts(server.channel, ana.dm)
    await (await gm.slash("gm news")).submit({"News": "Bells ring."})
    await (await gm.slash("gm undo")).press("Undo it")
    assert counts(server.channel, ana.dm) == before


async def test_secret_rulings_made_meanwhile_cannot_be_counted(server):
    gm, _, bo = await held(server)
    for change in "Red Hand +1 Territory", "Red Hand +2 Territory":
        form = await (await gm.slash("gm edit")).choose("Tell what happens")
        await form.submit({"What happens": "Silt", "Changes": change, "Who is told": "Nobody"})
    await rules(gm)
    assert "+3 other" in bo.dm.last
    history = await bo.dm.slash("history", turn=2, show="every roll")
    assert history.text.count("other changes") == 1


async def test_the_undo_screen_does_not_say_that_players_can_read_them(server):
    gm, *_ = await held(server)
    review = await gm.slash("gm undo")
    assert "Held, so not sent yet" in review
    assert "Already out" not in review and "in /history" not in review


async def test_archiving_sends_them_first(server):
    gm, ana, _ = await held(server)
    game = await saved(server)
    await gm.dm.last.press_id(f"ended:{game.id}:gm:archive")
    assert sent(server, ana) == [1, 1]
    assert "has ended" in server.channel.last
