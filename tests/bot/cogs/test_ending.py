from unittest import mock

from bot.store import tables
from tests.bot.border import SECRET, begin, order, plot, resolve, rows, saved
from tests.bot.club import is_refusal
from tests.bot.export.files import only_file


async def end(gm, way):
    return await (await (await gm.slash("gm end")).choose(way)).press(way)


async def stored(server):
    kept = set(tables.metadata.tables.values()) - {tables.application}
    return [row for table in kept for row in await rows(server, table)]


async def test_an_archive_can_be_read_and_exported_but_not_changed(server):
    gm, ana, bo, cy = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    ready, before = await gm.slash("gm resolve"), only_file(await gm.slash("gm export"))
    await end(gm, "Archive")

    assert "has ended" in server.channel.last
    assert is_refusal(await ready.press("Resolve"), "has ended")
    assert is_refusal(await order(ana.dm.last, "Pass"), "has ended")
    assert is_refusal(await ana.slash("declare"), "has ended")
    assert is_refusal(await gm.slash("gm assign", org="Iron Pact", player=bo), "has ended")
    assert SECRET in await ana.slash("history", turn=1)
    assert SECRET not in await cy.slash("history", turn=1)
    assert [each.wake_at for each in await rows(server, tables.campaigns)] == [None]

    await gm.slash("campaign start", name="Sequel")
    assert (await saved(server)).campaign.name == "Sequel"
    assert only_file(await (await gm.dm.slash("gm export")).choose("Border (ended)")) == before


async def test_secrets_are_published_only_once_the_gm_confirms(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    game, dee = await saved(server), server.person("dee")
    await end(gm, "Archive")
    asking = await (await gm.slash("gm end")).choose("Publish")
    assert is_refusal(await asking.press("Publish", by=ana))
    early = await asking.press_id(f"epilogue:{game.id}:public", by=dee)
    assert is_refusal(early)

    await asking.press("Publish")
    epilogue = await server.channel.last.press("Read the epilogue", by=dee)
    assert SECRET in epilogue
    assert SECRET in only_file(await epilogue.press("Download"))[1].decode()
    assert is_refusal(await asking.press("Publish"), "already done")


async def test_deleting_leaves_nothing_and_spares_other_campaigns(server):
    gm, ana, *_ = await begin(server)
    there = gm.at(server.add_channel("other"))
    await there.slash("campaign start", name="Other", sample=True)
    await there.slash("gm assign", org="Lantern Guild", player=ana)
    await (await (await gm.slash("gm end")).choose("Delete")).press("Cancel")
    assert await saved(server)

    await end(gm, "Delete")
    assert await saved(server) is None
    assert {each.user_id for each in await rows(server, tables.people)} == {ana.id}
    await end(there, "Delete")
    assert await stored(server) == []


async def test_the_players_of_a_deleted_campaign_are_told_and_closed_dms_hold_nothing_up(server):
    gm, ana, bo, cy = await begin(server)
    server.close_dms(bo)
    await end(gm, "Delete")
    assert all("has deleted Border" in each.dm.last for each in (ana, cy))
    assert await stored(server) == []


async def test_while_word_of_a_deletion_waits_nothing_else_is_kept_and_it_waits_a_day(server):
    gm, ana = await begin(server, ["ana"])
    panel = await plot(ana.dm.last)
    await resolve(gm)
    with mock.patch("bot.delivery.posting.begin", side_effect=OSError):
        await end(gm, "Delete")
        assert len(await rows(server, tables.outbox)) == 1
        left = str(await stored(server))
        assert SECRET not in left
        assert "Iron Pact" not in left
        assert is_refusal(await panel.press("Panel"), "do not hold")
        assert is_refusal(await gm.slash("gm status"), "no campaign")
        await server.wait(hours=25)
    assert await stored(server) == []


async def test_someone_who_is_forgotten_meanwhile_is_not_told_of_a_deletion(server):
    gm, ana = await begin(server, ["ana"])
    with mock.patch("bot.delivery.posting.begin", side_effect=OSError):
        await end(gm, "Delete")
        await (await (await ana.slash("privacy")).press("Forget me")).press("Forget me")
    assert str(ana.id) not in str(await stored(server))
    await server.wait(hours=25)
    assert "has deleted" not in ana.dm.text
    assert await stored(server) == []


async def test_an_archive_says_that_it_has_ended_before_any_confirmation(server):
    gm, *_ = await begin(server, ["ana"])
    await resolve(gm)
    old = await gm.slash("gm status")
    await end(gm, "Archive")
    for command in "resolve", "undo", "preview", "edit", "schedule", "pause", "remind":
        assert is_refusal(await gm.slash(f"gm {command}"), "has ended")
    for button in "Resolve…", "Undo…", "Seat a player", "Deadlines":
        assert is_refusal(await old.press(button), "has ended")
    status = await gm.slash("gm status")
    assert status.buttons == ["Settings", "Letters", "History", "Help"]
    assert "Make a ruling" not in status
    assert (await status.press("Settings")).buttons == ["GM screen"]
