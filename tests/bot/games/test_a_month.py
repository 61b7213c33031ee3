import re

import pytest

from tests.bot.border import SECRET, begin, counts, order, plot, resolve, saved


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


async def test_a_month_with_a_secret_and_a_restart(server):
    gm, ana, bo, cy = await begin(server)
    places = server.channel, gm.dm, ana.dm, bo.dm, cy.dm
    assert counts(*places) == [1, 0, 1, 1, 1]

    await order(await plot(ana.dm.last), "Recruit")
    receipt = await order(bo.dm.last, "Extract")
    targets = await receipt.choose("Warfare")
    left_open = await targets.choose("Blue Sail")
    before = counts(*places)

    await server.restart(hours=0.1)

    assert counts(*places) == before
    assert "Blue Sail" in await left_open.submit({"Strike at": "Territory"})
    await order(await order(cy.dm.last, "Recruit"), "Extract")
    before = counts(*places)

    await resolve(gm)

    assert counts(*places) == [count + 1 for count in before]
    news = server.channel.last
    assert in_order(news.text, "Red Hand destroys 4 of Blue Sail's Territory", "Also", "recruits")
    assert "🎲" not in news.text
    assert in_order(
        cy.dm.last.text, "to you", "Red Hand destroys 4", "Territory 4 → 0: −4 destroyed"
    )
    rolls = [
        await news.press("Every roll", by=each) for each in (server.person("dee"), cy, ana, gm)
    ]
    assert [SECRET in each.text for each in rolls] == [False, False, True, True]
    report = rolls[0].text
    assert in_order(report, "Turn order", "Blue Sail", "Red Hand", "Iron Pact", "Round 1")
    first, second = report.split("Round 1")[1].split("Round 2")
    assert in_order(first, "Announced", "Recruit", "Extract", "Nothing from Iron Pact", "🎲")
    assert in_order(second, "Announced", "Warfare on Blue Sail", "Red Hand attacks Blue Sail")
    assert re.search(r"Red Hand extracts\n🎲 (\d ){8}→ 8", first)
    assert [SECRET in place.text for place in places] == [False, True, True, True, False]
    assert "Expose" not in ana.dm.last.buttons + cy.dm.last.buttons

    for player, upkeep in (ana, 4), (bo, 2), (cy, 3):
        assert f"−{upkeep} upkeep" in player.dm.last
        assert "Month 2" in player.dm.last
    orgs = (await saved(server)).campaign.world.orgs.values()
    assert [(org.material, org.human, org.territory) for org in orgs] == [
        (7, 8, 6),
        (8, 3, 5),
        (7, 6, 0),
    ]

    reveal = bo.dm.last
    await reveal.press("Expose")
    assert in_order(server.channel.last.text, "Red Hand", "Iron Pact", SECRET)
    await reveal.press("Expose")
    assert server.channel.text.count(SECRET) == 1
    assert reveal.now.text == reveal.text

    report = ana.dm.last
    assert "Month 2" in await order(report, "Recruit")
    assert report.now.text == report.text


async def test_to_a_bystander_a_secret_looks_like_a_pass(server):
    def without_faces(place):
        return [re.sub(r"(\d )+→|<[@#]\d+>", "", repr(message)) for message in place.messages]

    seen = []
    for guild, covertly in (server, True), (server.add_guild("Elsewhere"), False):
        gm, ana, _, cy = await begin(guild)
        await order(await (plot(ana.dm.last) if covertly else order(ana.dm.last, "Pass")), "Pass")
        await resolve(gm)
        assert (SECRET in gm.dm.text) == covertly
        await cy.dm.slash("history")
        seen.append([without_faces(guild.channel), without_faces(cy.dm)])
    assert seen[0] == seen[1]


async def test_at_step_pace_players_react_between_rounds(server):
    gm, ana, bo, _ = await begin(server)
    form = await (await gm.slash("gm settings")).press("pace")
    await form.submit({"Pace": "One step"})
    await plot(ana.dm.last)

    await resolve(gm)
    assert "Round 1" in server.channel.last
    assert "Round 2" not in server.channel.last
    assert SECRET in bo.dm.last
    assert "−2 upkeep" not in bo.dm.last

    targets = await bo.dm.last.choose("Warfare")
    await (await targets.choose("Iron Pact")).submit({"Strike at": "Territory"})
    await resolve(gm)
    assert in_order(server.channel.last.text, "Round 2", "Red Hand", "Iron Pact's Territory")
    assert "Turn order" not in server.channel.last
    assert "−2 upkeep" in bo.dm.last
    assert "Month 2" in bo.dm.last


async def test_the_gm_answers_for_a_finder_that_nobody_plays(server):
    gm, ana, cy = await begin(server, ["ana", "cy"])
    panel = await gm.slash("declare", org="Red Hand")
    for slot in "Round 1", "Round 2":  # so that the autopilot starts no war
        filed = await panel.choose(slot)
        panel = await order(await filed.press("Replace"), "Pass")
    await plot(ana.dm.last)

    await resolve(gm)
    waiting = await gm.dm.last.press("To answer")
    assert in_order(waiting.text, "Red Hand uncovers", SECRET)
    assert SECRET not in server.channel.text + cy.dm.text

    await waiting.press("Expose")
    assert in_order(server.channel.last.text, "Red Hand", SECRET)


@pytest.mark.parametrize("seed", ["amber", "birch", "cedar"])
@pytest.mark.parametrize("seated", [1, 3])
async def test_a_month_of_the_sample_costs_one_message_in_each_place(
    server, seed_dice, seed, seated
):
    seed_dice(seed)
    gm, players = server.gm, [server.person(f"player{number}") for number in range(seated)]
    await gm.slash("campaign start", name="Saltmarch", sample=True)
    for player, org in zip(players, ["Lantern", "Tide", "Night"], strict=False):
        await gm.slash("gm assign", org=org, player=player)
    places = [server.channel, gm.dm, *(player.dm for player in players)]

    for _ in range(6):
        before = counts(*places)
        await resolve(gm)
        assert counts(*places) == [count + 1 for count in before]
