"""Operation Roll, played through Discord."""

import pytest

from tests.bot.border import counts, resolve, saved

HERMIT = b"""
ruleset = "operations"
name = "Hill"

[[org]]
name = "Hermit"
size = 0
resistance = 9
abilities = { Lore = 4 }
characters = [
  { name = "Old Wen", intelligence = 5, bureaucracy = 5 },
  { name = "The goat", intelligence = 1 },
]
"""


@pytest.fixture(autouse=True)
def fixed_dice(seed_dice):
    seed_dice("heron")


async def seat(server, name, org):
    await server.gm.slash("gm assign", org=org, player=server.person(name))
    return server.person(name)


async def long_work(panel, action):
    return await (await panel.choose("Long work 1")).choose(action)


async def test_a_year_of_the_sample(server):
    gm = server.gm
    await gm.slash("campaign start", name="Ford", ruleset="operations", sample=True)
    ana, bo = await seat(server, "ana", "Saffron Caravan"), await seat(server, "bo", "Ford City")

    # Season 1: the caravan is managed and starts long work. The city is left to the GM.
    form = await ana.dm.last.press("Operate")
    receipt = await form.submit({"Manager": "Ilsa", "Intimacies that help": "Turn a profit"})
    assert "to take control" in receipt
    form = await (await long_work(receipt, "Restructure")).choose("Raise an ability")
    draft = await form.submit({"What": "Trade", "Who leads it": "Ilsa"})
    for shown in (
        "not filed",
        "goal: 40",
        "needs 1 success (Resistance 1)",
        "takes 1 week",
        "Likely done",
    ):
        assert shown in draft
    receipt = await draft.press("File the order")
    form = await (await receipt.choose("Long work 2")).choose("Audit")
    await form.submit({"Target": "Bronze Company", "Who audits": "Ilsa", "Question": "Why?"})
    await resolve(gm)
    assert "▱ 0/40 progress\n-# Next roll: month 1, day 7" in await ana.slash("sheet")

    draft = await (await (await ana.dm.last.press("Allocate")).press("Other activities")).press(
        "Add"
    )
    draft = await draft.submit({"Name": "Smuggle jade", "Ability": "Travel", "Secret": True})
    assert "Smuggle jade (secret) · 1" in await draft.press("File the order")
    await (await bo.dm.last.press("One activity")).submit({"Main activity": "Mend the walls"})
    panel = await gm.slash("declare", org="Ford City")
    assert "They wish to spend everything spare on Mend the walls" in await panel.choose(
        "Grant their wishes"
    )
    await server.restart()
    await resolve(gm)
    assert "Mend the walls" in server.channel.last
    assert "War 4" in ana.dm.last

    # Seasons 2 to 5: one press repeats the plan, and each step is one message for everyone.
    for _ in range(4):
        await (await ana.slash("declare")).press("As last time")
        for _ in ("Plan", "Allocate"):
            before = counts(server.channel, gm.dm, ana.dm, bo.dm)
            await resolve(gm)
            assert counts(server.channel, gm.dm, ana.dm, bo.dm) == [each + 1 for each in before]
    world = (await saved(server)).campaign.world
    assert (world.turn, world.orgs["org_1"].abilities["Trade"]) == (6, 4)
    for secret in "Smuggle", "Ilsa", "Trade 3 → 4":
        assert secret not in server.channel.text + bo.dm.text


async def test_an_audit_takes_at_most_five_presses_from_the_panel(server):
    await server.gm.slash("campaign start", name="Ford", ruleset="operations", sample=True)
    screen = (await seat(server, "ana", "Saffron Caravan")).dm.last
    answers = {"Target": "Ford City", "Question": "Who takes bribes?"}
    presses = [("choose", "Long work 1"), ("press", "Audit"), ("submit", answers)]
    for verb, what in presses:
        screen = await getattr(screen, verb)(what)
    assert "Filed: Audit" in screen
    assert "Ilsa rolls 6 dice" in screen
    assert "to succeed if their Secrecy is 2" in screen
    assert (await saved(server)).campaign.orders_of("org_1")["1"].target == "org_3"
    # Each field that has to be touched is a press too.
    assert len(presses) + len(answers) <= 5

    again = await (await screen.choose("Long work 2")).press("Audit")
    assert "only one audit of each target" in await again.submit({"Target": "Ford City"})


