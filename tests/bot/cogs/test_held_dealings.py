from tests.bot.club import is_refusal
from tests.bot.scheduled import until
from tests.bot.services.test_holding import FIRST, asks, holding, rules


async def test_what_an_org_has_found_cannot_be_shared_or_glimpsed_before_its_held_report(server):
    gm, ana, bo = await holding(server)
    earlier = await bo.dm.slash("declare")
    await asks(ana)
    await until(server, FIRST)
    assert "Share a secret" not in await bo.dm.slash("declare")
    assert is_refusal(await earlier.choose("Share a secret"), "once your report has come")
    await rules(gm)
    assert "Share a secret" in await bo.dm.slash("declare")
