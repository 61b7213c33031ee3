import json

import pytest

from bot.model import requests
from bot.model.address import Address
from bot.store import tables
from engine.api.ruleset import Outcome
from engine.play.campaign import Allowed
from engine.play.dealings.letters import MAX_LETTERS
from tests.bot.border import counts, rows
from tests.bot.club import is_refusal
from tests.bot.scheduled import until
from tests.bot.services.test_holding import FIRST, asks, holding, rules
from tests.bot.writing import WORDS, answer, blank, letters_in, read_back, send

SAILS = "Red Sails"


@pytest.fixture
async def three(club):
    """Cy plays Red Sails, so nobody is on autopilot."""
    await club.gm.slash("gm assign", org=SAILS, player=club.cy)
    return club


async def allow(club, **allowed):
    async with club.server.bot.coordinator.change((await club.game()).id) as (game, _):
        game.campaign = game.campaign.but(allowed=Allowed(**allowed))


async def undo(club):
    review = await club.gm.slash("gm undo")
    await review.press(next(label for label in review.buttons if label.startswith("Undo")))


async def retire(club, org):
    done = await (await club.ruling("Retire an org")).submit({"Org": org})
    if "Confirm" in done.buttons:
        await done.press("Confirm")
    assert await club.org(org) is None


async def test_a_signed_letter_arrives_at_once_and_its_reply_comes_back(three):
    others = counts(three.channel, three.cy.dm, three.gm.dm)
    assert "✅ Sent" in await send(three.ana, "Red Hand")
    assert "Iron Pact writes to Red Hand" in three.bo.dm.last
    assert WORDS in three.bo.dm.last
    await answer(three.bo.dm.last, "Agreed.")
    assert "Red Hand writes to Iron Pact" in three.ana.dm.last
    assert counts(three.channel, three.cy.dm, three.gm.dm) == others

    past = (await (await read_back(three.ana)).choose("Red Hand")).text
    assert past.index("Agreed.") < past.index(WORDS)
    assert "No letters" in await read_back(three.cy)


async def test_a_letter_is_no_move_so_the_resolve_button_still_works(club):
    ready, before = await club.gm.slash("gm resolve"), await rows(club.server, tables.campaigns)
    await send(club.ana, "Red Hand")
    assert await rows(club.server, tables.campaigns) == before
    assert len(await rows(club.server, tables.journal)) == 1
    assert "is resolved" in await ready.press("Resolve")


async def test_a_letter_stays_text_and_its_phone_line_says_nothing(club):
    start = len(club.server.requests)
    await send(club.ana, "Red Hand", f"# @everyone <@{club.gm.id}> **loud**\n[a](https://b.c)")
    raw = club.bo.dm.last.raw
    assert not any(each in raw for each in ("@everyone", f"<@{club.gm.id}>", "**loud**", "[a]("))
    lines = [(each.json or {}).get("content") for each in club.server.requests[start:]]
    assert list(filter(None, lines)) == ["Saltmarsh · Month 1 · A letter"]


async def test_no_reader_learns_who_else_got_it(three):
    await send(three.ana, ["Red Hand", SAILS])
    assert SAILS not in three.bo.dm.last.text
    assert "writes to Red Sails" in three.cy.dm.last


async def test_a_form_that_is_sent_twice_sends_one_letter(club):
    form = await blank(club.ana)
    await form.submit({"To": "Red Hand", "Letter": WORDS})
    assert is_refusal(await form.submit({"To": "Red Hand", "Letter": WORDS}), "already been sent")
    assert len(letters_in(club.bo.dm)) == 1


async def test_a_letter_past_the_limit_is_kept_and_can_go_in_the_next_turn(club):
    for number in range(MAX_LETTERS):
        await send(club.ana, "Red Hand", f"Number {number}.", anonymous=number % 2 == 1)
        await club.server.wait(seconds=10)
    refused = await send(club.ana, "Red Hand")
    assert is_refusal(refused, "30 letters in Month 1", WORDS)
    assert "✅ Sent" in await send(club.bo, "Iron Pact")
    await club.resolve()
    assert "And 5 more letters" in club.bo.dm.last
    assert "And 23 more" in club.gm.dm.last
    assert "✅ Sent" in await refused.press("Send a letter")

    page = await read_back(club.bo)
    text = page.text
    for _ in range(5):
        text += (page := await page.press("Older")).text
    assert [text.count(f"Number {number}.") for number in range(MAX_LETTERS)] == [1] * MAX_LETTERS


