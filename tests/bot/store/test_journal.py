import pytest

from bot.store import journal, records, tables
from engine.api.facts import GM, PUBLIC
from engine.play import scenario
from engine.rulesets import RULESETS
from tests.benchmarks.speed import stock
from tests.bot.border import SECRET, begin, plot, resolve, rows, saved


async def test_an_entry_holds_the_orders_the_dice_the_facts_and_the_way_back(server):
    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    filed = await saved(server)
    await resolve(gm)
    resolved = await saved(server)
    await bo.dm.last.press("Expose")

    assert [(r.revision, r.kind, r.title) for r in await rows(server, tables.journal)] == [
        (1, "start", "Month 1"),
        (2, "resolve", "Month 1"),
        (3, "act", "Month 2"),
    ]
    month, act = await server.database.query(journal.undoable, resolved.id)
    (org,) = resolved.orgs_of(ana.id)
    order = month.before.filed(org)["round1"]
    assert (order.by, order.order.narration) == (ana.id, SECRET)
    deed = next(fact for fact in month.facts if SECRET in str(fact.event))
    assert deed.audience == (org, GM)
    assert [len(faces) for faces in deed.dice] == [6]
    assert month.before == filed.campaign
    assert (act.before.world, act.before.prompts) == (month.after.world, resolved.campaign.prompts)


async def test_the_past_is_now_and_then_each_turn_as_it_began_to_resolve(club):
    worlds = []
    for _ in range(3):
        await club.grant("Territory")
        worlds.append((await club.game()).campaign.world)
        await club.resolve()
    await club.grant("Territory")
    game = await club.game()
    newest_first = [game.campaign.world, *reversed(worlds)]
    for most, count in [(0, 4), (2, 2), (1, 1), (48, 4)]:
        past = await club.server.database.query(journal.turn_by_turn, game, most)
        assert [each.world for each in past] == newest_first[:count]


@pytest.mark.parametrize("name", RULESETS)
def test_a_turn_of_a_sample_is_stored_in_a_few_kilobytes(name):
    game = stock.on_autopilot(scenario.sample(RULESETS[name]), resolves=24, rulings=1)
    assert stock.stored_bytes(game.entries[:-1]) / 24 < 4000
    assert "patch" not in records.as_json(records.row_of(game.entries[-1]).record)
    assert stock.stored_bytes(game.entries[-1:]) < 400


async def test_each_seat_reads_only_what_it_knows(server):
    gm, ana, *_ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    game = await saved(server)

    async with server.database.read() as db:
        seats = [GM, *game.campaign.world.orgs, PUBLIC]
        read = [await journal.chapters(db, game, seat, 1, 1) for seat in seats]

    assert all(read)
    assert [SECRET in str(each) for each in read] == [True, True, True, False, False]
