"""Someone who has left the campaign's server, or was put out of it."""

from tests.bot.border import SECRET, begin, plot, resolve, saved
from tests.bot.club import is_refusal


def lookups(server, person):
    return sum(each.path.endswith(f"/members/{person.id}") for each in server.requests)


async def test_a_gm_who_was_put_out_can_use_no_command_and_no_old_button(server):
    gm, ana, *_ = await begin(server)
    asking = await (await gm.slash("gm end")).choose("Delete")
    await resolve(gm)
    await plot(ana.dm.last)
    server.remove(gm)
    assert is_refusal(await gm.dm.last.press_id(asking.custom_id("Delete")), "do not hold")
    assert SECRET not in await gm.dm.slash("gm status")
    assert (await saved(server)).seating.gms == ()
    assert "has no GM" in server.channel.last


async def test_a_player_who_was_put_out_loses_the_seat_and_the_gm_is_told(server):
    gm, ana, *_ = await begin(server)
    server.remove(ana)
    assert await ana.dm.suggestions("sheet", "org") == []
    assert is_refusal(await ana.dm.last.press("Recruit"))
    assert "Iron Pact has left the server" in gm.dm.last
    assert ana.id not in (await saved(server)).seating.people


async def test_discord_is_asked_once_a_minute_and_never_for_a_press_in_the_server(server):
    _, ana, *_ = await begin(server)
    before = lookups(server, ana)
    await ana.slash("declare")
    assert lookups(server, ana) == before
    await plot(ana.dm.last)
    await ana.dm.slash("sheet")
    assert lookups(server, ana) == before + 1
    server.remove(ana)
    await server.wait(seconds=61)
    assert is_refusal(await ana.dm.slash("declare"))


async def test_an_outage_unseats_nobody(server):
    _, ana, *_ = await begin(server)
    server.refuse("GET /guilds/*/members/*", status=503, code=0, times=None)
    assert "Filed" in await plot(ana.dm.last)
    await resolve(server.gm)
    assert SECRET in ana.dm.last


async def test_no_report_goes_to_someone_who_was_put_out_but_can_still_be_written_to(server):
    gm, ana, *_ = await begin(server)
    eve = server.person("eve")
    await gm.slash("gm cogm", person=eve)
    await plot(ana.dm.last)
    server.remove(eve)
    await resolve(gm)
    assert SECRET in gm.dm.text and SECRET not in eve.dm.text
    assert "A GM has left the server" in gm.dm.text


async def test_a_campaign_whose_only_person_has_left_is_kept_and_handed_over_at_once(server):
    (gm,) = await begin(server, [])
    seed = (await saved(server)).seed
    server.remove(gm)
    admin = server.person("admin", manage_guild=True, manage_channels=True)
    assert "is now the GM" in await admin.slash("campaign handover", gm=admin)
    assert "Red Hand" in await admin.slash("gm status")
    assert (await saved(server)).seed != seed


async def test_a_waiting_handover_takes_effect_when_the_last_gm_is_found_gone(server):
    gm, ana = await begin(server, ["ana"])
    admin = server.person("admin", manage_guild=True, manage_channels=True)
    await admin.slash("campaign handover", gm=ana)
    server.remove(gm)
    assert is_refusal(await gm.dm.last.press("Object"))
    assert (await saved(server)).seating.gms == (ana.id,)


async def test_nobody_outside_the_server_is_given_a_seat(server):
    gm, *_ = await begin(server, [])
    eve = server.person("eve")
    server.remove(eve)
    for answer in (
        await gm.slash("gm assign", org="Red Hand", player=eve),
        await gm.slash("gm cogm", person=eve),
    ):
        assert is_refusal(answer, "not in the campaign's server")


async def test_being_forgotten_after_being_put_out_deletes_no_campaign(server):
    (gm,) = await begin(server, [])
    asking = await (await gm.slash("privacy")).press("Forget me")
    anything = await gm.dm.slash("gm status")
    server.remove(gm)
    await server.wait(minutes=2)
    assert "forgotten" in await anything.press_id(asking.custom_id("Forget me"))
    assert (await saved(server)).seating.gms == ()
