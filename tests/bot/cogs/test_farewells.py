"""Whoever loses a seat is told, unless they chose to go."""

from bot.store import tables
from tests.bot.border import counts, rows


async def test_an_unseated_player_and_a_replaced_one_are_told(club):
    await club.gm.slash("gm unassign", player=club.ana)
    await club.gm.slash("gm assign", org="Red Hand", player=club.cy, replacing=club.bo)
    assert "You no longer play Iron Pact" in club.ana.dm.last
    assert "You no longer play Red Hand" in club.bo.dm.last
    assert club.cy.mention not in club.bo.dm.last.raw
    assert club.bo.dm.last.buttons == []


async def test_a_gm_who_is_removed_is_told_and_one_who_steps_down_is_not(club):
    for person in club.cy, club.bo:
        await club.gm.slash("gm cogm", person=person)
    await club.gm.slash("gm cogm", person=club.cy, remove=True)
    assert "no longer a GM" in club.cy.dm.last
    before = counts(club.bo.dm)
    await club.bo.slash("gm cogm", person=club.bo, remove=True)
    assert counts(club.bo.dm) == before


async def test_a_farewell_that_cannot_arrive_is_neither_kept_nor_reported(club):
    club.server.close_dms(club.ana)
    await club.gm.slash("gm unassign", player=club.ana)
    assert await rows(club.server, tables.outbox) == []
    assert "did not arrive" not in club.gm.dm.text
