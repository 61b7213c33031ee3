from bot.store import tables
from tests.bot.border import SECRET, begin, order, plot, resolve, rows, saved
from tests.bot.cogs.club import is_refusal
from tests.bot.export.files import only_file


async def end(gm, way):
    return await (await (await gm.slash("gm end")).choose(way)).press(way)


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
    for table in set(tables.metadata.tables.values()) - {tables.application}:
        assert await rows(server, table) == []
