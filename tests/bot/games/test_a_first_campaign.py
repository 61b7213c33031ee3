"""A new GM starts from nothing, with presets, and plays a year against three rivals."""

import re
from collections import Counter

from tests.bot.border import resolve, saved

NAMES = ["Lantern Guild", "Grey Company", "Night Ferry", "Tide Temple"]


async def set_up(gm, player):
    screen = await gm.slash("campaign start", name="Saltmarch")
    screen = await (await screen.press("Choose the rules")).submit()
    for place, name in enumerate(NAMES):
        presets = await screen.press("Add an org")
        ready_made = presets.options[: presets.options.index("From scratch")]
        form = await presets.choose(ready_made[place % len(ready_made)])
        screen = await form.submit({"Name": name})
        assert "⚠️" not in screen.text
    form = await screen.press("Seat a player")
    await form.submit({"Org": NAMES[0], "Players": [player]})
    return await (await gm.slash("gm status")).press("Play-by-post")


async def public_story(gm):
    (file,) = (await (await gm.slash("gm export")).press("Public chronicle")).files.values()
    return file.decode().partition("## Appendix")[0].replace("**", "")


async def test_a_year_brings_a_feud_a_finished_project_and_a_secret_out(server, seed_dice):
    seed_dice("amber")
    gm, ana = server.gm, server.person("ana")
    await set_up(gm, ana)

    for month in range(12):
        form = await (await ana.slash("declare")).press("Extract")
        await form.submit({"Covert": month % 4 == 1})
        await resolve(gm)

    story, campaign = await public_story(gm), (await saved(server)).campaign
    org = "|".join(NAMES)
    battles = re.findall(rf"^(?:⚔️|🛡️) ({org})\b.*?({org})", story, re.M)
    assert max(Counter(map(frozenset, battles)).values()) >= 2
    assert re.search(rf"({org}) finishes", story)
    assert re.search(rf"({org}) exposes a secret", story)
    assert len(campaign.waiting_for("gm")) <= 5
    assert not campaign.sheet("org_1").fortune.fallen
