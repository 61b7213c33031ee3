from tests.bot.border import begin, saved


async def test_a_player_can_be_unseated_from_an_org_that_has_left_the_game(server):
    gm, ana, bo, cy = await begin(server)
    async with server.bot.coordinator.change((await saved(server)).id) as (game, _):
        (org,) = game.orgs_of(ana.id)
        game.campaign = game.campaign.but(world=game.campaign.world.retiring(org))

    await gm.slash("gm unassign", player=ana)

    assert (await saved(server)).seating.people == {gm.id, bo.id, cy.id}
