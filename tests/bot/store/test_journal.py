import json

from bot.store import journal, tables
from engine.api.facts import GM, PUBLIC
from engine.play.campaign import Campaign
from tests.bot.border import SECRET, begin, plot, resolve, rows, saved


async def test_an_entry_holds_the_orders_the_dice_the_facts_and_the_world_after(server):
    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    resolved = await saved(server)
    await bo.dm.last.press("Expose")

    start, month, act = entries = await rows(server, tables.journal)
    assert [(each.revision, each.kind, each.title) for each in entries] == [
        (1, "start", "Month 1"),
        (2, "resolve", "Month 1"),
        (3, "act", "Month 2"),
    ]
    (org,) = resolved.orgs_of(ana.id)
    filed = json.loads(month.orders)["orders"][org]["round1"]
    assert (filed["by"], filed["order"]["narration"]) == (str(ana.id), SECRET)
    deed = next(fact for fact in json.loads(month.facts) if SECRET in str(fact["lines"]))
    assert deed["audience"] == [org, GM]
    assert [len(faces) for faces in deed["dice"]] == [6]
    assert json.loads(start.state)["version"] == 1
    assert Campaign.model_validate_json(month.state) == resolved.campaign
    assert Campaign.model_validate_json(act.state) == (await saved(server)).campaign


async def test_each_seat_reads_only_what_it_knows(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    game = await saved(server)

    async with server.database.read() as db:
        seats = [GM, *game.campaign.world.orgs, PUBLIC]
        read = [await journal.chapters(db, game.id, seat, 1, 1) for seat in seats]

    assert all(read)
    assert [SECRET in str(each) for each in read] == [True, True, True, False, False]
