from dataclasses import replace

from engine.api.ruleset import Note
from engine.rulesets import RULESETS
from tests.bot import border
from tests.bot.club import is_refusal

RAID = {"Strike at": "Territory", "Human": 2, "Covert": True, "Narration": "By night"}


async def test_a_plain_order_takes_two_interactions_and_gets_its_odds(club):
    form = await club.ana.dm.last.press("Extract")
    receipt = await form.submit({"Narration": "Dig deep"})
    assert "Dig deep" in receipt.text
    assert "%" in receipt.text
    assert [order.action for order in await club.orders()] == ["extract"]


async def test_covert_warfare_takes_three_and_is_filed_whole(club):
    targets = await club.ana.dm.last.press("Warfare")
    form = await targets.choose("Red Hand")
    assert await club.orders() == []
    await form.submit(RAID)
    [war] = await club.orders()
    assert (war.asset, war.risk_human, war.covert) == ("territory", 2, True)
    assert war.target == (await club.org("Red Hand")).id


async def test_a_pass_takes_one_and_a_double_tap_files_one(club):
    panel = club.ana.dm.last
    await panel.press("Pass")
    async with club.unchanged():
        await panel.press("Pass")
    assert [order.action for order in await club.orders()] == ["pass"]


async def test_a_modal_sent_twice_files_once(club):
    form = await club.war_form()
    await form.submit(RAID)
    async with club.unchanged():
        assert "Filed" in await form.submit(RAID)


async def test_the_receipt_and_the_first_panel_both_offer_the_next_round(club):
    receipt = await club.file(club.ana, "Extract")
    assert "Round 2" in (await receipt.press("Recruit")).title
    await (await club.ana.dm.last.press("Recruit")).submit()
    assert [order.action for order in await club.orders()] == ["extract", "recruit"]


async def test_an_order_is_seen_changed_replaced_and_withdrawn(club):
    await (await club.war_form()).submit(RAID)
    receipt = await (await club.ana.slash("declare")).choose("Round 1")
    assert "By night" in receipt.text

    receipt = await (await receipt.press("Edit")).submit({"Human": 3})
    [war] = await club.orders()
    assert (war.risk_human, war.covert, war.narration) == (3, True, "By night")

    receipt = await (await (await receipt.press("Replace")).press("Recruit")).submit()
    assert [order.action for order in await club.orders()] == ["recruit"]

    await receipt.press("Withdraw")
    assert await club.orders() == []


async def test_a_rare_option_is_on_the_receipt_and_keeps_the_rest(club):
    form = await club.ana.dm.last.press("Extract")
    assert "Department" not in form.fields
    receipt = await form.submit({"Covert": True})
    receipt = await (await receipt.press("More options")).submit({"Department": "Envoys"})
    await (await receipt.press("Edit")).submit({"Narration": "Quietly"})
    [order] = await club.orders()
    assert (order.department, order.covert, order.narration) == ("Envoys", True, "Quietly")


async def test_a_project_is_continued_without_typing_its_name(club):
    await club.file(club.ana, "Continue a project")
    assert (await club.orders())[0].project == "Canal"


async def test_an_illegal_order_is_explained_and_its_text_is_kept(club):
    before = (await club.game()).campaign
    draft = await (await club.war_form()).submit(RAID | {"Human": 9})
    assert is_refusal(draft, "has 3", "9", "not filed")
    assert (await club.game()).campaign == before

    await club.server.restart()
    form = await draft.press("Strike at")
    assert form.fields["Narration"] == "By night"
    await (await form.submit({"Human": 3})).press("File")
    [war] = await club.orders()
    assert (war.risk_human, war.covert, war.narration) == (3, True, "By night")
    assert (await club.game()).seating.drafts == ()


async def test_a_word_for_a_number_is_refused_and_offered_back(club):
    draft = await (await club.war_form()).submit(RAID | {"Human": "two"})
    assert is_refusal(draft, "whole number")
    assert await club.orders() == []
    assert (await club.war_form()).fields["Human Resources to risk"] == "two"