async def test_a_letter_to_an_org_that_has_just_left_is_kept(three):
    await send(three.cy, "Iron Pact", "Farewell.")
    letter, form = three.ana.dm.last, await blank(three.ana)
    await retire(three, SAILS)
    assert is_refusal(await form.submit({"To": SAILS, "Letter": WORDS}), "has gone", WORDS)
    assert is_refusal(await letter.press("Reply"), "has left the game")
    assert "Farewell." in await (await three.cy.slash("history")).press("Letters")


async def test_the_gm_gets_one_digest_and_can_read_all(three):
    await send(three.ana, "Red Hand")
    await send(three.bo, SAILS, "Guess who.", anonymous=True)
    assert not letters_in(three.gm.dm)
    await three.resolve()
    (digest,) = letters_in(three.gm.dm)
    assert "2 letters between orgs" in digest
    assert "Red Hand writes anonymously to Red Sails" in await digest.press("Read them in full")
    await three.resolve()
    assert len(letters_in(three.gm.dm)) == 1
    assert WORDS in await (await three.gm.slash("gm status")).press("Letters")


async def test_a_letter_to_an_org_on_autopilot_goes_to_the_gm_who_answers_in_its_voice(club):
    await send(club.ana, SAILS)
    assert WORDS in club.gm.dm.last
    await answer(club.gm.dm.last, "Never.")
    assert "Red Sails writes to Iron Pact" in club.ana.dm.last
    await club.resolve()
    assert "1 letter between orgs" in club.gm.dm.last

    form = await (await (await club.gm.slash("gm status")).press("Letters")).press("Write as")
    await form.submit({"To": "Red Hand", "Letter": "Beware."})
    assert "Red Sails writes to Red Hand" in club.bo.dm.last


async def test_an_anonymous_exchange_goes_with_the_reports_and_never_names_its_writer(three):
    before = counts(three.bo.dm)
    assert "arrives with the next reports" in await send(three.ana, "Red Hand", anonymous=True)
    assert counts(three.bo.dm) == before
    assert "No letters" in await read_back(three.bo)
    await three.resolve()
    letter = three.bo.dm.last
    assert "An anonymous letter to Red Hand" in letter
    receipt = await answer(letter, "Who are you?")
    assert not letters_in(three.ana.dm)
    await three.resolve()
    assert "Red Hand replies to an anonymous letter from Iron Pact" in three.ana.dm.last
    await answer(three.ana.dm.last, "A friend.")
    await three.resolve()
    assert "A friend." in three.bo.dm.last

    past = await read_back(three.bo)
    for shown in (*letters_in(three.bo.dm), receipt, past):
        assert "Iron Pact" not in shown.text
    assert "org_1" not in letter.custom_id("Reply") + letter.custom_id("Correspondence")
    assert "No letters" in await past.choose("Iron Pact")


async def test_anonymous_letters_are_in_an_order_that_says_nothing_of_when_they_were_sent(three):
    await send(three.ana, "Red Hand", "Zebras.", anonymous=True)
    await send(three.cy, "Red Hand", "Signed.")
    await send(three.cy, "Red Hand", "Apples.", anonymous=True)
    await three.resolve()
    arrived, past = three.bo.dm.last.text, (await read_back(three.bo)).text
    assert arrived.index("Apples.") < arrived.index("Zebras.")
    assert past.index("Zebras.") < past.index("Apples.") < past.index("Signed.")


async def test_a_reply_looks_the_same_when_the_anonymous_writer_has_left(three):
    await send(three.cy, "Red Hand", anonymous=True)
    await three.resolve()
    letter = three.bo.dm.last
    before = await answer(letter, "Who?")
    await retire(three, SAILS)
    assert str(await answer(letter, "Who?")) == str(before)


async def test_only_its_reader_can_answer_an_anonymous_letter(three):
    await send(three.ana, "Red Hand", anonymous=True)
    await three.resolve()
    copied = three.bo.dm.last.custom_id("Reply").replace("org_2", "org_3")
    form = await (await three.cy.slash("declare")).press_id(copied)
    assert is_refusal(await form.submit({"Letter": "Boo."}), "can no longer be answered")


