from tests.bot.border import SECRET, begin, order, plot, resolve


async def away(person):
    return await (await person.slash("declare")).choose("If you are away")


async def test_standing_orders_are_repeated_secrecy_and_all(server):
    gm, ana = await begin(server, ["ana"])
    await order(await plot(ana.dm.last), "Recruit")
    assert "Extract and Recruit" in await (await away(ana)).press("Keep my filed orders")
    await resolve(gm)
    assert "if empty, the standing order" in ana.dm.last

    await resolve(gm)

    assert "Standing orders cover" in ana.dm.last and SECRET in ana.dm.last
    assert "Iron Pact recruits" in server.channel.last


async def test_there_must_be_orders_to_keep(server):
    _, ana = await begin(server, ["ana"])
    assert "File the orders" in await (await away(ana)).press("Keep my filed orders")


async def test_the_autopilot_covers_until_it_is_turned_off(server):
    gm, ana = await begin(server, ["ana"])
    await (await away(ana)).press("Use the autopilot")
    await resolve(gm)
    assert "The autopilot covers" in ana.dm.last
    await (await away(ana)).press("Use the defaults")
    await resolve(gm)
    assert "autopilot covers" not in ana.dm.last


async def test_a_newcomer_takes_over_at_once_and_the_old_player_keeps_nothing(server):
    gm, ana = await begin(server, ["ana"])
    await plot(ana.dm.last)
    await resolve(gm)
    receipt = await order(ana.dm.last, "Recruit")
    server.fail_sends(ana.dm, status=503, times=1)
    await gm.slash("gm assign", org="Iron Pact", player=ana)  # a panel that stays queued
    eve, had = server.person("eve"), len(ana.dm.messages)

    await gm.slash("gm assign", org="Iron Pact", player=eve, replacing=ana)
    await server.wait(minutes=10)

    (farewell,) = ana.dm.messages[had:]
    assert "You no longer play Iron Pact" in farewell and not farewell.buttons
    assert "seat that you do not hold" in await receipt.press("Withdraw")
    assert SECRET not in await ana.slash("history", turn=1)
    assert "Round 1: Recruit" in eve.dm.last
    assert SECRET in await eve.slash("history", turn=1)


async def test_no_default_plays_a_covert_standing_order_in_the_open(server):
    gm, ana = await begin(server, ["ana"])
    await plot(await order(ana.dm.last, "Build", Project="Keep", Points=1))
    await (await away(ana)).press("Keep my filed orders")
    await resolve(gm)
    assert "passes, as the standing order cannot be used" in ana.dm.last

    await resolve(gm)

    assert "Iron Pact extracts" not in server.channel.last
    assert "Round 1 was skipped" in ana.dm.text and ana.dm.text.count(SECRET) >= 2


async def test_standing_orders_are_read_in_full_and_never_lost_unasked(server):
    gm, ana = await begin(server, ["ana"])
    await plot(ana.dm.last)
    kept = await (await away(ana)).press("Keep my filed orders")
    assert "Extract (Covert)" in kept.text and SECRET in kept.text
    await resolve(gm)
    await order(ana.dm.last, "Recruit")

    for choice in ("Use the autopilot", "Use the defaults", "Keep my filed orders"):
        question = await (await away(ana)).press(choice)
        assert "You would lose" in question.text and SECRET in question.text
        assert SECRET in await away(ana)

    replaced = await question.press("Replace them")
    assert "Recruit" in replaced.text and SECRET not in replaced.text