async def test_a_refused_change_leaves_the_filed_order_and_stays_covert_without_it(club):
    receipt = await (await club.war_form()).submit(RAID)
    draft = await (await receipt.press("Edit")).submit({"Human": 9})
    assert (await club.orders())[0].risk_human == 2

    await receipt.press("Withdraw")
    await (await (await draft.press("Strike at")).submit({"Human": 1})).press("File")
    [war] = await club.orders()
    assert (war.covert, war.narration) == (True, "By night")


async def test_more_options_never_files_a_draft_that_it_does_not_show(club):
    receipt = await (await club.war_form()).submit(RAID)
    await (await receipt.press("Edit")).submit({"Human": 4, "Covert": False})
    await club.grant("Human Resources")
    await (await receipt.press("More options")).submit()
    assert (await club.orders())[0].covert


async def test_edit_opens_the_filed_order_and_keeps_an_old_draft_apart(club):
    receipt = await (await club.war_form()).submit(RAID)
    filed = (await receipt.press("Edit")).fields
    await (await receipt.press("Edit")).submit({"Human": 4, "Covert": False})

    form = await receipt.press("Edit")
    assert form.fields == filed
    assert "You also have a draft" in (await form.submit({"Human": 1})).text

    await club.grant("Human Resources")
    await (await (await club.ana.slash("declare")).choose("📝")).press("Replace the order")
    assert not (await club.orders())[0].covert
    assert (await club.game()).seating.drafts == ()


async def test_a_lapsed_draft_is_mentioned_to_its_writer_and_does_not_come_back(club):
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)
    await (await club.war_form()).submit(RAID | {"Human": 9})
    await club.resolve()
    assert "Your draft of Warfare: Red Hand" in club.ana.dm.text
    for others in (club.cy.dm, club.bo.dm, club.gm.dm, club.channel):
        assert "draft" not in others.text
    assert (await club.game()).seating.drafts == ()


async def test_a_home_channel_hears_whose_draft_lapsed(club):
    home = club.server.add_channel("forge")
    home.hide_from(club.bo)
    await (await club.gm.slash("gm home", org="Iron Pact", channel=home)).press("Use this channel")
    await (await club.war_form()).submit(RAID | {"Human": 9})
    await club.resolve()
    assert "'s draft of Warfare: Red Hand" in home.text


async def test_covert_outlasts_a_long_narration_and_a_target_that_has_gone(club):
    await (await club.war_form()).submit(RAID | {"Narration": "By night. " * 30})
    assert "Covert" in (await club.ana.slash("declare")).text
    await (await club.ruling("Retire an org")).submit({"Org": "Red Hand"})
    assert "Covert" in (await club.ana.slash("declare")).text


async def test_a_withdrawn_order_hands_back_its_words(club):
    story = "A fair. " * 30 + "Then fireworks."
    receipt = await club.file(club.ana, "Something else", {"What you do": story})
    assert story in (await receipt.press("Withdraw")).text


async def test_a_warning_takes_the_place_of_the_tick(club, monkeypatch):
    wary = replace(RULESETS["etherole"], review=lambda *_: [Note("It may fail.", warns=True)])
    monkeypatch.setitem(RULESETS, "etherole", wary)
    receipt = await club.file(club.ana, "Recruit")
    for shown in (receipt, await club.ana.slash("declare")):
        assert is_refusal(shown, "It may fail.") and "✅" not in shown.text


async def test_a_closed_action_says_why(club):
    receipt = await club.file(club.ana, "Extract")
    async with club.unchanged():
        assert is_refusal(await receipt.press("Extract"), "month")


async def test_last_months_buttons_are_refused_with_a_way_forward(club):
    panel, receipt = club.ana.dm.last, await club.file(club.ana, "Recruit")
    await club.resolve()
    await club.file(club.ana, "Recruit")
    async with club.unchanged():
        for screen, button in [(panel, "Pass"), (panel, "Extract"), (receipt, "Withdraw")]:
            refusal = await screen.press(button)
            assert is_refusal(refusal, "Month 2")
        assert "Extract" in (await refusal.press("Panel")).buttons
        assert is_refusal(await panel.press_id("gone:x:y"), "/declare")