async def test_muting_an_org_stops_only_its_signed_letters_and_it_cannot_tell(club):
    heard = await send(club.ana, "Red Hand")
    muted = await (await club.bo.dm.last.press("Correspondence")).press("Mute")
    assert str(await send(club.ana, "Red Hand")) == str(heard)
    await send(club.ana, "Red Hand", "Psst.", anonymous=True)
    await club.resolve()
    assert [WORDS in each for each in letters_in(club.bo.dm)] == [True, False]
    past = await read_back(club.bo)
    assert "Psst." in past
    assert WORDS not in past

    assert (await muted.press("Unmute")).text.count(WORDS) == 2
    await send(club.ana, "Red Hand", "Again.")
    assert "Again." in club.bo.dm.last


async def test_anonymous_letters_are_muted_all_together(three):
    await (await (await read_back(three.bo)).choose("Anonymous writers")).press("Mute")
    for writer in three.ana, three.cy:
        await send(writer, "Red Hand", anonymous=True)
    await send(three.ana, "Red Hand", "Signed.")
    await three.resolve()
    assert ["Signed." in each for each in letters_in(three.bo.dm)] == [True]


async def test_a_letter_meant_to_be_anonymous_never_goes_signed_when_that_is_turned_off(club):
    form = await blank(club.ana)
    await allow(club, anonymous_letters=False)
    refused = await form.submit({"To": "Red Hand", "Letter": WORDS, "Anonymous": True})
    assert is_refusal(refused, "anonymous letters off", WORDS)
    assert "Anonymous" not in (await blank(club.ana)).fields
    assert not await rows(club.server, tables.letters)


async def test_with_letters_off_none_is_sent_and_old_ones_can_still_be_read(club):
    await send(club.ana, "Red Hand", "Earlier.")
    form = await blank(club.ana)
    await allow(club, letters=False)
    assert is_refusal(await form.submit({"To": "Red Hand", "Letter": WORDS}), "letters off", WORDS)
    assert "Send a letter" not in await club.ana.slash("declare")
    assert "Earlier." in await (await club.bo.slash("history")).press("Letters")


@pytest.mark.parametrize("is_held_up", [False, True])
async def test_a_resolve_that_is_undone_and_played_again_sends_each_letter_once(club, is_held_up):
    await send(club.ana, "Red Hand", anonymous=True)
    if is_held_up:
        club.server.fail_sends(club.bo.dm, times=None)
    await club.resolve()
    assert len(letters_in(club.bo.dm)) == (not is_held_up)
    await undo(club)
    await club.resolve()
    club.server.open_dms(club.bo)
    await club.server.wait(minutes=10)
    assert (await read_back(club.bo)).text.count(WORDS) == 1
    assert len(letters_in(club.bo.dm)) == 1


async def test_held_reports_hold_anonymous_letters_but_not_signed_ones(server):
    gm, ana, bo = await holding(server)
    await asks(ana)
    await send(ana, "Red Hand", anonymous=True)
    await until(server, FIRST)
    await send(ana, "Red Hand", "Signed.")
    await send(ana, "Red Hand", "Too late for these reports.", anonymous=True)
    assert WORDS not in await read_back(bo)
    await rules(gm)
    signed, anonymous = letters_in(bo.dm)
    assert "Signed." in signed
    assert WORDS in anonymous
    assert "Too late" not in await read_back(bo)


async def test_the_parts_of_an_export_are_not_mixed_across_a_letter(club):
    game, screen = await club.game(), await club.gm.slash("gm export")
    next_part = str(Address(game.id, "gm", requests.Export(revision=game.revision, page=1)))
    assert (await screen.press_id(next_part)).files
    await send(club.ana, "Red Hand")
    assert is_refusal(await screen.press_id(next_part), "moved on")


