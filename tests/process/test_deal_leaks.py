"""Marker words in a secret deal and a shared secret reach no outsider and no log."""

from tests.bot.club import SCENARIO
from tests.process.test_leaks import MARKER, plot, pry


async def test_no_outsider_and_no_log_gets_a_secret_deal_or_a_shared_secret(discord):
    await discord.start()
    gm, (ana, bo, cy, dee) = discord.gm, map(discord.person, ["ana", "bo", "cy", "dee"])
    await gm.slash("campaign start", name="Ours", file=("ours.toml", SCENARIO))
    for org, player in [("Red Hand", ana), ("Red Sails", bo), ("Iron Pact", cy)]:
        await gm.slash("gm assign", org=org, player=player)
    await plot(ana, ["Extract", {"Covert": True, "Narration": MARKER}])
    await (await gm.slash("gm resolve")).press("Resolve")
    await plot(cy, ["Share a secret", {"To": "Red Hand"}, "Confirm"])
    gift = {"To": "Iron Pact", "You give": "1 territory", "Message": MARKER, "Secret": True}
    for _ in range(2):
        await plot(ana, ["Offer a gift", gift, "Confirm"])
    await discord.delivered()
    assert "agree on a secret gift" in await cy.dm.last.press("Accept")
    await discord.delivered()

    insiders = tuple(f"/channels/{each.dm.id}/" for each in (ana, cy, gm))
    mail = [each for each in discord.requests if each.path.startswith("/channels/")]
    start = len(discord.requests)
    assert await pry(discord, [bo, dee], "Red Hand", everything=True) > 200
    await discord.delivered()
    exposed = [e for e in (*mail, *discord.requests[start:]) if not e.path.startswith(insiders)]
    for word in (MARKER, "secret gift", "shares a secret"):
        assert any(word.encode() in each.body for each in mail)
        assert [each.json for each in exposed if word.encode() in each.body] == []
        assert word not in discord.log
