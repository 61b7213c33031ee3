from tests.bot.club import is_refusal


async def offer(club, kind="Offer a gift", **more):
    form = await (await club.ana.slash("declare")).choose(kind)
    return await form.submit({"To": "Red Hand", "You give": "2 territory"} | more)


async def offered(club, *kind, **more):
    await (await offer(club, *kind, **more)).press("Confirm")
    return club.bo.dm.last


async def territories(club):
    return [(await club.org(name)).territory for name in ("Iron Pact", "Red Hand")]


async def test_a_gift_takes_three_interactions_and_one_press_accepts_it_once(club):
    look = await offer(club)
    assert "Territory 5 → 3" in look.text and (await club.game()).campaign.prompts == {}
    await look.press("Confirm")
    message = club.bo.dm.last
    assert "Territory 4 → 6" in message.text and "5 → 3" not in message.text
    await club.server.restart()
    await message.press("Accept")
    assert await territories(club) == [3, 6] and "agree on a gift" in club.channel.last.text
    async with club.unchanged():
        assert is_refusal(await message.press("Accept"), "already")


async def test_a_refused_offer_keeps_what_was_typed(club):
    draft = await offer(club, **{"You give": "2 dragons", "Message": "With our thanks"})
    assert is_refusal(draft, "2 dragons", "Such as", "With our thanks")
    mended = await (await draft.press("You give")).submit({"You give": "1 terr"})
    await (await mended.press("See what would happen")).press("Confirm")
    assert "With our thanks" in club.bo.dm.last.text


async def test_a_counter_offer_opens_filled_in_and_replaces_the_offer(club):
    message = await offered(club, "Offer a trade", **{"You get": "3 material"})
    form = await message.press("Counter-offer")
    assert (form.fields["You give"], form.fields["You get"]) == (
        "3 Material Resources",
        "2 Territory",
    )
    await (await form.submit({"You give": "1 material"})).press("Confirm")
    assert is_refusal(await message.press("Accept"), "already")
    await club.ana.dm.last.press("Accept")
    assert await territories(club) == [3, 6] and (await club.org()).material == 8


async def test_an_undone_deal_gives_back_the_goods_ends_the_pact_and_reopens_the_offer(club):
    message = await offered(club, "Offer a pact", **{"Turns of peace": 2, "Secret": True})
    await message.press("Accept")
    await (await club.gm.slash("gm undo")).press("Undo it")
    assert await territories(club) == [5, 4] and "pact" not in await club.bo.slash("sheet")
    assert "Undone" not in club.channel.text
    await message.press("Accept")
    assert "Secret pact with Iron Pact" in await club.bo.slash("sheet")


async def test_in_a_locked_step_an_offer_is_refused_and_kept(club):
    message = await offered(club)
    await club.resolve()
    await (await club.gm.slash("gm undo")).press("same dice")
    assert is_refusal(await offer(club, Message="Take it"), "locked", "Take it")
    assert is_refusal(await message.press("Accept"), "locked")


async def test_pacts_and_offers_outlive_an_export_and_go_with_the_seat(club):
    await (await offered(club, "Offer a pact", **{"Turns of peace": 2})).press("Accept")
    await offered(club)
    [file] = (await club.gm.slash("gm export")).files.items()
    there = club.server.add_channel("again")
    await club.gm.at(there).slash("campaign start", name="Again", file=file)
    await club.gm.at(there).slash("gm assign", org="Red Hand", player=club.cy)
    assert "Pact with Iron Pact" in club.cy.dm.last.text
    done = await (await club.cy.dm.last.press("To answer")).press("Accept")
    assert "agree on a gift" in done.text


async def test_the_gm_reads_a_secret_offer_and_can_turn_deals_off(club):
    message = await offered(club, Secret=True, Message="Hush")
    assert "Hush" in club.gm.dm.last.text and "Accept" not in club.gm.dm.last.buttons
    form = await (await club.gm.slash("gm settings")).press("Dealings")
    assert "Deals: no" in (await form.submit({"Deals": False})).text
    assert (await club.game()).campaign.allowed.letters
    assert "Offer a gift" not in await club.ana.slash("declare")
    assert is_refusal(await message.press("Accept"), "turned deals off")


async def test_the_same_gift_can_be_made_twice_and_the_first_button_does_not_take_the_second(club):
    first = await offered(club)
    await first.press("Accept")
    second = await offered(club)
    async with club.unchanged():
        assert is_refusal(await first.press("Accept"), "already")
    await second.press("Accept")
    assert await territories(club) == [1, 8]


async def test_a_counter_offer_to_a_withdrawn_offer_hands_back_its_words(club):
    form = await (await offered(club)).press("Counter-offer")
    await (await (await club.ana.slash("declare")).press("To answer")).press("Withdraw")
    assert is_refusal(await form.submit({"Message": "Make it three"}), "already", "Make it three")


async def test_help_explains_letters_pacts_and_fallbacks(club):
    assert "mute a sender" in await club.ana.slash("help", topic="dealings")
    assert "promise of peace" in await club.ana.slash("help", topic="pact")
    assert "If attacked…" in await club.ana.slash("help", topic="fallback")


async def test_a_draft_whose_offer_has_been_withdrawn_still_shows_its_message(club):
    form = await (await offered(club)).press("Counter-offer")
    await form.submit({"Message": "Make it three"})
    await (await (await club.ana.slash("declare")).press("To answer")).press("Withdraw")
    draft = await (await club.bo.slash("declare")).choose("📝")
    assert "cannot be used now" in draft and "Make it three" in draft


async def test_a_pact_and_an_open_offer_stay_with_the_org_of_one_who_is_forgotten(club):
    pact = await offered(club, "Offer a pact", **{"Turns of peace": 3, "Secret": True})
    await pact.press("Accept")
    gift = await offered(club)
    await (await (await club.ana.slash("privacy")).press("Forget me…")).press("Forget me")
    await club.gm.slash("gm assign", org="Iron Pact", player=club.cy)

    assert "Secret pact with Red Hand" in await club.cy.slash("sheet")
    await gift.press("Accept")
    assert await territories(club) == [1, 8]
    assert str(club.ana.id) not in (await club.game()).campaign.model_dump_json()


async def test_a_shared_secret_outlasts_forget_me_a_restart_an_export_and_a_new_player(club):
    war = await club.war_form(club.bo, "Red Sails")
    await club.gm.slash("gm assign", org="Red Sails", player=club.cy)
    await war.submit({"Strike at": "Territory", "Human": 3, "Covert": True})
    await club.resolve()
    sharing = await (await club.ana.slash("declare")).choose("Share a secret")
    await (await sharing.submit({"To": "Red Sails"})).press("Confirm")
    for person in club.ana, club.cy:
        await (await (await person.slash("privacy")).press("Forget me…")).press("Forget me")
    await club.server.restart()
    (file,) = (await club.gm.slash("gm export")).files.items()
    await (await (await club.gm.slash("gm end")).choose("Delete")).press("Delete")

    await club.gm.slash("campaign start", name="Again", file=file)
    await club.gm.slash("gm assign", org="Red Sails", player=club.bo)
    assert "Red Hand destroys" in await club.bo.slash("sheet", org="Red Hand")
