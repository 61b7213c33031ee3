"""How long the channel's reports are, and how much the journal keeps, in each sample."""

from dataclasses import dataclass
from statistics import median

from bot.services import turns
from engine.api.facts import PUBLIC
from engine.play import scenario
from tests.benchmarks.speed import stock

TURNS = 24
SEEDS = "one", "two", "three"


@dataclass(frozen=True)
class Sizes:
    lines: float
    """The median for a turn, over all its steps and messages, with titles but no blank lines."""
    spaced: float
    """The same, with the blank lines."""
    stored: float
    """The mean kB for a turn."""


def measure(sample, orgs=None):
    """At the ruleset's own pace, with a player in each org. Without `orgs`, the sample as it is."""
    founded = scenario.found(stock.repeated(stock.written(sample), orgs))
    reports, stored = [], 0
    for seed in SEEDS:
        game = stock.begin(founded, range(1, len(founded.campaign.world.orgs) + 2))
        game.seed, game.entries = seed, []
        for turn in range(1, TURNS + 1):
            game.outgoing.clear()
            while game.campaign.world.turn == turn:
                stock.file_for_players(game)
                turns.resolve(game)
            reports.append(_lines(game.outgoing))
        stored += stock.stored_bytes(game.entries)
    written = median(len([line for line in report if line]) for report in reports)
    return Sizes(written, median(map(len, reports)), stored / len(SEEDS) / TURNS / 1000)


def _lines(outgoing):
    cards = (card for each in outgoing if each.seat == PUBLIC for card in each.components)
    texts = (part["content"] for card in cards for part in card["components"] if "content" in part)
    return [line for text in texts for line in text.split("\n")]
