"""Running a check over many seeded games."""

from collections import Counter
from itertools import cycle

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player, sample


def samples(ruleset):
    return [sample(ruleset), *getattr(kit_of(ruleset), "other_samples", list)()]


def for_games(ruleset, count, check):
    """Calls `check(player, campaign)` on each sample, at both paces. Returns the moves made."""
    made, starts = Counter(), cycle(samples(ruleset))

    # A smaller seed is not a simpler game, so there is nothing to shrink.
    @settings(max_examples=count, derandomize=True, deadline=None, phases=[Phase.generate])
    @given(seed=st.integers(0, 2**32), pace=st.sampled_from(["turn", "step"]))
    def game(seed, pace):
        check(Player(f"{seed} {pace}", made), next(starts).but(pace=pace))

    game()
    return made