async def test_a_form_left_open_over_a_resolve_is_kept_but_not_filed(club):
    form = await club.war_form()
    await club.resolve()
    draft = await form.submit(RAID | {"Human": 1})
    assert is_refusal(draft, "Not filed", "Month 2", "By night")
    assert await club.orders() == []
    await draft.press("File")
    assert (await club.orders())[0].covert


async def test_words_come_back_when_their_form_has_gone(club):
    form = await club.war_form(target="Red Sails")
    await (await club.ruling("Retire")).submit({"Org": "Red Sails"})
    async with club.unchanged():
        assert is_refusal(await form.submit(RAID), "no longer", "By night")


async def test_replacing_a_teammates_order_asks_first_and_tells_them(club):
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)
    await club.file(club.ana, "Extract")
    panel = await club.cy.slash("declare")
    assert club.ana.mention in panel.raw

    replacing = await (await panel.choose("Round 1")).press("Replace")
    question = await (await replacing.press("Recruit")).submit()
    assert club.ana.mention in question.raw
    assert (await club.orders())[0].action == "extract"

    await question.press("Replace the order")
    assert (await club.orders())[0].action == "recruit"
    assert club.cy.mention in club.ana.dm.last.raw
    assert "Recruit" in club.ana.dm.last.text


async def test_withdrawing_a_teammates_order_asks_first_and_tells_them(club):
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)
    await club.file(club.ana, "Extract")
    receipt = await (await club.cy.slash("declare")).choose("Round 1")
    async with club.unchanged():
        question = await receipt.press("Withdraw")
    await question.press("Withdraw")
    assert await club.orders() == []
    assert club.cy.mention in club.ana.dm.last.raw


async def test_teammates_who_fill_one_round_at_once_lose_nothing(club):
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)
    form = await club.cy.dm.last.press("Recruit")
    await club.file(club.ana, "Extract")
    question = await form.submit({"Narration": "Drums"})
    assert "Drums" in question.text
    assert "Extract" in question.text
    assert [order.action for order in await club.orders()] == ["extract"]


async def test_the_gm_sees_and_changes_the_autopilots_orders(club):
    panel = await (await club.gm.slash("gm status")).choose("Red Sails")
    assert all(order.label in panel.text for order in await club.orders("Red Sails"))
    replacing = await (await panel.choose("Round 1")).press("Replace")
    await (await replacing.press("Something else")).submit({"What you do": "Mutiny"})

    await club.grant("Territory", org="Red Sails")
    assert (await club.orders("Red Sails"))[0].narration == "Mutiny"
    await club.resolve()
    assert "Mutiny" in club.channel.text


async def test_using_a_panel_never_erases_a_report(club):
    await club.resolve()
    report = club.ana.dm.last
    await (await report.press("Extract")).submit()
    await report.press("Sheet")
    await report.press("Pass")
    await report.choose("Worker roll")
    assert repr(report.now) == repr(report)


async def test_an_order_can_be_moved_earlier_and_a_double_tap_does_not_move_it_back(server):
    _, ana = await border.begin(server, ["ana"])
    first = await border.order(ana.dm.last, "Extract")
    second = await border.order(first, "Recruit")

    moved = await second.press("Move earlier")
    again = await second.press("Move earlier")

    assert "Round 1: Recruit" in moved and "Round 2: Extract" in moved
    assert "changed since" in again
    assert "Round 1: Recruit" in await ana.slash("declare")


async def test_narration_keeps_its_paragraphs_in_the_form_and_the_report(club):
    written = "The bells ring.\n\n# See https://example.org/Iron_Pact"
    receipt = await club.file(club.ana, "Recruit", {"Narration": written})
    assert (await receipt.press("Edit")).fields["Narration"] == written
    await club.resolve()
    assert "\n“The bells ring.”\n“# See https://example.org/Iron_Pact”\n" in club.channel.last.text


async def test_hundreds_of_line_breaks_do_not_flood_the_channel(club):
    await club.file(club.ana, "Recruit", {"Narration": "ψ\n" * 499})
    await club.resolve()
    lines = [line for line in club.channel.text.splitlines() if "ψ" in line]
    assert (len(lines), club.channel.text.count("ψ")) == (20, 499)
