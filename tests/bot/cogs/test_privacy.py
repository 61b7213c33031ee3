from bot.services import turns
from bot.store import records, tables, whole_campaign
from tests.bot.border import SECRET, begin, plot, resolve, rows, saved
from tests.bot.club import is_refusal


async def stored(server):
    unpacked = [records.halves(row.record) for row in await rows(server, tables.journal)]
    return str([unpacked, [await rows(server, table) for table in tables.metadata.tables.values()]])


async def forget(person):
    return await (await person.dm.slash("privacy")).press("Forget me")


async def test_a_player_who_leaves_loses_the_seat_and_their_orders_stand(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await (await (await ana.slash("privacy")).choose("Border")).press("Leave")
    assert is_refusal(await ana.slash("declare"), "no seat")
    assert "Iron Pact has left" in gm.dm.last
    assert SECRET in (await saved(server)).campaign.model_dump_json()


async def test_a_forgotten_person_is_in_no_table(server):
    gm, ana, bo, _ = await begin(server)
    await gm.slash("gm assign", org="Iron Pact", player=bo)
    await plot(ana.dm.last)
    for person in (gm, ana):
        server.close_dms(person)
    await resolve(gm)
    await plot(await ana.slash("declare"))
    assert ana.mention in await stored(server), "A message to the GM names her."

    await (await (await ana.slash("privacy")).press("Forget me")).press("Forget me")
    assert str(ana.id) not in await stored(server)
    assert str(bo.id) in await stored(server)
    assert SECRET in (await saved(server)).campaign.model_dump_json()


async def test_an_entry_made_while_the_journal_is_searched_is_searched_too(server, monkeypatch):
    _, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    read = whole_campaign.journal_of

    async def then_resolve(db, game_id):
        found = await read(db, game_id)
        if len(found) == 1:
            async with server.bot.coordinator.change(game_id) as (game, _):
                turns.resolve(game)
        return found

    monkeypatch.setattr(whole_campaign, "journal_of", then_resolve)
    await (await forget(ana)).press("Forget me")
    assert (await saved(server)).campaign.now == "Month 2"
    assert str(ana.id) not in await stored(server)


async def test_one_is_forgotten_by_campaigns_left_long_ago_and_by_handovers(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    await gm.slash("gm unassign", player=ana)
    admin = server.person("admin", manage_guild=True, manage_channels=True)
    await admin.slash("campaign handover", gm=ana)
    await (await forget(ana)).press("Forget me")
    assert str(ana.id) not in await stored(server)
    assert (await saved(server)).seating.alarms == {}


async def test_the_last_gm_is_warned_and_the_campaign_waits_for_a_handover(server):
    gm, ana, *_ = await begin(server)
    asking = await forget(gm)
    assert "only GM of Border" in asking
    await asking.press("Forget me")
    assert str(gm.id) not in await stored(server)
    assert "/campaign handover" in server.channel.last

    admin = server.person("admin", manage_guild=True, manage_channels=True)
    await admin.slash("campaign handover", gm=ana)
    await server.wait(hours=73)
    assert "Red Hand" in await ana.slash("gm status")


async def test_a_campaign_goes_with_the_last_person_in_it(server):
    (gm,) = await begin(server, [])
    asking = await forget(gm)
    assert "Border, so it will be deleted" in asking
    await asking.press("Forget me")
    assert await saved(server) is None
