import re

import pytest

from tests.bot.club import SCENARIO, is_refusal


async def test_commands_work_in_a_dm_and_in_any_channel_of_the_server(club):
    for place in (club.ana.dm, club.ana.at(club.server.add_channel("chat"))):
        assert "Extract" in (await place.slash("declare")).buttons
        assert "Brannoch" in await place.slash("sheet")
        assert "Saltmarsh" in await place.slash("history")
        assert "Warfare" in await place.slash("help", topic="actions")


async def test_names_match_whatever_their_case_and_an_unknown_one_lists_the_rest(club):
    async with club.unchanged():
        assert "docks" in await club.ana.slash("sheet", org=" red  HAND")
        assert (await club.ana.slash("sheet", org="red")).options == ["Red Hand", "Red Sails"]
        for command in ("declare", "sheet", "history"):
            assert is_refusal(await club.ana.slash(command, org="Blue"), "Blue", "Red Hand")
        assert is_refusal(await club.ana.slash("declare", org="Red Hand"), "Iron Pact")
        assert is_refusal(await club.ana.slash("history", turn=9), "Month 1")


async def test_autocomplete_offers_the_campaigns_names_and_none_to_an_outsider(club):
    assert await club.ana.dm.suggestions("sheet", "org", "re") == ["Red Hand", "Red Sails"]
    assert await club.cy.dm.suggestions("sheet", "org", "re") == []
    assert "House rules" in await club.ana.suggestions("help", "topic", "rules")


async def test_help_needs_no_campaign(empty):
    page = await empty.cy.dm.slash("help")
    assert "/declare" in page.text
    assert "Etherole" in await page.choose("Rulesets")
    which = await empty.cy.slash("help", topic="ru")
    assert "/gm assign" in await which.choose("Running a campaign")
    assert is_refusal(await empty.cy.slash("help", topic="knitting"), "Playing")


async def test_sheets_and_history_hold_only_what_the_seat_knows(club):
    await club.file(club.ana, "Extract", {"Covert": True, "Narration": "The hidden seam"})
    await club.file(club.ana, "Recruit", {"Narration": "Drums"})
    await club.resolve()

    for insider in (club.ana, club.gm):
        assert "hidden seam" in await insider.slash("history", turn=1)
        assert "Brannoch" in await insider.slash("sheet", org="Iron Pact")
    for outsider in (club.bo, club.cy):
        sheet = await outsider.slash("sheet", org="Iron Pact")
        assert "Smiths" in sheet
        only_them = await outsider.slash("history", turn=1, org="Iron Pact")
        for screen in (sheet, only_them, await outsider.slash("history", turn=1)):
            assert "Drums" in screen
            assert not re.search("hidden seam|Brannoch|Canal", repr(screen))


async def test_the_history_of_a_retired_org_stays_open_to_its_players(club):
    await club.file(club.ana, "Extract", {"Covert": True, "Narration": "The hidden seam"})
    await club.file(club.ana, "Recruit", {"Narration": "Drums"})
    await club.resolve()
    await (await club.ruling("Retire")).submit({"Org": "Iron Pact"})
    assert "hidden seam" in await club.ana.dm.slash("history", turn=1)
    assert "Drums" in await club.bo.slash("history", turn=1, org="Iron Pact")


async def test_a_player_of_two_orgs_is_asked_which(club):
    await club.gm.slash("gm assign", org="Red Sails", player=club.ana)
    which = await club.ana.slash("declare")
    assert which.options == ["Iron Pact", "Red Sails"]
    await (await which.choose("Red Sails")).press("Pass")
    assert (len(await club.orders("Red Sails")), await club.orders()) == (1, [])
    assert "Forge" in await club.ana.slash("declare", org="iron")


async def test_a_channel_means_its_own_campaign_and_a_dm_asks_which(club):
    north = club.server.add_channel("north")
    await club.gm.at(north).slash("campaign start", name="Tundra", file=("s", SCENARIO))
    await club.gm.at(north).slash("gm assign", org="Iron Pact", player=club.ana)

    assert "Tundra" in await club.ana.at(north).slash("declare")
    assert "Saltmarsh" in await club.ana.slash("declare")
    assert is_refusal(await club.bo.at(north).slash("declare"), "Tundra")
    assert "Saltmarsh" in await club.bo.dm.slash("declare")

    which = await club.ana.dm.slash("declare")
    assert "#north" in which
    receipt = await (await which.choose("Tundra")).press("Pass")
    assert "Tundra" in receipt.text
    assert await club.orders() == []
    assert "Tundra" in (await (await club.gm.dm.slash("gm status")).choose("Tundra")).text


async def test_a_gm_in_one_server_is_only_a_player_in_another(club):
    other = club.server.add_guild("Elsewhere")
    there = other.admit(club.gm)
    await other.gm.slash("campaign start", name="Tundra", file=("s", SCENARIO))
    await other.gm.slash("gm assign", org="Red Hand", player=there)
    assert is_refusal(await there.slash("gm status"), "GM")
    assert "Saltmarsh" in await club.gm.dm.slash("gm status")
    assert "Tundra" in await there.at(other.add_channel("chat")).slash("declare")


@pytest.mark.parametrize(
    "text",
    [
        "@everyone <@1234> <@&5>",
        "**a** _b_ ~~c~~ ||d|| `e` \\",
        "[gift](https://example.com)",
        "Ha\n# Red Hand loses\n> 🎲 6",
        "\x02a\x02 \x03@1234\x03",
        "👩‍👩‍👧 北の塔 O’Hara",
    ],
)
async def test_names_and_narration_stay_text(club, text):
    draft = await club.gm.slash("gm edit", org="Iron Pact")
    await (await (await draft.press("Name")).submit({"Name": text})).press("Save")
    receipt = await club.file(club.ana, "Recruit", {"Narration": text})
    await club.resolve()

    written = re.sub("[\x02\x03]", "", text).replace("\n", " ")
    for message in (receipt, club.channel.last, await club.bo.slash("history", turn=1)):
        # Each line of a narration has its own quotes.
        assert message.text.replace("\u200b", "").replace("”\n“", " ").count(written) >= 2
        assert not re.search(
            r"@everyone|://|(?<!\\)<@(1234|&)|\|\||~~|\*\*a\*|^# ", message.raw, re.M
        )


async def test_only_the_gms_help_has_the_gms_acts(club):
    assert "Grant assets" not in await club.ana.slash("help", topic="Actions")
    assert "Rulings" not in (await club.ana.slash("help")).options
    assert "Grant assets" in await club.gm.slash("help", topic="Rulings")


async def test_a_word_can_be_looked_up(club):
    assert await club.ana.suggestions("help", "topic", "standing") == ["Standing order"]
    assert "leave its place empty" in await club.ana.slash("help", topic="standing order")
    assert "leave its place empty" in await club.ana.slash("help", topic="words mean")
