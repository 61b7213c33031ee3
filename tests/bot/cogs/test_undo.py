import pytest

from bot.model.seating import Draft
from bot.store import records, tables
from engine.api.facts import GM
from engine.base.names import digest
from engine.play.rulings import Expose
from engine.rulesets import RULESETS
from tests.bot.border import SECRET, at_once, begin, counts, order, plot, resolve, rows, saved
from tests.bot.club import is_refusal
from tests.bot.export.files import only_file
from tests.bot.scheduled import on_sundays
from tests.bot.services.test_holding import held


async def undo(gm, button="Undo, same dice"):
    return await (await gm.slash("gm undo")).press(button)


async def whole(message):
    """The text of every page."""
    text = message.text
    while more := [b for b in message.buttons if b.startswith("More (")]:
        page, last = more[0][6:].split(")")[0].split("/")
        if page == last:
            break
        message = await message.press(more[0])
        text += f"\n{message.text}"
    return text


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_preview_the_result_and_the_replay_all_agree(server, ruleset):
    gm = server.gm
    await gm.slash("campaign start", name="Test", ruleset=ruleset, sample=True)
    before = await saved(server)
    preview = await whole(await gm.slash("gm preview"))
    assert await saved(server) == before
    await resolve(gm)
    played, result = (await rows(server, tables.journal))[-1], (await saved(server)).campaign
    told = await whole(await (await gm.slash("history", turn=1)).press("Every roll"))
    head = [*told.splitlines()[:2], f"-# Expose: {Expose.hint}"]
    results = [line for line in told.splitlines() if line not in head and "You answer" not in line]
    prompts = (await saved(server)).campaign.prompts.values()
    hints = tuple(f"-# {answer.label}: " for fact in prompts for answer in fact.prompt.answers)
    results = [line for line in results if not line.startswith(hints)]
    assert results
    assert [line for line in results if line not in preview] == []

    assert "cannot be kept" not in await gm.slash("gm undo")
    await undo(gm)
    assert await whole(await gm.slash("gm preview")) == preview
    await resolve(gm)
    again = (await rows(server, tables.journal))[-1]
    assert records.facts_in(again.record, ruleset) == records.facts_in(played.record, ruleset)
    assert (await saved(server)).campaign == result
    assert again.revision > played.revision + 1


async def test_a_preview_shows_each_seats_report_with_no_button_to_answer(server):
    gm, ana, bo, cy = await begin(server)
    await plot(ana.dm.last)
    sent = counts(server.channel, gm.dm, ana.dm, bo.dm, cy.dm)
    preview = await gm.slash("gm preview")
    finder, channel = await preview.choose("Red Hand"), await preview.choose("Everyone")
    assert SECRET in preview.text
    assert "Will offer: Expose" in finder.text
    assert finder.buttons == ["Resolve…", "GM screen"]
    assert SECRET not in channel
    assert counts(server.channel, gm.dm, ana.dm, bo.dm, cy.dm) == sent
    await resolve(gm)
    rolls = await server.channel.last.press("Every roll", by=server.person("dee"))
    report = [line for line in rolls.text.splitlines()[2:] if line]
    assert [line for line in channel.text.splitlines()[3:] if line] == report


async def test_a_preview_shows_the_ratings_that_will_move(club):
    preview = await whole(await club.gm.slash("gm preview"))
    await club.resolve()
    after = (await club.org()).material
    assert f"Iron Pact\nMaterial Resources 7 → {after}" in preview.split("Sheets afterwards")[1]


@pytest.mark.parametrize("command", ["gm preview", "gm undo"])
async def test_a_player_can_neither_preview_nor_undo(club, command):
    await club.resolve()
    asked = await club.gm.slash("gm undo")
    async with club.unchanged():
        assert is_refusal(await club.ana.slash(command), "GM")
        assert is_refusal(await asked.press("Undo and reroll", by=club.ana), "seat")


async def test_what_is_out_leads_with_finders_and_leaves_out_the_unseated(server):
    gm, ana, _ = await begin(server, ["ana", "bo"])
    await plot(ana.dm.last)
    await resolve(gm)
    out = (await gm.slash("gm undo")).text.split("cannot be unsaid\n")[1]
    everyone, finder, rest = out.split("\n\n")
    assert everyone == "📣 To Everyone\nthe results of Month 1"
    assert finder.startswith("🔒 To Red Hand\n")
    assert "uncovers a secret" in finder.splitlines()[1]
    assert rest == "🔒 Only their own results: Iron Pact"


