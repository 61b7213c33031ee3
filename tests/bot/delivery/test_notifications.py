"""What a lock screen shows of each message."""

from bot.services import notifying
from bot.widgets.markdown import mention
from bot.widgets.screen import Colour, Line, screen
from tests.bot.border import begin, order, plot, resolve, saved


def buzzes(server, place):
    sends = [each for each in server.requests if each.path == f"/channels/{place.id}/messages"]
    return [each.notification for each in sends if each.is_send]


def methods(server, place):
    return [each.method for each in server.requests if f"/channels/{place.id}/" in each.path]


async def test_a_report_shows_the_campaign_and_the_turn_and_no_secret(server):
    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    server.requests.clear()
    await resolve(gm)

    name = (await saved(server)).campaign.name
    assert buzzes(server, server.channel) == [f"{name} · Month 1 · The results are in"]
    for person in gm, ana, bo:
        assert buzzes(server, person.dm) == [f"{name} · Month 1 · Your report is in"]
        assert methods(server, person.dm) == ["POST", "PATCH"]
        assert "Your report is in" not in person.dm.last


async def test_each_kind_of_news_has_its_line(server):
    gm, ana, bo, _ = await begin(server)
    await gm.slash("gm remind")
    await plot(await ana.slash("declare"))
    await resolve(gm)
    await bo.dm.last.press("Expose")
    await (await gm.slash("gm undo")).press("Undo")
    await (await (await gm.slash("gm end")).choose("Publish")).press("Publish")

    def kinds(place):
        return [line.rpartition(" · ")[2] for line in buzzes(server, place)]

    assert kinds(server.channel) == [
        "News",
        "The results are in",
        "News",
        "A correction",
        "Border: epilogue",
    ]
    assert kinds(ana.dm) == [
        "Orders are open",
        "A reminder to give your orders",
        "Your report is in",
        "A correction",
    ]


async def test_the_later_pages_of_a_report_are_one_silent_request(server):
    gm, *players = await begin(server)
    for player in players:
        panel = player.dm.last
        for action in "Extract", "Recruit":
            panel = await order(panel, action, Narration="on and on " * 95)
    server.requests.clear()
    await resolve(gm)

    assert methods(server, server.channel) == ["POST", "PATCH", "POST"]
    assert buzzes(server, server.channel)[1] is None


async def test_someone_named_on_a_later_page_is_shown_and_not_pinged(server):
    gm, *_ = await begin(server)
    server.requests.clear()
    async with server.bot.coordinator.change((await saved(server)).id) as (game, _):
        pages = [screen(Colour.PUBLIC, Line(text)) for text in ("First", mention(gm.id))]
        notifying.write(game, "public", None, pages)
    await server.restart()

    *_, stub, edit = (each for each in server.requests if each.is_mail)
    assert stub.notification is None
    assert edit.json["allowed_mentions"]["users"] == [gm.id]
    assert server.channel.last.text == gm.mention


async def test_a_campaigns_name_stays_text_in_a_notification(server):
    gm = server.gm
    await gm.slash("campaign start", name=f"<@&{server.id}> @everyone *a*", sample=True)
    (line,) = buzzes(server, server.channel)
    assert line.startswith(rf"\<@&{server.id}\> @{chr(0x200B)}everyone \*a\* · ")
