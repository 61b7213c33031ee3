import pytest

from tests.bot.border import begin, resolve, saved
from tests.bot.club import is_refusal


@pytest.fixture
async def heir(server):
    await begin(server, ["ana"])
    admin, heir = (
        server.person("admin", manage_guild=True, manage_channels=True),
        server.person("h"),
    )
    await admin.slash("campaign handover", gm=heir)
    return heir


async def test_a_handover_is_announced_and_in_force_after_72_hours_with_a_new_seed(server, heir):
    seed = (await saved(server)).seed
    assert heir.mention in server.channel.last.raw
    assert "Object" in server.gm.dm.last.buttons
    assert is_refusal(await server.channel.last.press("Object", by=server.person("ana")))
    await server.wait(hours=71, minutes=59)
    assert is_refusal(await heir.slash("gm status"))

    await server.wait(minutes=2)
    assert "Iron Pact" in await heir.slash("gm status")
    assert is_refusal(await server.gm.slash("gm status"))
    assert (await saved(server)).seed != seed


async def test_a_gms_objection_stops_it(server, heir):
    await server.gm.dm.last.press("Object")
    assert "objected" in server.channel.last
    await server.wait(days=4)
    assert (await saved(server)).seating.gms == (server.gm.id,)


async def test_an_outage_does_not_use_up_the_time_to_object(server, heir):
    await server.restart(days=4)
    assert (await saved(server)).seating.gms == (server.gm.id,)
    await server.wait(hours=25)
    assert (await saved(server)).seating.gms == (heir.id,)


async def test_managing_channels_is_not_enough(club):
    mod = club.server.person("mod", manage_channels=True)
    async with club.unchanged():
        assert is_refusal(await mod.slash("campaign handover", gm=mod), "Manage Server")


async def test_the_old_gm_is_told_and_orders_locked_to_the_old_dice_open(server, heir):
    await resolve(server.gm)
    await (await server.gm.slash("gm undo")).press("Undo, same dice")
    await server.wait(hours=73)
    assert "no longer a GM" in server.gm.dm.last
    assert "with new dice" in server.channel.last
    assert not (await saved(server)).campaign.locked
