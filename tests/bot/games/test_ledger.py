"""Ledger, played through Discord."""

import pytest

from tests.bot.border import counts, resolve, saved

LINES = [f"Guild {letter}" for letter in "ABCDEFGHIJKL"], [f"Hall {n}" for n in range(1, 9)]
CITY = f"""
ruleset = "ledger"
name = "City"

[[org]]
name = "City"
wealth = 50
resources = [{{ name = "Quarry", amount = 2 }}, {{ name = "Trade", amount = 26 }}]
factions = [{", ".join(f'{{ name = "{name}", amount = 2 }}' for name in LINES[0])}]
infrastructure = [
  {", ".join(f'{{ name = "{name}", cost = 5, health = 4, max_health = 6 }}' for name in LINES[1])}
]
""".encode()


async def seat(server, **orgs):
    for name, org in orgs.items():
        await server.gm.slash("gm assign", org=org, player=server.person(name))
    return map(server.person, orgs)


async def orgs(server):
    return list((await saved(server)).campaign.world.orgs.values())


async def add(draft, rows, answers):
    added = await (await (await draft.press(rows)).press("Add")).submit(answers)
    return await added.press("Back")


@pytest.fixture
async def draft(server):
    await server.gm.slash("campaign start", name="City", file=("city.toml", CITY))
    (ana,) = await seat(server, ana="City")
    return await ana.dm.last.press("Budget")


@pytest.fixture
async def vale(server):
    await server.gm.slash("campaign start", name="Vale", ruleset="ledger", sample=True)
    return tuple(await seat(server, ana="Kingdom", bo="Free Port", cy="Red Banner"))


async def test_three_seasons_of_the_sample(server, seed_dice):
    seed_dice("vale")
    gm = server.gm
    await gm.slash("campaign start", name="Vale", ruleset="ledger", sample=True)
    ana, bo = await seat(server, ana="Kingdom", bo="Free Port")
    places = server.channel, gm.dm, ana.dm, bo.dm

    # Season 1: one press pays everyone, and the GM makes sure of a flare-up.
    assert "105 wealth left (+5)" in await ana.dm.last.press("Pay everyone in full")
    form = await (await (await gm.slash("gm edit")).choose("Raise or ease")).choose("Kingdom")
    await form.submit({"Problem": "Monsters", "By": 7})
    await resolve(gm)
    assert "Flaring up: Monsters" in server.channel.last
    assert "105" in ana.dm.last
    assert "saved +" not in server.channel.text
    report = next(each for each in gm.dm.messages if "Monsters" in each)
    assert "For your ruling\n⚡ Kingdom · Flaring up: Monsters" in report.text
    assert "income" not in gm.dm.text
    assert "100 saved + 120 income − 115 spent" in await ana.dm.last.press("Every roll")
    button = next(each for each in report.components if each.get("label") == "New problem")
    await (await report.press_id(button["custom_id"])).submit({"Name": "Omens", "Rating": 2})
    assert [p.name for org in await orgs(server) for p in org.problems].count("Omens") == 1

    # Season 2: a borrowed unit pays for a tower, and a founding is priced.
    form = await (await bo.slash("declare")).choose("Lend now")
    await (await form.submit({"Resource": "Quarry", "To": "Kingdom"})).press("Confirm")
    assert "Free Port lends 1 Quarry" in ana.dm.last
    form = await (await ana.slash("declare")).choose("Propose a founding")
    await form.submit({"Name": "Mint"})
    await (await gm.dm.last.press("Set a price")).submit({"Price": 30})
    draft = await (await ana.slash("declare")).press("Budget")
    draft = await add(draft, "Build", {"Name": "Tower", "Max health": 20, "Upkeep": 2})
    draft = await add(
        draft, "Pay in kind", {"Resource": "Quarry from Free Port", "Pays for": "Tower"}
    )
    draft = await (await draft.press("Found")).submit({"Found": "Mint"})
    assert "allows it all, 80 wealth is left" in await draft.press("File the order")
    await (await (await gm.slash("declare", org="Kingdom")).press("Allow")).press("Allow")
    await server.restart()
    await resolve(gm)
    assert "Kingdom builds Tower\n🏗️ Kingdom founds Mint" in server.channel.last.text
    assert "Quarry" not in server.channel.text

    # Season 3: no orders, so everyone is paid in full.
    assert "on a d20" in await (await ana.dm.last.choose("Use")).submit({"Infrastructure": "Tower"})
    before = counts(*places)
    await resolve(gm)
    assert counts(*places) == [count + 1 for count in before]
    kingdom, port, _ = await orgs(server)
    assert (kingdom.wealth, port.wealth) == (93, 60)
    assert [each.happiness for each in kingdom.factions] == [6, 7, 7]
    assert "Tower" not in bo.dm.text


