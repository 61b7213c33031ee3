import pytest

from tests.bot.club import is_refusal


async def offer(club):
    form = await club.ana.dm.last.choose("Sell Territory")
    return await form.submit({"Buyer": "Red Hand", "Territory to sell": 2, "Price": 3})


@pytest.mark.parametrize(
    ("audience", "owner", "channel"),
    [("The org", True, False), ("Everyone", False, True), ("Nobody", False, False)],
)
async def test_a_deed_is_told_to_the_audience_that_the_gm_chose(club, audience, owner, channel):
    form = await club.ruling("Destroy assets")
    deed = {"Org": "Iron Pact", "Asset": "Territory", "Points": 2, "Reason": "A dragon"}
    answer = await form.submit(deed | {"Who is told": audience})
    assert "A dragon" in answer.text
    assert (await club.org()).territory == 3
    assert ("A dragon" in club.ana.dm.text, "A dragon" in club.channel.text) == (owner, channel)
    assert ("A dragon" in await club.ana.slash("history")) == (owner or channel)
    assert ("A dragon" in await club.bo.slash("history")) == channel


async def test_a_capture_moves_points_between_two_orgs(club):
    form = await (await club.ruling("Capture assets")).choose("Iron Pact")
    assert "Iron Pact" not in form.options("Org that loses")
    await form.submit({"Org that loses": "Red Hand", "Asset": "Territory"})
    assert [(await club.org(name)).territory for name in ("Iron Pact", "Red Hand")] == [6, 3]


async def test_an_acts_form_works_once_but_its_menu_works_again(club):
    menu = await club.gm.slash("gm edit")
    grant = {"Org": "Iron Pact", "Asset": "Territory"}
    form = await menu.choose("Grant assets")
    await form.submit(grant)
    await club.server.restart()
    async with club.unchanged():
        assert is_refusal(await form.submit(grant), "already")
    await (await menu.choose("Grant assets")).submit(grant)
    assert (await club.org()).territory == 7


async def test_a_second_org_of_one_name_is_refused_and_its_description_kept(club):
    before = (await club.game()).campaign
    form = await (await club.ruling("Add an org")).choose("Peer")
    draft = await form.submit({"Name": "IRON  pact", "Description": "Long in the writing"})
    assert is_refusal(draft, "already", "Long in the writing")
    assert (await club.game()).campaign == before
    await (await (await draft.press("Name")).submit({"Name": "Tin Pact"})).press("Save")
    assert (await club.org("Tin Pact")).description == "Long in the writing"


async def test_a_ruling_that_spoils_an_order_tells_its_owner(club):
    await (await club.war_form()).submit({"Strike at": "Territory", "Human": 3})
    form = await club.ruling("Destroy assets")
    await form.submit({"Org": "Iron Pact", "Asset": "Human Resources"})
    assert is_refusal(club.ana.dm.last, "Warfare")


async def test_a_withdrawn_offer_cannot_be_accepted(club):
    made = await offer(club)
    prompt = club.bo.dm.last
    await made.press("Withdraw")
    async with club.unchanged():
        assert is_refusal(await prompt.press("Accept"))


async def test_an_offer_is_found_and_declined_with_dms_closed(club):
    club.server.close_dms(club.bo)
    await offer(club)
    await (await (await club.bo.slash("declare")).press("To answer")).press("Decline")
    assert (await club.game()).campaign.prompts == {}
    assert "Red Hand" in club.ana.dm.last.text


async def test_the_gm_rules_on_a_free_form_action_from_its_prompt(club):
    await club.file(club.ana, "Something else", {"What you do": "Hold a fair"})
    await club.resolve()
    report = club.gm.dm.last
    await (await report.press("Tell what happens")).submit({"What happens": "It rains"})
    assert "It rains" in club.ana.dm.last.text
    async with club.unchanged():
        assert is_refusal(await report.press("Tell what happens"), "already")


async def test_a_worker_roll_asks_for_the_department_and_then_its_traits(club):
    form = await (await club.ana.dm.last.choose("Worker roll")).choose("Forge")
    rolled = await form.submit({"First trait": "Mental", "Second trait": "Leadership"})
    assert "🎲" in rolled.text
    assert "🎲" not in club.channel.text


async def test_a_ruling_told_to_nobody_says_only_which_order_stopped_working(club):
    await (await club.war_form()).submit({"Strike at": "Territory", "Human": 3})
    had, posted = len(club.ana.dm.messages), club.channel.text

    async def destroy(asset, points):
        deed = {"Org": "Iron Pact", "Asset": asset, "Points": points, "Who is told": "Nobody"}
        return await (await club.ruling("Destroy assets")).submit(deed)

    assert "bankrupt" in (await destroy("Material Resources", 7)).text.lower()
    await destroy("Human Resources", 1)
    await destroy("Human Resources", 1)
    [queued] = club.ana.dm.messages[had:]
    assert is_refusal(queued, "will not work") and "Resources" not in queued.text
    for _ in range(2):
        await (await club.gm.slash("gm undo")).press("Undo it")
    corrections = (each.text for each in club.ana.dm.messages[had + 1 :])
    assert not any("things have changed" in text for text in corrections)
    assert club.channel.text == posted