async def test_it_first_lists_later_acts_and_the_secrets_that_are_out(server):
    gm, ana, bo, _ = await begin(server)
    await plot(ana.dm.last)
    await resolve(gm)
    report = bo.dm.last
    await report.press("Expose")
    asked = await (await gm.slash("gm undo")).choose("results of Month 1")
    later, out = asked.text.split("Later acts")[1].split("Already out")
    assert "Red Hand exposes a secret" in later
    found = out.split("🔒 To Red Hand\n")[1].splitlines()[0]
    assert "uncovers a secret" in found
    assert "Iron Pact" in found

    await asked.press("Undo, same dice")
    assert "Undone: the results of Month 1" in server.channel.last.text
    assert "Month 1" in ana.dm.last.text.split("Correction")[1]
    assert "History" in ana.dm.last.buttons
    for person in (gm, ana, bo):
        assert SECRET not in await person.slash("history")
    assert is_refusal(await report.press("Expose"), "lapsed")


async def test_an_old_panel_cannot_change_a_locked_order_until_a_reroll(server):
    gm, ana, *_ = await begin(server)
    panel = ana.dm.last
    assert is_refusal(await gm.slash("gm undo"), "nothing to undo")
    await resolve(gm)
    await undo(gm)
    assert is_refusal(await order(panel, "Pass"), "locked")
    await resolve(gm)
    await undo(gm, "Undo and reroll")
    assert "Filed: Pass" in await order(ana.dm.last, "Pass")


async def test_the_gm_can_reroll_a_locked_month_without_playing_it_first(server):
    gm, ana, *_ = await begin(server)
    for _ in range(2):
        await resolve(gm)
    await undo(gm)
    asked = await (await gm.slash("gm undo")).press("Unlock orders")
    await asked.press("Use new dice")
    assert "Month 2 will be played again with new dice" in server.channel.last.text
    assert "Filed: Pass" in await order(ana.dm.last, "Pass")
    assert is_refusal(await asked.press("Use new dice"), "changed nothing")


@pytest.mark.parametrize("recorded", [True, False])
async def test_the_same_dice_are_not_offered_or_claimed_once_the_seed_is_new(server, recorded):
    await server.gm.slash("campaign start", name="Test", ruleset="etherole", sample=True)
    await resolve(server.gm)
    earlier = await server.gm.slash("gm undo")
    async with server.bot.coordinator.change((await saved(server)).id) as (game, _):
        game.seed = "another"
    if not recorded:
        async with server.database.write() as db:
            await db.execute(tables.journal.update().values(same_seed=None))
    asked = await server.gm.slash("gm undo")
    assert "cannot be kept" in asked
    assert "same dice" not in asked

    await earlier.press("Undo, same dice")
    assert "with new dice" in server.channel.last
    assert not (await saved(server)).campaign.locked


async def test_a_restored_campaign_can_keep_only_the_dice_that_it_rolled_itself(server):
    gm, *_ = await begin(server, [])
    await resolve(gm)
    file, other = only_file(await gm.slash("gm export")), server.add_guild("Elsewhere")
    await other.gm.slash("campaign start", name="Border", file=file)
    await resolve(other.gm)
    await undo(other.gm)
    assert "same dice" not in await other.gm.slash("gm undo")


async def test_next_months_order_comes_back_after_a_restart(server):
    gm, ana, *_ = await begin(server)
    await resolve(gm)
    await plot(ana.dm.last)
    filed = (await saved(server)).campaign.orders
    await undo(gm)
    assert "set aside: Extract" in ana.dm.last.text
    await server.restart()
    await resolve(gm)
    assert "is filed again" in ana.dm.last.text
    assert (await saved(server)).campaign.orders == filed


async def test_undoing_a_resolve_pauses_the_clock(server):
    gm, *_ = await on_sundays(server)
    await resolve(gm)
    assert "paused" in (await undo(gm)).text
    await server.wait(days=15)
    assert (await saved(server)).campaign.now == "Month 1"


