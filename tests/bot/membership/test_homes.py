import pytest

from tests.bot.border import SECRET, begin, counts, plot, resolve


@pytest.fixture
async def table(server):
    """Ana and Dee share Iron Pact, whose home is hidden from their rival, Bo."""
    gm, ana, bo = await begin(server, ["ana", "bo"])
    dee, den = server.person("dee"), server.add_channel("den")
    await gm.slash("gm assign", org="Iron Pact", player=dee)
    den.hide_from(bo)
    await (await gm.slash("gm home", org="Iron Pact", channel=den)).press("Use this channel")
    return gm, ana, bo, dee, den


async def test_a_home_gets_the_panel_and_reports_in_place_of_dms(table):
    gm, ana, _, dee, den = table
    form = await den.last.press("Extract", by=ana)
    await form.submit({"Covert": True, "Narration": SECRET})
    before = counts(ana.dm, dee.dm, den)

    await resolve(gm)

    assert counts(ana.dm, dee.dm, den) == [before[0], before[1], before[2] + 1]
    assert SECRET in den.last and "Month 2" in den.last


async def test_the_gm_is_shown_who_can_read_it_before_anything_is_posted(server):
    gm, ana = await begin(server, ["ana"])
    den = server.add_channel("den")
    shown = await gm.slash("gm home", org="Iron Pact", channel=den)
    assert ana.mention in shown and f"role of {gm.id}" in shown
    assert not den.messages


async def test_a_channel_that_a_rival_can_read_is_refused(server):
    gm, _, bo = await begin(server, ["ana", "bo"])
    refusal = await gm.slash("gm home", org="Iron Pact", channel=server.add_channel("den"))
    assert "A rival's player can read" in refusal and bo.mention in refusal


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(server):
    gm, _ = await begin(server, ["ana"])
    den = server.add_channel("den")
    den.deny("send_messages")
    assert "Send Messages" in await gm.slash("gm home", org="Iron Pact", channel=den)


async def test_dms_are_used_for_as_long_as_a_rival_can_read_it(table):
    gm, ana, bo, dee, den = table
    await plot(await ana.slash("declare"))
    den.hide_from(bo, visible=True)

    await resolve(gm)

    assert len(den.messages) == 1
    assert SECRET in ana.dm.last and SECRET in dee.dm.last
    assert "getting DMs instead" in gm.dm.text

    den.hide_from(bo)
    await resolve(gm)
    assert "Month 3" in den.last


async def test_a_reader_who_is_later_seated_in_a_rival_closes_it(server, table):
    gm, ana, _, _, den = table
    cy = server.person("cy")
    warning = await gm.slash("gm assign", org="Blue Sail", player=cy)
    assert f"{cy.mention} is not seated yet" in warning and f"<#{den.id}>" in warning
    assert not cy.dm.messages
    await warning.press("Seat them anyway")
    assert "You now play Blue Sail" in cy.dm.last
    await resolve(gm)
    assert len(den.messages) == 1 and "Month 2" in ana.dm.last


@pytest.mark.parametrize("harm", [lambda den: den.delete(), lambda den: den.deny("send_messages")])
async def test_a_home_that_fails_falls_back_to_dms(table, harm):
    gm, ana, _, _, den = table
    harm(den)
    await resolve(gm)
    assert "Month 2" in ana.dm.last


async def test_a_replaced_player_who_can_still_read_it_gets_nothing_more_there(server, table):
    gm, ana, _, dee, den = table
    eve = server.person("eve")
    done = await gm.slash("gm assign", org="Iron Pact", player=eve, replacing=ana)
    await resolve(gm)
    assert "may still read" in done
    assert len(den.messages) == 1 and "Month 2" in dee.dm.last and "Month 2" in eve.dm.last


async def test_leaving_the_channel_out_goes_back_to_dms(table):
    gm, ana, _, _, den = table
    await gm.slash("gm home", org="Iron Pact")
    await resolve(gm)
    assert len(den.messages) == 1 and "Month 2" in ana.dm.last


async def leave(server, person):
    await (await (await person.slash("privacy")).choose("Border")).press("Leave")


async def be_forgotten(server, person):
    await (await (await person.slash("privacy")).press("Forget me")).press("Forget me")


@pytest.mark.parametrize("go", [leave, be_forgotten])
@pytest.mark.parametrize("can_read", [True, False])
async def test_a_player_who_walks_out_closes_it_if_they_can_read_it(server, table, go, can_read):
    gm, ana, _, dee, den = table
    den.hide_from(ana, visible=can_read)
    await go(server, ana)
    await plot(await dee.slash("declare"))
    await resolve(gm)
    assert (SECRET in den.text) != can_read
    assert (SECRET in dee.dm.text) == can_read
    assert ("may still read" in gm.dm.text) == can_read