async def test_twenty_lines_fit_one_screen_with_a_running_balance(draft):
    lines = await draft.press("Payments")
    assert lines.options == [*LINES[0], *LINES[1]]
    assert "50 wealth left (+0)" in lines

    form = await lines.choose("Guild A", "Guild L", "Hall 8")
    lines = await form.submit({"Guild A": 40, "Guild L": 10, "Hall 8": 0})
    for shown in (
        "45 wealth left (−5)",
        "40 of 20 · happiness 7→9",
        "10 of 20 · happiness 7→6",
        "0 of 5 · health 4→2",
    ):
        assert shown in lines
    assert "Filed" in await lines.press("File the order")


async def test_an_overspent_budget_is_refused_and_nothing_typed_is_lost(server, draft):
    form = await (await draft.press("Payments")).choose("Guild A", "Guild B")
    refused = await (await form.submit({"Guild A": 99, "Guild B": 10})).press("File the order")
    assert "That costs 349, and City has 330" in refused
    assert not (await saved(server)).campaign.orders

    lines = await refused.press("Payments")
    assert "10 of 20 · happiness 7→6" in lines
    assert "Hall 8 · paid 5 of 5" in lines
    form = await lines.choose("Guild A", "Guild B")
    assert form.fields == {"Guild A": "99", "Guild B": "10"}
    assert "💰 0 wealth left" in await (await form.submit({"Guild A": 80})).press("File the order")


async def test_a_unit_used_twice_is_refused_and_both_rows_are_kept(draft):
    for units, line in (2, "Hall 1"), (1, "Hall 2"):
        answers = {"Resource": "Quarry", "Units": units, "Pays for": line}
        draft = await add(draft, "Pay in kind", answers)
    refused = await draft.press("File the order")
    for shown in "uses 3 units of Quarry, and City has 2 free", "Hall 1", "Hall 2":
        assert shown in refused


async def test_a_gm_sets_up_one_org_from_nothing_and_plays_a_season(server):
    await server.gm.slash("campaign start", name="Alone", ruleset="ledger")
    draft = await (await (await server.gm.slash("gm edit")).choose("Add an org")).choose("scratch")
    draft = await (await draft.press("Name")).submit({"Name": "Abbey", "Wealth": 10})
    draft = await add(draft, "Resources", {"Name": "Hives", "Amount": 3})
    draft = await add(draft, "Factions", {"Name": "Monks", "Amount": 2})
    await draft.press("Save")
    (ana,) = await seat(server, ana="Abbey")
    await resolve(server.gm)
    assert "Wealth 10 → 20: +30 income, −20 to factions" in ana.dm.last


async def test_the_resolve_screen_asks_about_a_new_pairing_once(server, vale):
    gm, (ana, *_) = server.gm, vale
    draft = await ana.dm.last.press("Budget")
    draft = await add(draft, "Pay in kind", {"Resource": "Lumber", "Pays for": "Castle"})
    draft = await (await draft.press("Repeat")).submit({"Repeat each season": True})
    assert "With no answer, wealth pays instead" in await draft.press("File the order")

    ready = await gm.slash("gm resolve")
    assert "Paying for Castle with Lumber: wealth pays instead this season" in ready
    await (await ready.choose("Kingdom", menu="Yours to decide")).press("Allow")
    await resolve(gm)
    assert "Paying for Castle with Lumber is allowed" in ana.dm.text

    assert "Lumber" not in await gm.slash("gm resolve")
    await resolve(gm)
    assert ana.dm.text.count("Paid 1 Lumber for Castle") == 2


