"""Etherole's ways of keeping an org solvent, and the GM's extra dice, played through Discord."""

import pytest

from tests.bot.club import Club


@pytest.fixture
async def club(server):
    return await Club(server).begin()


async def test_recruiting_stops_where_the_player_said_despite_the_gms_extra_dice(club):
    form = await club.ruling("Add dice")
    await form.submit({"Org": "Iron Pact", "Dice": 4, "For its next": "Recruitment"})
    assert "4 extra dice for its next recruitment" in club.ana.dm.text
    receipt = await club.file(club.ana, "Recruit", {"Stop at": 4})
    assert "10 dice, 4 of them from the GM" in receipt.text
    await club.resolve()
    assert (await club.org()).human == 4


async def test_letting_people_go_shows_what_it_changes_before_it_is_done(club):
    form = await club.ana.dm.last.choose("Let people go")
    look = await form.submit({"Human Resources to give up": 2})
    assert "Upkeep is now 1" in look.text
    assert (await club.org()).human == 3
    await look.press("Confirm")
    assert (await club.org()).human == 1
    assert "people go" not in club.channel.text