async def test_a_former_gm_who_can_still_read_it_gets_nothing_more_there(server, table):
    gm, ana, _, _, den = table
    eve = server.person("eve")
    await gm.slash("gm cogm", person=eve)
    assert "may still read" in await gm.slash("gm cogm", person=eve, remove=True)
    await resolve(gm)
    assert len(den.messages) == 1 and "Month 2" in ana.dm.last


async def test_a_handover_closes_it_until_the_new_gm_has_seen_who_can_read_it(server, table):
    _, ana, _, _, den = table
    eve = server.person("eve", manage_guild=True, manage_channels=True)
    await eve.slash("campaign handover", gm=eve)
    await server.wait(hours=72, minutes=1)
    await resolve(eve)
    assert "/gm home" in eve.dm.text
    assert len(den.messages) == 1 and "Month 2" in ana.dm.last


async def unassign(server, person):
    await server.gm.slash("gm unassign", player=person)


async def quit_the_server(server, person):
    server.remove(person)
    await person.dm.slash("declare")


@pytest.mark.parametrize("go", [unassign, leave, be_forgotten, quit_the_server])
async def test_it_stays_closed_when_a_rival_who_can_read_it_loses_their_seat(server, table, go):
    gm, ana, bo, _, den = table
    den.hide_from(bo, visible=True)
    await plot(await ana.slash("declare"))
    await go(server, bo)
    await resolve(gm)
    assert SECRET not in den.text and SECRET in ana.dm.last


async def test_it_stays_closed_when_an_undo_takes_the_seat_of_a_rival(server, table):
    gm, ana, _, _, den = table
    form = await (await (await gm.slash("gm edit")).choose("Add an org")).choose("Small")
    await form.submit({"Name": "Oops"})
    await (await gm.slash("gm assign", org="Oops", player=server.person("cy"))).press("anyway")
    await (await gm.slash("gm undo")).press("Undo it")
    await plot(await ana.slash("declare"))
    await resolve(gm)
    assert SECRET not in den.text and SECRET in ana.dm.last


async def test_a_home_that_is_hidden_from_the_bot_is_given_up_with_any_seat(server, table):
    gm, ana, bo, _, den = table
    den.hide_from(bo, visible=True)
    den.deny("view_channel")
    assert "may still read" in await gm.slash("gm unassign", player=bo)
    den.deny()
    await plot(await ana.slash("declare"))
    await resolve(gm)
    assert SECRET not in den.text


async def test_a_channel_that_shows_results_is_no_home(server):
    gm = server.gm
    other, hall = server.add_channel("other"), server.add_channel("hall")
    await gm.at(other).slash("campaign start", name="Other", sample=True)
    await begin(server, ["ana"])
    for channel in (server.channel, other):
        assert "results go to" in await gm.slash("gm home", org="Iron Pact", channel=channel)
    thread = gm.at(hall.add_thread("war"))
    await (await (await thread.slash("gm move")).choose("Border")).press("Move it here")
    assert "results go to" in await thread.slash("gm home", org="Iron Pact", channel=hall)


async def test_the_gm_is_warned_of_a_former_home_and_the_others_are_seated(server, table):
    gm, _, _, _, den = table
    cy, eve = server.person("cy"), server.person("eve")
    den.hide_from(eve)
    await gm.slash("gm home", org="Iron Pact")
    form = await (await gm.slash("gm status")).press("Seat a player")
    warning = await form.submit({"Org": "Blue Sail", "Players": [cy, eve]})
    assert eve.dm.messages and not cy.dm.messages
    await warning.press("Seat cy anyway")
    assert "You now play Blue Sail" in cy.dm.last


async def test_the_gm_is_warned_before_a_former_home_is_opened_to_others(server, table):
    gm, ana, _, dee, den = table
    await gm.slash("gm home", org="Iron Pact")
    assert "old messages" not in await gm.slash("gm home", org="Iron Pact", channel=den)
    den.hide_from(ana, dee)
    assert "old messages" in await gm.slash("gm home", org="Red Hand", channel=den)
    assert "old messages" in await gm.at(den).slash("gm move")


async def test_the_home_of_an_org_whose_founding_was_undone_is_still_guarded(server):
    (gm,) = await begin(server, [])
    den = server.add_channel("den")
    form = await (await (await gm.slash("gm edit")).choose("Add an org")).choose("Small")
    await form.submit({"Name": "Oops"})
    await (await gm.slash("gm home", org="Oops", channel=den)).press("Use this channel")
    await (await gm.slash("gm undo")).press("Undo it")
    assert "not seated yet" in await gm.slash(
        "gm assign", org="Red Hand", player=server.person("b")
    )