async def test_an_old_allow_button_does_not_cover_a_changed_building(server, vale):
    gm, (ana, *_) = server.gm, vale
    palace = {"Name": "Palace", "Max health": 20, "Upkeep": 15}
    draft = await add(await ana.dm.last.press("Budget"), "Build", palace)
    receipt = await draft.press("File the order")
    asking = await (await gm.slash("gm resolve")).choose("Kingdom", menu="Yours to decide")

    row = await (await (await receipt.press("Edit")).press("Build")).choose("Palace")
    await (await (await row.press("Name")).submit({"Upkeep": 0})).press("Replace the order")
    assert "no longer open" in await asking.press("Allow")
    await resolve(gm)
    assert "(health 20, upkeep 0) had no answer, so it is not built" in ana.dm.text
    assert "Palace" not in server.channel.text


async def test_a_loan_takes_five_presses_and_shows_its_cost_before_the_last(server, vale):
    ana, bo, _ = vale
    answers = {"Resource": "Quarry", "To": "Kingdom"}
    steps = [("choose", "Lend now"), ("submit", answers), ("press", "Confirm")]
    screen = bo.dm.last
    for verb, what in steps:
        assert "Quarry" not in ana.dm.text
        last, screen = screen, await getattr(screen, verb)(what)
    assert "income this season falls from 80 to 70" in last
    assert "Free Port lends 1 Quarry" in ana.dm.last
    assert len(steps) + len(answers) == 5


async def test_a_loan_is_told_to_the_borrower_and_the_gm_and_survives_a_restart(server, vale):
    gm, (ana, bo, cy) = server.gm, vale
    panel, places = ana.dm.last, (ana.dm, gm.dm, cy.dm, server.channel)
    form = await bo.dm.last.choose("Lend now")
    question = await form.submit({"Resource": "Quarry", "To": "Kingdom"})
    await server.restart()
    before = counts(*places)
    await question.press("Confirm")
    assert "already been done" in await question.press("Confirm")
    assert counts(*places) == [before[0] + 1, before[1] + 1, *before[2:]]
    assert all("Free Port lends 1 Quarry to Kingdom" in each.dm.last for each in (ana, gm))
    assert "income" not in ana.dm.last

    await server.restart()
    answers = {"Resource": "Quarry from Free Port", "Pays for": "Castle"}
    draft = await add(await panel.press("Budget"), "Pay in kind", answers)
    assert "allows it all, 115 wealth is left" in await draft.press("File the order")


async def test_the_report_of_a_loan_in_a_budget_has_buttons_that_outlast_a_restart(server, vale):
    ana, bo, cy = vale
    draft = await add(
        await bo.dm.last.press("Budget"), "Lend", {"Resource": "Wine", "To": "Kingdom"}
    )
    assert "Lends 1 Wine to Kingdom, to use next season" in await draft.press("File the order")
    assert "Wine" not in ana.dm.text
    await resolve(server.gm)
    assert "Each unit can pay 30 of a cost, in Season 2 only" in ana.dm.text
    assert "Wine" not in cy.dm.text + server.channel.text

    await server.restart()
    answers = {"Resource": "Wine from Free Port", "Pays for": "Nobles"}
    draft = await add(await ana.dm.last.press("Budget"), "Pay in kind", answers)
    await draft.press("File the order")
    await (await server.gm.slash("declare", org="Kingdom")).press("Allow")
    await resolve(server.gm)
    assert "Paid 1 Wine from Free Port for Nobles" in ana.dm.text
    assert "for Nobles" not in bo.dm.text
