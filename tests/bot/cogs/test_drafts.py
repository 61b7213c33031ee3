import pytest

from tests.bot.club import is_refusal


async def add_department(departments, name, mental=3):
    answers = {"Name": name, "Mental": mental, "Social": 2, "Leadership": 1}
    return await (await departments.press("Add")).submit(answers)


async def change(screen, button, answers):
    return await (await screen.press(button)).submit(answers)


@pytest.fixture
async def sheet(club):
    return await club.gm.slash("gm edit", org="Iron Pact")


async def test_an_org_is_made_from_scratch_with_departments_and_traits(club):
    draft = await (await club.ruling("Add an org")).choose("From scratch")
    draft = await change(draft, "Name", {"Name": "Owls"})
    assert is_refusal(await draft.press("Save"), "Material Resources")
    draft = await change(draft, "Material", {"Material": 6, "Human": 4, "Territory": 2})

    rows = await draft.press("Departments")
    for name in ("Eyes", "Spare", "Talons"):
        rows = await add_department(rows, name)
    rows = await (await rows.choose("Spare")).press("Remove")
    rows = await (await rows.choose("Talons")).press("Move up")
    eyes = await change(await rows.choose("Eyes"), "Name", {"Head": "Strix", "Mental": 7})

    traits = await (await eyes.choose("Eyes")).press("Other traits")
    for name, number in [("Stealth", 4), ("Might", 1), ("Lore", 2), ("lore", 3)]:
        traits = await change(traits, "Add", {"Name": name, "Number": number})
    traits = await (await traits.choose("Stealth", "Might")).submit({"Stealth": 5, "Might": ""})
    assert await club.org("Owls") is None

    await traits.press("Save")
    owls = await club.org("Owls")
    assert (owls.material, owls.human, owls.territory) == (6, 4, 2)
    assert [(each.name, each.head, each.mental, each.traits) for each in owls.departments] == [
        ("Talons", "", 3, {}),
        ("Eyes", "Strix", 7, {"Stealth": 5, "Lore": 3}),
    ]
    assert (await club.game()).seating.drafts == ()


async def test_a_draft_is_resumed_after_a_restart_by_its_author_alone(club, sheet):
    await club.gm.slash("gm cogm", person=club.cy)
    draft = await change(sheet, "Material", {"Territory": 11})
    await draft.press("Finish later")
    await club.server.restart()

    assert "📝" not in await club.cy.slash("gm status")
    await (await (await club.gm.slash("gm status")).choose("📝")).press("Save")
    assert (await club.org()).territory == 11


async def test_a_discarded_draft_changes_nothing(club, sheet):
    async with club.unchanged():
        draft = await change(sheet, "Material", {"Territory": 11})
        assert "📝" not in await draft.press("Discard")
        assert is_refusal(await draft.press("Save"))


async def test_a_draft_of_an_org_that_has_left_can_be_discarded(club, sheet):
    await change(sheet, "Material", {"Territory": 11})
    status = await (await club.ruling("Retire")).submit({"Org": "Iron Pact"})
    await (await status.choose("📝")).press("Discard")
    assert (await club.game()).seating.drafts == ()


async def test_a_draft_never_puts_back_a_number_that_moved(club, sheet):
    draft = await change(sheet, "Material", {"Territory": 11})
    await club.grant("Material Resources", 2)
    again = await draft.press("Save")
    assert is_refusal(again, "Not saved")
    await again.press("Save")
    org = await club.org()
    assert (org.material, org.territory) == (9, 11)


async def test_nor_does_a_modal_that_was_open_when_it_moved(club, sheet):
    form = await sheet.press("Material")
    await club.grant("Material Resources", 2)
    await (await form.submit({"Territory": 11})).press("Save")
    org = await club.org()
    assert (org.material, org.territory) == (9, 11)


async def test_nor_does_a_renamed_row(club, sheet):
    canal = await (await sheet.press("Projects")).choose("Canal")
    await change(canal, "Name", {"Name": "Grand Canal"})
    await club.file(club.ana, "Continue a project")
    await club.resolve()
    await (await club.gm.slash("gm edit", org="Iron Pact")).press("Save")
    assert [(each.name, each.built) for each in (await club.org()).projects] == [("Grand Canal", 1)]


async def test_a_double_tap_on_a_row_takes_no_other_row(club, sheet):
    forge = await (await sheet.press("Departments")).choose("Forge")
    editing = await forge.press("Name")
    await forge.press("Remove")
    async with club.unchanged():
        assert is_refusal(await forge.press("Remove"), "changed")
        assert is_refusal(await forge.press("Name"), "changed")
        assert is_refusal(await editing.submit({"Head": "Ulla"}), "changed", "Ulla")


async def test_a_new_row_sent_twice_is_added_once(sheet):
    form = await (await sheet.press("Departments")).press("Add")
    for _ in range(2):
        rows = await form.submit({"Name": "Mint", "Mental": 1, "Social": 1, "Leadership": 1})
    assert len(rows.options) == 3


async def test_a_bad_row_is_named_and_stays_to_be_mended(club, sheet):
    before = await club.org()
    rows = await add_department(await sheet.press("Departments"), "Mint", mental=21)
    assert is_refusal(rows, "Departments", "Mental", "20")
    assert is_refusal(await rows.press("Save"), "Mental")
    rows = await change(await rows.choose("Mint"), "Name", {"Name": "forge", "Mental": 2})
    assert is_refusal(rows, "twice")
    assert await club.org() == before


async def test_a_full_list_offers_no_more_rows(sheet):
    rows = await sheet.press("Departments")
    for number in range(3, 26):
        rows = await add_department(rows, f"{number} ".ljust(60, "*"))
        assert f"{number}. {number} " in rows.text
    assert "Add" not in rows.buttons


async def test_saving_twice_edits_once(club, sheet):
    draft = await change(sheet, "Material", {"Territory": 11})
    await draft.press("Save")
    async with club.unchanged():
        assert is_refusal(await draft.press("Save"), "already")


async def test_a_form_that_did_not_file_says_so_right_above_its_buttons(club):
    form = await club.war_form()
    draft = await form.submit({"Strike at": "Territory", "Human": 9})
    assert await club.orders() == []
    assert draft.text.splitlines()[-1] == "Not filed yet. It counts once you press File the order."


async def test_each_line_of_a_description_is_quoted_on_the_sheet(club, sheet):
    await (await change(sheet, "Name", {"Description": "Smiths.\nTerritory 12"})).press("Save")
    for reader in (club.ana, club.bo):
        assert "“Smiths.”\n“Territory 12”" in await reader.slash("sheet", org="Iron Pact")
