"""The example ruleset stays small, plays through the bot, and is as the manual quotes it."""

import re
from dataclasses import MISSING, fields
from pathlib import Path

from engine.api.ruleset import Ruleset
from engine.rulesets import RULESETS
from tests.bot.border import resolve
from tests.example import smugglers

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "adding-a-ruleset.md").read_text(encoding="utf-8")


def test_it_is_under_140_lines():
    files = Path(smugglers.__file__).parent.rglob("*.py")
    assert 0 < sum(len(file.read_bytes().splitlines()) for file in files) < 140


async def test_a_turn_plays_through_the_bot_with_a_secret_robbery(server, seed_dice, monkeypatch):
    monkeypatch.setitem(RULESETS, "smugglers", smugglers.RULESET)
    seed_dice("reef")
    gm, ana, bo = server.gm, server.person("ana"), server.person("bo")
    sample = ("coast.toml", smugglers.RULESET.sample.read_bytes())
    await gm.slash("campaign start", name="Coast", file=sample)
    await gm.slash("gm assign", org="Gulls", player=ana)
    await gm.slash("gm assign", org="Eels", player=bo)

    receipt = await (await ana.dm.last.choose("Rob")).submit({"Target": "Eels", "Plan": "By moon"})
    assert "67% to succeed" in receipt.text
    await bo.dm.last.choose("Run cargo")
    assert "By moon" in await gm.slash("gm status")
    await resolve(gm)

    assert "Gulls robs Eels: 🎲 3 → 2 gold" in ana.dm.last.text
    assert "Night Herons robs" in gm.dm.last.text
    assert "Someone stole 2 gold." in bo.dm.last.text
    assert "Eels runs cargo for 2 gold" in server.channel.last.text
    assert "Eels runs cargo: 🎲 1 → 2 gold" in await server.channel.last.press("Every roll", by=bo)
    assert not re.search("robs|By moon", server.channel.text + bo.dm.text)


def test_the_manual_quotes_it_word_for_word():
    files = [Path(smugglers.__file__), ROOT / "tests/engine/rulesets/smugglers/kit.py"]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    quotes = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []


def test_the_manual_explains_every_part_that_it_leaves_out():
    def default(part):
        return part.default if part.default_factory is MISSING else part.default_factory()

    parts = fields(Ruleset)
    left_out = {
        each.name for each in parts if getattr(smugglers.RULESET, each.name) == default(each)
    }
    table = PAGE.partition("| Part | Default |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`(?=.*\|.*\|.*\|$)", table, re.M)) == left_out
