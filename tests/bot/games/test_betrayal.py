"""Red Sails pays Red Hand for a secret pact. Red Hand strikes covertly, and Iron Pact finds out."""


async def test_a_secret_pact_is_paid_for_betrayed_and_found_out(club):
    ana, bo, cy = club.ana, club.bo, club.cy
    await club.gm.slash("gm assign", org="Red Sails", player=cy)
    terms = {"To": "Red Hand", "Turns of peace": 3, "You give": "2 material", "Secret": True}
    form = await cy.dm.last.choose("Offer a pact")
    look = await form.submit(terms)
    assert "Material Resources 8 → 6" in look.text
    await look.press("Confirm")
    offer = bo.dm.last
    assert "Material Resources 9 → 11" in offer.text
    agreed = await offer.press("Accept")
    assert "Secret pact with Red Sails, to the end of Month 3" in agreed.text
    assert "agree on a secret pact" in cy.dm.last.text

    war = await club.war_form(bo, "Red Sails")
    receipt = await war.submit({"Strike at": "Territory", "Human": 3, "Covert": True})
    assert "You have a pact with Red Sails" in receipt.text
    await club.resolve()
    assert "Someone destroys 2" in cy.dm.text and "Red Hand destroys 2" in ana.dm.text
    assert "Secret pact with Red Hand" in await cy.slash("sheet")

    sharing = await (await ana.slash("declare")).choose("Share a secret")
    proof = await sharing.submit({"To": "Red Sails"})
    shared = await proof.press("Confirm")
    news = cy.dm.last
    assert "Confirmed" in news.text and "Expose" in news.buttons
    for person in (cy, bo, club.gm):
        assert "A pact is broken: Red Hand has attacked Red Sails" in person.dm.last.text
    assert "shares" not in bo.dm.text
    dossier = await cy.slash("sheet", org="Red Hand")
    assert "Red Hand destroys 2" in dossier.text and "Secret pact with" not in dossier.text
    assert "Its deals" in dossier.text and "offers" not in dossier.text

    await news.press("Expose")
    assert "exposes a secret" in club.channel.last.text
    for outside in (club.channel, ana.dm, proof, shared, await ana.slash("history")):
        assert "pact" not in outside.text