async def test_hopeless_work_is_flagged_first_and_hourly_work_reports_briefly(server):
    await server.gm.slash("campaign start", name="Hill", file=("hill.toml", HERMIT))
    ana = await seat(server, "ana", "Hermit")
    form = await (await long_work(ana.dm.last, "Restructure")).choose("Raise an ability")
    draft = await form.submit({"Who leads it": "The goat"})
    assert "It can never succeed" in draft
    assert not (await saved(server)).campaign.orders
    draft = await (await draft.press("Who leads it")).submit({"Who leads it": "Old Wen"})
    await draft.press("File the order")
    await resolve(server.gm)
    await resolve(server.gm)
    assert "Lore 4 → 5" in ana.dm.last
    assert "day 1: " not in ana.dm.last
    rolls = await ana.dm.last.press("Every roll")
    assert "rolls, each needing 9 successes" in rolls
    assert "month 1, day 1: " in rolls


async def test_a_gm_sets_up_one_org_from_nothing_and_plays_a_season(server):
    await server.gm.slash("campaign start", name="Alone", ruleset="operations")
    draft = await (await (await server.gm.slash("gm edit")).choose("Add an org")).choose("scratch")
    draft = await (await draft.press("Name")).submit({"Name": "Abbey"})
    draft = await (await draft.press("Size")).submit({"Size": 2, "Morale": 3})
    form = await (await draft.press("Abilities")).press("Add")
    draft = await (await form.submit({"Name": "Brewing", "Number": 3})).press("Back")
    form = await (await draft.press("Characters")).press("Add")
    await (await form.submit({"Name": "The abbot"})).press("Save")
    ana = await seat(server, "ana", "Abbey")
    await (await ana.dm.last.press("Operate")).submit({"Manager": "The abbot"})
    await resolve(server.gm)
    assert "Size 2 + Brewing 3" in await ana.dm.last.press("Every roll")
    await resolve(server.gm)
    assert "Morale 3 → 4" in ana.dm.last


async def test_at_turn_pace_an_allocation_is_filed_ahead_and_one_resolve_plays_the_season(server):
    gm = server.gm
    await gm.slash("campaign start", name="Ford", ruleset="operations", sample=True)
    await (await (await gm.slash("gm settings")).press("pace")).submit({"Pace": "A whole turn"})
    ana = await seat(server, "ana", "Saffron Caravan")
    receipt = await (await ana.dm.last.press("Operate")).submit({"Manager": "Ilsa"})
    receipt = await (await receipt.press("One activity")).submit({"Main activity": "Spice fair"})
    assert "to roll enough" in receipt
    assert "Everyone has filed" in await gm.slash("gm resolve")
    before = counts(server.channel, gm.dm, ana.dm)
    await resolve(gm)
    assert counts(server.channel, gm.dm, ana.dm) == [each + 1 for each in before]
    assert "Spice fair" in server.channel.last
    assert "Season 2" in ana.dm.last


async def test_wishes_that_will_be_dropped_warn_the_player_and_the_gm(server):
    gm = server.gm
    await gm.slash("campaign start", name="Ford", ruleset="operations", sample=True)
    await (await (await gm.slash("gm settings")).press("pace")).submit({"Pace": "A whole turn"})
    ana = await seat(server, "ana", "Saffron Caravan")
    receipt = await (await ana.dm.last.press("Operate")).submit({})
    receipt = await (await receipt.press("One activity")).submit({"Main activity": "Spice fair"})
    assert "⚠️ Allocation, in advance" in receipt
    panel, ready = await gm.slash("declare", org="Saffron Caravan"), await gm.slash("gm resolve")
    assert "Everyone has filed" not in ready
    for screen in receipt, panel, ready:
        assert "dropped unless the GM grants them" in screen
    await resolve(gm)
    assert "Spice fair" not in server.channel.last
