"""Forms of shapes and sizes that any ruleset may have."""

import pytest

from bot.model.address import Address
from engine.rulesets import RULESETS
from tests.bot.club import Club, is_refusal
from tests.bot.screens.crawler import Crawler
from tests.bot.screens.oversized import OVERSIZED


@pytest.fixture
async def club(server, monkeypatch):
    monkeypatch.setitem(RULESETS, OVERSIZED.name, OVERSIZED)
    club = Club(server)
    orgs = b'ruleset = "oversized"\nname = "Big"\norg = [{ name = "Bakers" }]'
    await club.gm.slash("campaign start", name="Big", file=("big.toml", orgs))
    await club.gm.slash("gm assign", org="Bakers", player=club.ana)
    return club


async def page_with(screen, option):
    for _ in range(50):
        if any(option in each for each in screen.options):
            return screen
        screen = await screen.press("Next page")
    raise AssertionError(f"No page offers {option}")


async def test_every_screen_of_an_oversized_ruleset_fits(club):
    game, crawler = await club.game(), Crawler(club.server.database, club.ana.id)
    await crawler.crawl(game, Address(game.id, "org_1"))
    assert {"ask", "keep", "file", "drop"} <= crawler.answered.keys()


async def test_the_last_of_fifty_amounts_is_set_without_losing_its_page(club):
    first = await (await club.ana.dm.last.press("Budget")).press("Spend")
    first = await (await first.choose("Line 0 ")).submit({"Line 0 ": 2})
    page = await page_with(first, "Line 49")
    page = await (await page.choose("Line 49")).submit({"Line 49": -3})
    assert all(option in page.text for option in page.options)
    assert "Line 49" in page.text
    await page.press("File")
    assert (await club.orders("Bakers"))[0].spend == {"line0": 2, "line49": -3}


async def test_twin_rows_without_names_are_told_apart(club):
    rows = await (await club.ana.dm.last.press("Plan")).press("Steps")
    for _ in range(2):
        rows = await (await rows.press("Add")).submit({"Line": "Line 7 "})
    row = await rows.choose("1. ")
    rows = await row.press("Remove")
    assert is_refusal(await row.press("Remove"))
    await rows.press("File")
    assert [step.line for step in (await club.orders("Bakers"))[0].steps] == ["line7"]


async def test_among_too_many_choices_for_a_menu_part_of_a_name_will_do(club):
    form = await club.ana.dm.last.press("Invite")
    assert is_refusal(await form.submit({"Host": "ine 4"}), "Host")
    await form.submit({"Host": "ine 42", "Guests": "INE 31\n\nline 32"})
    [order] = await club.orders("Bakers")
    assert (order.host, order.guests) == ("line42", ("line31", "line32"))


async def test_a_long_first_choice_is_paged(club):
    page = await page_with(await club.ana.dm.last.press("Choose a host"), "Line 49")
    await (await page.choose("Line 49")).submit()
    assert (await club.orders("Bakers"))[0].host == "line49"


async def test_a_modals_flags_leave_those_of_other_modals_alone(club):
    draft = await club.ana.dm.last.press("Survey")
    draft = await (await draft.press("Flag 0")).submit({"Flag 1": True})
    draft = await (await draft.press("Flag 10")).submit({"Flag 11": True})
    await draft.press("File")
    [order] = await club.orders("Bakers")
    assert [key for key, value in order if value is True] == ["flag_1", "flag_11"]
