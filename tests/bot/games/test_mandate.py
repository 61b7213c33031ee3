"""The Creation-Ruling Mandate, played through Discord from an empty campaign."""

import pytest

from engine.api.exalted.calendar import YEAR
from tests.bot.border import counts, resolve, saved


async def rule(gm, *choices):
    screen = await gm.slash("gm edit")
    for choice in choices:
        screen = await screen.choose(choice)
    return screen


async def draft(player, *choices, **entries):
    screen = await player.slash("declare")
    for choice in choices:
        screen = await screen.choose(choice)
    return await screen.submit({label.replace("_", " "): each for label, each in entries.items()})


async def file(player, *choices, **entries):
    return await (await draft(player, *choices, **entries)).press("File")


async def set_up(server):
    await server.gm.slash("campaign start", name="Delta", ruleset="mandate")
    seats = {
        "ana": ("Guild", "Merchant house"),
        "bo": ("Knives", "Spy ring"),
        "cy": ("Dawn", "Cult"),
    }
    for person, (name, preset) in seats.items():
        await (await rule(server.gm, "Add an org", preset)).submit({"Name": name})
        await server.gm.slash("gm assign", org=name, player=server.person(person))
    return server.gm, *map(server.person, seats)


async def test_a_year_of_growth_sabotage_and_lending(server, seed_dice):
    seed_dice("delta")
    gm, ana, bo, cy = await set_up(server)
    look = await draft(ana, "Grow Asset", Asset="Wealth", Scale="Elaborate")
    assert "extra successes must add up to 9" in look.text
    assert "to finish by month" in look.text
    assert "org_1" not in (await saved(server)).campaign.orders
    await look.press("File")
    await file(ana, "Transfer Capital", Lend_to="Dawn", Capital=4)
    await draft(bo, "Attack Asset", "Dawn", "Influence", Secret=True)
    await file(ana, "Shift Policy or Structure", "Take a partner", Org="Dawn")
    await resolve(gm)
    assert "Guild begins Grow Wealth" in server.channel.last.text
    assert "0/9 (planned) · begun with 4 Capital" in ana.dm.last.text
    sheet = await ana.slash("sheet")
    assert "▱▱▱▱▱▱▱▱ 0/9\n-# Holds 4 Capital" in sheet.text
    assert "on month 2, day 28" in sheet.text

    await draft(bo, "Contest Project", "Guild", "Grow Wealth")
    for _ in range(4):
        await resolve(gm)
    offer = next(message for message in cy.dm.messages if "Agree" in message.buttons)
    await offer.press("Agree")
    assert "Guild becomes the partner of Dawn" in server.channel.last.text
    for _ in range(10):
        await resolve(gm)
    assert (await saved(server)).campaign.world.now == YEAR
    assert "Loan from Guild" in cy.dm.text
    assert "contested" in ana.dm.text
    assert "You find a secret project of Knives: Attack Dawn's Influence" in cy.dm.text
    assert "Attacked by Knives" in cy.dm.text
    assert "Influence" not in server.channel.text


async def test_each_report_of_the_sample_is_one_message(server):
    gm, ana = server.gm, server.person("ana")
    await gm.slash("campaign start", name="Delta", ruleset="mandate", sample=True)
    await gm.slash("gm assign", org="Salt Concord", player=ana)
    for _ in range(6):
        sent = counts(server.channel, ana.dm, gm.dm)
        await resolve(gm)
        assert counts(server.channel, ana.dm, gm.dm) == [count + 1 for count in sent]


@pytest.mark.parametrize(
    ("action", "aim"),
    [
        ("Attack Asset", "Wealth"),
        ("Attack Project", "Grow Size"),
        ("Contest Project", "Grow Size"),
    ],
)
async def test_an_attack_takes_five_presses_from_the_panel(server, action, aim):
    gm, ana, bo, _ = await set_up(server)
    for asset in ("Wealth", "Size"):
        await file(ana, "Grow Asset", Asset=asset)
    await resolve(gm)
    screen, presses = await bo.slash("declare"), 0
    for choice in (action, "Guild", aim):
        presses += 1 if choice in screen.buttons else 2  # a menu must be opened first
        screen = await screen.choose(choice)
    await screen.submit({})
    assert presses + 1 <= 5
    assert (await saved(server)).campaign.orders_of("org_2")["1"].label == action


async def test_help_explains_the_five_assets(server):
    _, ana, *_ = await set_up(server)
    page = await (await ana.slash("help")).choose("The five Assets")
    for asset in ("Size", "Influence", "Competence", "Reach", "Wealth"):
        assert f"{asset}: " in page.text
