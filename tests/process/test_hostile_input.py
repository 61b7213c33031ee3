"""Text stays text, files past a limit are refused under a memory cap, and nobody hogs the bot."""

import asyncio
import gzip
import json
import re

import pytest

from bot.routing.rate_limit import AT_ONCE
from engine.base.text import clean
from tests.bot.border import begin, order, resolve
from tests.bot.export.files import only_file

MEMORY_CAP = 1 << 30
HOSTILE = [
    "@everyone <@1> <@&2>",
    "**a** `b` ||c|| __d__",
    "[e](https://x.test) discord.gg/f",
    "g\n# h\n> i\n-# 🎲 6 6 6",
    "👩‍👩‍👧 \u202e\u05e9\u05dc\u05d5\u05dd \u0639\u0627\u0644\u0645",
    "=SUM(A1:A9)",
]
LIVE = re.compile(
    r"@everyone|<@1>|<@&2>|\*\*a\*\*|`b`|\|\|c|__d|\[e\]|https://|discord\.gg/"
    r"|\n(# h|> i|-# 🎲 6)|\u202e"
)


async def test_names_and_narration_stay_text(discord):
    await discord.start()
    gm, ana = await begin(discord, ["ana"])
    for text in HOSTILE:
        form = await (await (await gm.slash("gm edit")).choose("Add an org")).choose("Small")
        await form.submit({"Name": text, "Description": text})
    await order(await ana.slash("declare"), "Extract", Narration=" ".join(HOSTILE))
    await resolve(gm)
    await discord.delivered()

    shown = [*discord.channel.messages, *ana.dm.messages, *gm.dm.messages]
    shown += [await gm.slash(command) for command in ("gm status", "history", "gm preview")]
    assert "=SUM(A1:A9)" in discord.channel.text and "👩‍👩‍👧" in discord.channel.text
    assert [found[0] for each in shown if (found := LIVE.search(each.raw))] == []
    mail = [each.json for each in discord.requests if each.is_mail]
    assert {json.dumps(each["allowed_mentions"]["parse"]) for each in mail} == {"[]"}
    _, ratings = only_file(await (await gm.slash("gm export")).press("Ratings"))
    assert b"SUM(" in ratings and not re.search(rb'(^|,)"?=', ratings, re.M)


async def test_the_words_of_tracks_and_actions_stay_text(discord):
    await discord.start()
    gm, ana = discord.gm, discord.person("ana")
    names, actions = (
        [json.dumps(clean(f"{e} {kind}"), ensure_ascii=False) for e in HOSTILE] for kind in "TA"
    )
    story, every = json.dumps("\n".join(HOSTILE), ensure_ascii=False), ", ".join(names)
    source = f'ruleset = "custom"\nname = "Odd"\nrules = {{ turn = {names[0]} }}\n'
    for name, action in zip(names, actions, strict=True):
        source += f"""
            [[track]]
            name = {name}
            max = 3
            start = 2
            each_turn = 1
            seen_by = "public"
            when_full = {story}
            [[action]]
            name = {action}
            help = {story}
            cost = {{ {name} = 1 }}
            roll = {{ dice = 1, add = [{every}] }}
            outcomes = [{{ own = {{ {name} = 1 }}, text = {story}, ask_gm = true }}]
        """
    source += '[[org]]\nname = "Red"\n[[org]]\nname = "Blue"'
    shown = [await gm.slash("campaign start", name="Odd", file=("odd.toml", source.encode()))]
    assert "has begun" in shown[0], shown[0]
    await gm.slash("gm assign", org="Red", player=ana)
    panel = await ana.slash("declare")
    form = await panel.choose("__d__ A")
    shown += [panel, await form.submit(), rules := await gm.slash("gm rules")]
    shown += [await rules.choose("__d__ T"), await rules.choose("__d__ A")]
    shown += [await (await rules.press("Remove")).choose("__d__ T")]
    await resolve(gm)
    await discord.delivered()

    shown += [*discord.channel.messages, *ana.dm.messages, *gm.dm.messages]
    shown += [await gm.slash(command) for command in ("gm status", "gm undo", "gm preview")]
    shown += [await ana.slash(command) for command in ("sheet", "standings", "history")]
    shown += [await ana.slash("history", show="books")]
    shown += [await gm.slash("help", topic=topic) for topic in ("Tracks", "Actions")]
    assert "`b` ||c|| __d__" in discord.channel.text
    assert [found[0] for each in shown if (found := LIVE.search(each.raw))] == []
    _, ratings = only_file(await (await gm.slash("gm export")).press("Ratings"))
    assert b"SUM(" in ratings and not re.search(rb'(^|,)"?=', ratings, re.M)


def bomb():
    return gzip.compress(b" " * (1 << 20)) * 2048


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"#" * (2 << 20), "1 MiB"),
        (lambda: b"\x1f\x8b" + b"#" * (9 << 20), "8 MiB"),
        (bomb, "64 MiB"),
        (lambda: b"a = " + b"[" * 500_000, "deep"),
        (lambda: b"a" + b".a" * 400_000 + b" = 1", "deep"),
        (lambda: gzip.compress(b"[" * 5_000_000), "line 1|deep"),
    ],
    ids=["scenario", "export", "2 GiB unpacked", "nested lists", "dotted key", "nested JSON"],
)
async def test_a_file_past_a_limit_is_refused_within_the_memory_cap(discord, make, cause):
    await discord.start(memory=MEMORY_CAP)
    refusal = await discord.gm.slash("campaign start", name="Big", file=("big", make()))
    assert re.search(cause, refusal.text), refusal
    assert "has begun" in await discord.gm.slash("campaign start", name="Small")


async def test_a_flood_from_one_person_is_turned_away_while_others_are_served(discord):
    await discord.start()
    gm, ana = await begin(discord, ["ana"])
    exports = [gm.slash("gm export") for _ in range(10 * AT_ONCE)]
    receipt, *answers = await asyncio.gather(order(await ana.slash("declare"), "Extract"), *exports)
    assert "Filed" in receipt
    assert any("a lot at once" in each for each in answers) and any(each.files for each in answers)
