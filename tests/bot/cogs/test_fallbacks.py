from bot.export.restoring import unpack
from tests.bot.border import SECRET, begin, order, resolve, saved

LINE = "If attacked: Warfare · Target: Whoever attacks us"


async def second_round(player):
    return await order(await order(player.dm.last, "Pass"), "Recruit")


async def strike_back(receipt, **entries):
    targets = await (await receipt.press("If attacked…")).press("Warfare")
    form = await targets.choose("Whoever attacks us")
    return await form.submit({"Strike at": "Material"} | entries)


async def test_only_a_later_rounds_receipt_offers_a_fallback(server):
    _, bo = await begin(server, ["bo"])
    first = await order(bo.dm.last, "Extract")
    assert "If attacked…" not in first.buttons
    assert "If attacked…" in (await order(first, "Recruit")).buttons


async def test_a_fallback_is_filed_from_the_receipt_and_played_after_a_restart(server):
    gm, ana, bo, _ = await begin(server)
    receipt = await second_round(bo)
    plain = await bo.slash("declare")
    receipt = await strike_back(receipt)
    assert "Expect to gain" in receipt.text and "Average defence" in receipt.text
    panel = await bo.slash("declare")
    assert LINE in panel.text and LINE in (await gm.slash("gm status")).text
    assert (panel.buttons, panel.options) == (plain.buttons, plain.options)

    form = await (await ana.dm.last.press("Warfare")).choose("Red Hand")
    await form.submit({"Strike at": "Territory"})
    await server.restart()
    await resolve(gm)

    assert "Warfare takes the place of Recruit" in bo.dm.text
    assert "Red Hand uses its fallback" in gm.dm.text
    assert "Red Hand recruits" not in server.channel.text
    assert "fallback" not in server.channel.text + ana.dm.text


async def test_a_fallback_is_changed_and_removed_without_touching_its_order(server):
    _, bo = await begin(server, ["bo"])
    receipt = await strike_back(await second_round(bo), Narration=SECRET)
    form = await (await receipt.press("Change fallback")).press("Edit")
    receipt = await form.submit({"Covert": True})
    assert "If attacked: Warfare (Covert)" in receipt.text and SECRET in receipt.text
    removed = await receipt.press("Remove fallback")
    assert SECRET in removed.text and "Round 2: Recruit" in removed.text
    assert "If attacked" not in await bo.slash("declare")


async def test_a_refused_fallback_is_kept_as_a_draft(server):
    _, bo = await begin(server, ["bo"])
    draft = await strike_back(await second_round(bo), Human=9, Narration=SECRET)
    assert "cannot risk 9" in draft.text
    draft = await (await bo.slash("declare")).choose("Round 2 fallback")
    assert SECRET in draft.text


async def test_an_old_choice_of_fallback_files_no_order_in_another_round(server):
    _, bo = await begin(server, ["bo"])
    first = await order(bo.dm.last, "Pass")
    receipt = await order(first, "Recruit")
    choice = await receipt.press("If attacked…")
    await choice.press("Pass")
    await first.press("Withdraw")
    assert "Round 2 fallback" in (await choice.press("Build")).title
    await receipt.press("Withdraw")
    assert "no order to fall back from" in await choice.press("Build")


async def test_withdrawing_an_order_asks_before_it_takes_anothers_fallback(server):
    gm, bo = await begin(server, ["bo"])
    receipt = await second_round(bo)
    await strike_back(await (await gm.slash("declare", org="Red Hand")).choose("Round 2"))
    question = await receipt.press("Withdraw")
    assert "Its fallback, filed by" in question.text
    assert "If attacked: Warfare" in (await question.press("Withdraw it")).text
    assert "Withdrawn: Round 2 fallback" in gm.dm.last


async def test_filed_and_standing_fallbacks_are_exported_and_restored(server):
    gm, bo = await begin(server, ["bo"])
    await strike_back(await second_round(bo), Narration=f"{SECRET}\nby night")
    away = await (await bo.slash("declare")).choose("If you are away")
    assert SECRET in (await away.press("Keep my filed orders")).text

    game = await saved(server)
    (data,) = (await gm.slash("gm export")).files.values()
    restored = unpack(data).campaign

    assert restored.policies == game.campaign.policies
    assert restored.filed("org_2")["round2+"].order == game.campaign.filed("org_2")["round2+"].order


async def test_a_fallback_outlasts_an_undo_and_its_player_being_forgotten(server):
    gm, ana, bo, _ = await begin(server)
    await strike_back(await second_round(bo))
    form = await (await ana.dm.last.press("Warfare")).choose("Red Hand")
    await form.submit({"Strike at": "Territory"})
    await resolve(gm)
    await (await gm.slash("gm undo")).press("Undo and reroll")
    await (await (await bo.slash("privacy")).press("Forget me…")).press("Forget me")
    assert str(bo.id) not in (await saved(server)).campaign.model_dump_json()

    heir = server.person("heir")
    await gm.slash("gm assign", org="Red Hand", player=heir)
    assert LINE in await heir.slash("declare")
    await resolve(gm)
    assert "Warfare takes the place of Recruit" in heir.dm.text
