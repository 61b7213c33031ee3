"""REIGN, played through Discord from an empty campaign."""

import re

from tests.bot.border import resolve, saved


async def rule(gm, ruling):
    return await (await gm.slash("gm edit")).choose(ruling)


async def file(panel, action, **entries):
    form = await panel.choose(action)
    return await form.submit({label.replace("_", " "): each for label, each in entries.items()})


async def companies(server):
    return {org.name: org for org in (await saved(server)).campaign.world.orgs.values()}


async def set_up(server):
    await server.gm.slash("campaign start", name="Marches", ruleset="reign")
    seats = {"ana": ("Wolves", "Warband"), "bo": ("Abbey", "Duchy"), "cy": ("Guild", "Cabal")}
    for person, (name, preset) in seats.items():
        form = await (await rule(server.gm, "Add an org")).choose(preset)
        await form.submit({"Name": name})
        await server.gm.slash("gm assign", org=name, player=server.person(person))
    return server.gm, *map(server.person, seats)


async def make_certain(gm, org, roll):
    form = await rule(gm, "Grade a deed")
    await form.submit({"Org": org, "Grade": "Major success", "For which roll": roll})


async def test_three_months_of_war_spying_and_merging(server):
    gm, ana, bo, cy = await set_up(server)

    # Month 1: a raid that its target lets through, and a spy planted in secret.
    await make_certain(gm, "Wolves", "Raid")
    await make_certain(gm, "Guild", "Plant a spy")
    receipt = await file(await ana.slash("declare"), "Raid", Target="Abbey")
    assert "Rolls 5 dice + Master Die" in receipt.text
    assert "3 dice · openly cut their Territory · Might 2 + Treasure 1" in str(receipt)
    await file(await cy.slash("declare"), "Plant a spy", Target="Abbey")
    await resolve(gm)
    assert "Wolves marches to raid Abbey" in server.channel.last.text
    assert "Raid by Wolves" in bo.dm.last.text
    await bo.dm.last.choose("Do not defend")
    await resolve(gm)
    assert "Wolves raids Abbey and takes 1 Treasure" in server.channel.last.text
    assert "Treasure 3 → 2: −1 lost to Wolves" in bo.dm.last.text
    assert "Guild sends a spy into Abbey" in cy.dm.last.text
    assert "1 spy in Abbey" in (await cy.slash("sheet")).text

    # Month 2: the spy reports, a second permanent raise is refused, and XP buys a level.
    await file(bo.dm.last, "Standing choices", Defends_against=["Open attack"])
    await make_certain(gm, "Guild", "Spy")
    await file(await cy.slash("declare"), "Spy", Target="Abbey", Question="Where is the relic?")
    receipt = await file(await bo.slash("declare"), "Rise in stature", Permanent=True)
    refusal = await file(receipt, "Rise in stature", Permanent=True, Narration="A great feast")
    assert "Action 1 tries to raise Influence from 2 to 3" in refusal.text
    assert (await refusal.press(refusal.buttons[0])).fields["Narration"] == "A great feast"
    await file(ana.dm.last, "Spend XP on a quality", Quality="Influence", How="We bribe heralds")
    await gm.dm.last.press("Approve")
    await resolve(gm)
    await resolve(gm)
    assert "Might 3 · Treasure 2" in cy.dm.last.text
    await (await gm.dm.last.press("Tell what happens")).submit({"What happens": "In the crypt"})
    assert "In the crypt" in cy.dm.last.text
    assert "Guild" not in server.channel.text + bo.dm.text + ana.dm.text

    # Month 3: two companies merge, and both of their players give its orders.
    await file(ana.dm.last, "Propose a merger", Partner="Guild", New_name="Wolf Guild")
    await cy.dm.last.press("Merge")
    assert "They are now Wolf Guild" in server.channel.last.text
    assert "In the crypt" in await cy.slash("history", turn=3, org="Guild")
    assert "In the crypt" not in await bo.slash("history", turn=3, org="Guild")
    await file(await cy.slash("declare"), "Symbolic attack", Target="Abbey")
    assert "Symbolic attack" in (await ana.slash("declare")).text
    await resolve(gm)
    assert "Rolls 2 dice" in (await bo.dm.last.choose("Defend with Territory alone")).text
    await resolve(gm)
    assert re.search("Wolf Guild .* a show of force against Abbey", server.channel.last.text)
    for player in (ana, cy):
        assert "Wolf Guild" in player.dm.last.text
        assert "Month 4" in player.dm.last.text
    union = (await companies(server))["Wolf Guild"]
    assert (*union.ratings.values(), union.xp_spent) == (3, 3, 4, 2, 4, 10_000)


async def test_a_company_can_choose_to_defend_against_nothing(server):
    _, ana, *_ = await set_up(server)
    await file(ana.dm.last, "Standing choices", Defends_against=[])
    assert (await companies(server))["Wolves"].defends == ()


async def test_each_report_of_the_sample_is_one_message(server):
    gm, ana = server.gm, server.person("ana")
    await gm.slash("campaign start", name="The Amber Pass", ruleset="reign", sample=True)
    await gm.slash("gm assign", org="House Varrow", player=ana)
    places = (server.channel, ana.dm, gm.dm)
    for _ in range(4):
        sent = [len(place.messages) for place in places]
        await resolve(gm)
        assert [len(place.messages) for place in places] == [count + 1 for count in sent]


async def called_to_defend(server):
    """The Wolves raid and then invade the Abbey, while the Guild spies on it."""
    gm, ana, bo, cy = await set_up(server)
    receipt = await file(await ana.slash("declare"), "Raid", Target="Abbey")
    await file(receipt, "Annex", Target="Abbey")
    await file(await cy.slash("declare"), "Plant a spy", Target="Abbey")
    await resolve(gm)
    return gm, ana, bo, cy


async def test_only_the_target_is_called_to_defend_and_only_against_open_attacks(server):
    _, ana, bo, cy = await called_to_defend(server)
    call = bo.dm.last
    assert "Raid by Wolves" in call.text
    assert "Annex by Wolves" in call.text
    assert "Guild" not in call
    assert {"Defend", "Defend with Might alone", "Do not defend"} <= set(call.options)
    assert not any("Do not defend" in other.dm.last for other in (ana, cy))


async def test_a_call_to_defend_is_sent_once_and_is_answered_across_restarts(server):
    gm, _, bo, _ = await called_to_defend(server)
    call, sent = bo.dm.last, len(bo.dm.messages)
    await server.restart(hours=3)
    assert len(bo.dm.messages) == sent
    first = await call.choose("Defend with Might alone")
    assert "Rolls 3 dice" in first.text
    await server.restart(hours=3)
    second = await first.choose("Defend")
    assert "Rolls 4 dice" in second.text
    await resolve(gm)
    rolls = await server.channel.last.press("Every roll", by=bo)
    rolled = re.findall(r"Defence rolls ([\d ]+)", rolls.text)
    assert [len(faces.split()) for faces in rolled] == [3, 4]


async def test_a_call_to_defend_files_nothing_once_its_month_is_over(server):
    gm, _, bo, _ = await called_to_defend(server)
    call = bo.dm.last
    await resolve(gm)
    await server.restart(hours=3)
    answer = await call.choose("Do not defend")
    assert "out of date: it is now Month 2" in answer.text
    assert not any((await saved(server)).campaign.orders.values())