async def test_undoing_a_founding_erases_its_letters_but_unmasks_nobody(club):
    async def found(name):
        form = await (await club.ruling("Add an org")).choose(await preset())
        await form.submit({"Name": name})
        await club.gm.slash("gm assign", org=name, player=club.cy)

    async def preset():
        return (await club.game()).campaign.ruleset.presets[0].label

    await found("Mayflies")
    await send(club.cy, "Red Hand", "Signed.")
    await send(club.cy, "Red Hand", "Unsigned.", anonymous=True)
    await send(club.ana, ["Red Hand", "Mayflies"], "To both.")
    await (await (await read_back(club.ana)).choose("Mayflies")).press("Mute")
    await club.resolve()
    await undo(club)
    await undo(club)
    await found("Heirs")

    assert "No letters" in await read_back(club.cy)
    past = await read_back(club.bo)
    assert [each in past for each in ("Signed.", "Unsigned.", "To both.")] == [False, True, True]
    assert "muted" not in (await read_back(club.ana)).text


async def test_letters_outlast_a_restart_a_new_player_and_forget_me(club):
    await send(club.ana, "Red Hand", "Signed.")
    letter = club.bo.dm.last
    await send(club.ana, "Red Hand", anonymous=True)
    assert "letters" in await club.ana.slash("privacy")
    await (await (await club.ana.slash("privacy")).press("Forget me…")).press("Forget me")
    await club.server.restart()
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)
    await answer(letter, "Still there?")
    assert "Still there?" in club.cy.dm.last
    assert "Signed." in await read_back(club.cy)
    await club.resolve()
    assert WORDS in club.bo.dm.last
    assert str(club.ana.id) not in json.dumps(
        list(map(tuple, await rows(club.server, tables.letters)))
    )
    theirs = Address((await club.game()).id, "org_1", requests.Letters())
    assert is_refusal(await (await club.ana.slash("privacy")).press_id(str(theirs)), "do not hold")


async def test_letters_and_mutes_come_through_an_export_and_waiting_ones_still_wait(club):
    await send(club.ana, "Red Hand", "Two\n\nparagraphs.")
    await send(club.ana, "Red Hand", anonymous=True)
    await (await (await read_back(club.bo)).choose(SAILS)).press("Mute")
    (file,) = (await club.gm.slash("gm export")).files.items()
    await (await (await club.gm.slash("gm end")).choose("Delete")).press("Delete")
    assert not await rows(club.server, tables.letters)

    await club.gm.slash("campaign start", name="Again", file=file)
    await club.gm.slash("gm assign", org="Red Hand", player=club.cy)
    past = await read_back(club.cy)
    assert [each in past for each in ("paragraphs.", "1 muted", WORDS)] == [True, True, False]
    await club.resolve()
    assert "✅ Sent" in await answer(club.cy.dm.last, "Who?")


async def test_only_the_gms_chronicle_has_letters_and_publishing_it_warns_of_that(club):
    await send(club.ana, "Red Hand", anonymous=True)
    await club.resolve()
    offer = await club.gm.slash("gm export")
    (public,) = (await offer.press("Public chronicle")).files.values()
    (whole,) = (await offer.press("GM's chronicle")).files.values()
    assert (public.count(WORDS.encode()), whole.count(WORDS.encode())) == (0, 1)

    asked = await (await club.gm.slash("gm end")).choose("Publish all secrets")
    assert "names the writers of anonymous letters" in asked
    await asked.press("Publish all secrets")
    epilogue = await club.channel.last.press("Read the epilogue", by=club.cy)
    assert "Iron Pact writes anonymously to Red Hand" in epilogue


async def test_narrowing_to_an_heir_includes_the_orgs_that_merged_into_it(club):
    await send(club.bo, "Iron Pact", "From the docks")
    await send(club.bo, "Iron Pact", "Unsigned", anonymous=True)
    await send(club.ana, "Red Hand", "To the docks")
    await club.resolve()
    async with club.server.bot.coordinator.change((await club.game()).id) as (game, _):
        merged = game.campaign.world.retiring("org_2", heir="org_3")
        game.campaign = game.campaign.after(Outcome(merged)).campaign

    hers = await (await read_back(club.ana)).choose("Red Sails")
    narrowed = Address(game.id, "gm", requests.Letters(rival="org_3"))
    gms = await (await club.gm.slash("gm status")).press_id(str(narrowed))

    assert all(text in each for text in ("From the docks", "To the docks") for each in (hers, gms))
    assert "Unsigned" not in hers
