import re

from tests.bot.border import begin, order, resolve


async def test_a_long_report_splits_between_results(server):
    gm, *players = await begin(server)
    tales = []
    for player in players:
        panel = player.dm.last
        for action in "Extract", "Recruit":
            tales.append(f"{player.name} {action} " + "on and on " * 95 + "the end")
            panel = await order(panel, action, Narration=tales[-1])

    await resolve(gm)

    parts = [message.text for message in server.channel.messages[1:]]
    whole = r"“(\w+ \w+ on and on .* the end)”"
    assert len(parts) == 2
    assert sorted(tale for part in parts for tale in re.findall(whole, part)) == sorted(tales)
    assert all(re.search(r"Border\n+[\w ]+ extracts", part) for part in parts)
    assert all("Month 1" in part for part in parts)


async def test_a_long_private_report_keeps_each_question_with_its_buttons(server):
    gm, *players = await begin(server)
    for player in players:
        panel = player.dm.last
        for _ in range(2):
            form = await panel.choose("Something else")
            panel = await form.submit({"What you do": "hush " * 199})

    await resolve(gm)

    parts = gm.dm.messages
    questions = [part.text.count("What comes of") for part in parts]
    assert len(parts) == 2
    assert sum(questions) == 6
    assert [part.text.count("hush") / 199 for part in parts] == questions
    assert [part.buttons.count("Dismiss") for part in parts] == questions
    assert "Resolve" in parts[-1]
