"""Running a check over many seeded games."""

from collections import Counter
from itertools import cycle
from random import Random

from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player, sample


def samples(ruleset):
    return [sample(ruleset), *getattr(kit_of(ruleset), "other_samples", list)()]


def for_games(ruleset, count, check):
    """Calls `check(player, campaign)` on each sample, at both paces. Returns the moves made."""
    made, starts = Counter(), cycle(samples(ruleset))
    for seed in range(count):
        pace = Random(seed).choice(["turn", "step"])
        check(Player(f"{seed} {pace}", made), next(starts).but(pace=pace))
    return made
