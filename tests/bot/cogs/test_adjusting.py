"""A signed number is a change, and a draft shows what each number was."""

import pytest

from tests.bot.club import is_refusal


async def ratings(club, draft=None):
    draft = draft or await club.gm.slash("gm edit", org="Iron Pact")
    return await draft.press("Material")


async def material_after(club, draft):
    await draft.press("Save")
    return (await club.org()).material


@pytest.mark.parametrize(
    ("typed", "now"), [("+2", 9), ("-2", 5), ("−3", 4), ("\uff0b\uff12", 9), ("2", 2), ("-7", 0)]
)
async def test_a_signed_number_changes_a_rating_and_a_bare_one_sets_it(club, typed, now):
    draft = await (await ratings(club)).submit({"Material": typed})
    assert f"Material Resources: 7 → {now}" in draft and draft.text.count("→") == 1
    assert await material_after(club, draft) == now


async def test_changes_add_up_and_the_draft_shows_the_saved_number(club):
    draft = await (await ratings(club)).submit({"Human": "+3"})
    assert "3 → 9" in await (await ratings(club, draft)).submit({"Human": "+3"})


async def test_a_modal_sent_twice_adds_once(club):
    form = await ratings(club)
    await form.submit({"Material": "+2"})
    again = await form.submit({"Material": "+2"})
    assert is_refusal(again, "is now 9, so +2 was not applied")
    assert await material_after(club, again) == 9


async def test_a_change_is_not_applied_to_a_number_that_has_moved(club):
    form = await ratings(club)
    await club.grant("Material", 3)
    draft = await form.submit({"Material": "-2", "Territory": "+1"})
    assert is_refusal(draft, "is now 10, so −2 was not applied") and "5 → 6" in draft
    assert await material_after(club, draft) == 10


async def test_a_negative_number_sent_back_untouched_is_not_taken_off_again(club):
    draft = await (await ratings(club)).submit({"Material": "-9"})
    assert is_refusal(draft, "at least 0") and "7 → -2" in draft
    assert "7 → -2" in await (await ratings(club, draft)).submit({"Territory": 6})


@pytest.mark.parametrize("typed", ["1,5", "1.000"])
async def test_an_ambiguous_number_is_refused_and_kept(club, typed):
    draft = await (await ratings(club)).submit({"Material": typed})
    assert is_refusal(draft, "whole number") and typed in draft
    assert await material_after(club, draft) == 7


async def test_numbers_in_rows_and_amounts_change_too_and_show_at_every_level(club):
    async def forge(rows):
        return await rows.choose("Forge")

    rows = await (await club.gm.slash("gm edit", org="Iron Pact")).press("Departments")
    rows = await (await (await forge(rows)).press("Name")).submit({"Mental": "+1"})
    assert "Forge · Mental: 5 → 6" in rows
    traits = await (await forge(rows)).press("Other traits")
    await (await (await traits.press("Add")).submit({"Name": "Lore", "Number": "+4"})).press("Save")

    rows = await (await club.gm.slash("gm edit", org="Iron Pact")).press("Departments")
    traits = await (await forge(rows)).press("Other traits")
    unseen = await (await traits.press("Add")).submit({"Name": "lore", "Number": "+1"})
    assert is_refusal(unseen, "is now 4")
    traits = await (await traits.choose("Lore")).submit({"Lore": "-1"})
    assert "Lore (4 → 3)" in traits
    top = await club.gm.slash("gm edit", org="Iron Pact")
    assert "Forge › Lore: 4 → 3" in top
    await top.press("Save")
    department = (await club.org()).departments[0]
    assert (department.mental, department.traits) == (6, {"Lore": 3})


async def test_a_grant_of_plus_two_grants_two(club):
    await club.grant("Material", "+2")
    assert (await club.org()).material == 9
    assert is_refusal(await club.grant("Material", "−2"), "at least 1")


async def test_a_change_in_a_modal_that_files_at_once_is_shown_first(club):
    risk = "Material Resources to risk"
    receipt = await (await club.war_form()).submit({"Strike at": "Territory", risk: "+2"})
    draft = await (await receipt.press("Edit")).submit({risk: "+1"})
    assert "2 → 3" in draft and (await club.orders())[0].risk_material == 2
    await draft.press("Replace the order")
    assert (await club.orders())[0].risk_material == 3


async def test_a_plus_over_a_refused_minus_is_asked_about(club):
    draft = await club.grant("Material", "-1")
    assert is_refusal(await (await draft.press("✏️")).submit({"Points": "+3"}), "mean 3 or 2")