async def test_a_double_tap_undoes_one_month_and_old_buttons_do_nothing(server):
    gm, *_ = await begin(server)
    await resolve(gm)
    ready = await gm.slash("gm resolve")
    await ready.press("Resolve")
    asked = await gm.slash("gm undo")
    _, second = await at_once(server, *(asked.press("Undo, same dice") for _ in range(2)))
    assert is_refusal(second, "changed nothing")
    assert is_refusal(await ready.press("Resolve"), "resolved nothing")
    assert (await saved(server)).campaign.now == "Month 2"
    await undo(gm)
    assert (await saved(server)).campaign.now == "Month 1"


async def test_a_private_act_is_corrected_only_to_those_who_knew_and_its_form_stays_used(club):
    form = await club.ruling("Grant assets")
    grant = {"Org": "Iron Pact", "Asset": "Territory"}
    await form.submit(grant)
    others = counts(club.channel, club.bo.dm)
    await undo(club.gm, "Undo it")
    assert "Correction" in club.ana.dm.last.text
    assert counts(club.channel, club.bo.dm) == others
    assert is_refusal(await form.submit(grant), "already")
    assert (await club.org()).territory == 5


async def test_a_private_act_that_goes_with_a_resolve_is_not_named_to_others(club):
    await club.resolve()
    await club.grant("Territory")
    asked = await (await club.gm.slash("gm undo")).choose("results of Month 1")
    await asked.press("Undo, same dice")
    places = (club.ana.dm, club.bo.dm, club.channel)
    assert [place.last.text.count("Undone") for place in places] == [2, 1, 1]


async def test_nobody_is_corrected_on_news_that_was_waiting_for_held_reports(server):
    gm, ana, bo = await held(server)
    await (await gm.slash("gm news")).submit({"News": "Bells ring."})
    sent = counts(server.channel, ana.dm, bo.dm)
    assert "Held, so not sent yet\n📣 To Everyone" in await gm.slash("gm undo")
    await undo(gm, "Undo it")
    assert counts(server.channel, ana.dm, bo.dm) == sent


async def test_an_unsent_message_about_something_else_is_not_cancelled(server):
    gm, _ = await begin(server, ["ana"])
    await resolve(gm)
    bo = server.person("bo")
    server.fail_sends(bo.dm, status=503, times=1)
    await gm.slash("gm cogm", person=bo)
    await undo(gm)
    await server.wait(minutes=1)
    assert "made you a GM" in bo.dm.text


async def test_an_unsent_report_is_cancelled_and_an_unsent_correction_is_not(server):
    gm, *_ = await begin(server)
    await resolve(gm)
    server.channel.deny("send_messages")
    await resolve(gm)
    assert "To Everyone (not all sent yet" in await gm.slash("gm undo")
    sent = len(server.channel.messages)
    await undo(gm)
    await undo(gm)
    server.channel.deny()
    await (await gm.slash("gm status")).press("Try delivering again")
    late = server.channel.messages[sent:]
    assert ["Correction" in message.text for message in late] == [True, True]


async def test_the_seat_of_an_unfounded_org_does_not_pass_to_the_next(club):
    async def found(name):
        await (await (await club.ruling("Add an org")).choose("Peer")).submit({"Name": name})

    await found("Tin Pact")
    await club.gm.slash("gm assign", org="Tin Pact", player=club.cy)
    tin = (await club.org("Tin Pact")).id
    async with club.server.bot.coordinator.change((await club.game()).id) as (game, _):
        drafts = [
            Draft(user=club.gm.id, seat=seat, form=("", "form", picks), label="A draft", stamp="")
            for seat, picks in [(GM, digest("org_1")), (GM, digest(tin)), (tin, "")]
        ]
        game.seating = game.seating.but(drafts=tuple(drafts), homes={tin: 1})
    asked = await club.gm.slash("gm undo")
    assert f"the seat of {club.cy.mention}" in asked.text
    await asked.press("Undo it")
    await found("Lead Pact")
    game = await club.game()
    assert game.orgs_of(club.cy.id) == []
    assert (game.seating.homes, game.seating.drafts) == ({}, (drafts[0],))
    assert (await club.org("Lead Pact")).id in game.campaign.piloted
    assert "undid the founding of Tin Pact" in club.cy.dm.last.text


async def test_undo_is_offered_only_once_there_is_something_to_take_back(server):
    gm, *_ = await begin(server)
    assert "Undo…" not in (await (await gm.slash("gm status")).press("Live table")).buttons
    await resolve(gm)
    assert "Undo…" in (await gm.slash("gm status")).buttons
