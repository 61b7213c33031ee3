from bot.export.chronicle import chronicle
from bot.model.game import Chapter
from engine.api.facts import PUBLIC
from tests.bot.border import SECRET, begin, counts, order, resolve, saved
from tests.engine.moves import rule

NEWS = "**Plague** in the port.\n\n- Ships wait\n- See [the map](https://example.org/?a&b)"
QUOTE = (
    "> **Plague** in the port.\n> \n> - Ships wait\n> - See [the map](<https://example.org/?a&b>)"
)
BRIBE = {"What happens": "A purse", "Changes": "Iron Pact -2 Material\nRed Hand +2 Material"}


async def material(server):
    return [org.material for org in (await saved(server)).campaign.world.orgs.values()]


def interactions(server):
    return sum(request.path.endswith("/callback") for request in server.requests)


async def test_news_takes_one_modal_and_keeps_its_markdown_in_the_channel_and_history(server):
    gm, ana, *_ = await begin(server)
    before = interactions(server)
    await (await gm.slash("gm news")).submit({"News": NEWS})
    assert interactions(server) - before == 2
    assert f"📰 **News** from the GM\n{QUOTE}" in server.channel.last.raw
    assert QUOTE in (await ana.slash("history", turn=1)).raw


async def test_the_chronicle_keeps_the_markdown_of_news(server):
    await begin(server, [])
    told = rule((await saved(server)).campaign, "news", text=f"{NEWS}\n===")
    [file] = chronicle(told.campaign, [Chapter(1, "Month 1", told.facts)], PUBLIC)
    assert f"{QUOTE}\n> \\===".replace("\n", "  \n") in file.decode()


async def test_a_rumour_for_two_orgs_reaches_nobody_else_and_names_neither(server):
    gm, ana, bo, cy = await begin(server)
    before = counts(server.channel, cy.dm)
    form = await (await gm.slash("gm status")).choose("Send news")
    await form.submit({"News": "Gold!", "Who is told": ["Iron Pact", "Red Hand"], "Rumour": True})
    assert counts(server.channel, cy.dm) == before
    assert "A rumour from the GM" in ana.dm.last and "Red Hand" not in ana.dm.last
    assert "Gold!" in bo.dm.last and "Iron Pact" not in bo.dm.last


async def test_leaving_everyone_ticked_beside_an_org_sends_nothing_and_keeps_the_words(server):
    gm, *_ = await begin(server)
    form = await gm.slash("gm news")
    draft = await form.submit({"News": "Gold!", "Who is told": ["Everyone", "Red Hand"]})
    assert "Keep one or the other" in draft and "Gold!" in draft
    assert "Gold!" not in server.channel.text


async def test_a_preface_is_seen_waiting_can_be_undone_and_opens_the_report(server):
    gm, ana, *_ = await begin(server)
    before = counts(server.channel, ana.dm)
    for text in "Winter comes.", "Oops.":
        await (await gm.slash("gm news")).submit({"News": text, "Preface": True})
    await (await gm.slash("gm undo")).press("Undo it")
    status = await gm.slash("gm status")
    assert "Opens the next report: “Winter comes.”" in status and "Oops" not in status
    assert "Winter comes." in await gm.slash("gm preview")
    assert counts(server.channel, ana.dm) == before
    await resolve(gm)
    for report in server.channel.last, ana.dm.last:
        assert report.text.splitlines()[3:5] == ["📰 News from the GM", "> Winter comes."]
    assert "Opens the next report" not in await gm.slash("gm status")


async def test_a_bribe_takes_three_interactions_counting_the_gm_screen(server):
    gm, ana, bo, _ = await begin(server)
    before = interactions(server)
    await (await (await gm.slash("gm status")).choose("Tell what happens")).submit(BRIBE)
    assert interactions(server) - before == 3
    assert await material(server) == [6, 10, 8]
    assert "A purse" in ana.dm.last and "−2" in ana.dm.last and "+2" not in ana.dm.last
    assert "A purse" in bo.dm.last and "+2" in bo.dm.last and "−2" not in bo.dm.last


async def test_a_free_form_orders_prompt_leads_to_the_same_form_with_the_question(server):
    gm, ana, _, cy = await begin(server)
    await order(ana.dm.last, "Something else", **{"What you do": SECRET, "Covert": True})
    await resolve(gm)
    was, before = await material(server), interactions(server)
    form = await gm.dm.last.press("Tell what happens")
    changes = "-2 Material\nBlue Sail +2 Material"
    reply = await form.submit({"What happens": "A purse", "Changes": changes})
    assert interactions(server) - before == 2
    assert await material(server) == [was[0] - 2, was[1], was[2] + 2]
    assert SECRET in form and SECRET in reply and SECRET in ana.dm.last
    assert "+2 Material" in cy.dm.last
    assert not any(words in cy.dm.last for words in (SECRET, "A purse", "Iron Pact"))


async def test_a_refused_ruling_changes_nothing_and_keeps_what_was_typed(server):
    gm, *_ = await begin(server)
    form = await (await gm.slash("gm status")).choose("Tell what happens")
    typed = "Iron Pact -2 Material\nRed Hand +20 Material"
    draft = await form.submit(BRIBE | {"Changes": typed})
    assert "would take it above 12" in draft
    assert await material(server) == [8, 8, 8]
    again = await draft.press("What happens, Changes")
    assert (again.fields["What happens"], again.fields["Changes"]) == ("A purse", typed)
    await (await again.submit(BRIBE)).press("Tell what happens")
    assert await material(server) == [6, 10, 8]
