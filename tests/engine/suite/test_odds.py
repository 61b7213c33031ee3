"""The odds on a receipt are those of the dice that will be rolled."""

import re
from statistics import fmean, stdev

from engine.api.dice import Dice
from engine.base.text import plain
from engine.play import orders, turns

ROLLS = 1000
FIGURE = re.compile(r"\d+(?:\.(\d+))?(%?)")


def stated(figure):
    """A figure's value, and by how much rounding may have moved it."""
    decimals, percent = FIGURE.fullmatch(figure).groups("")
    unit = 0.01 if percent else 1
    return float(figure.removesuffix("%")) * unit, unit * 10 ** -len(decimals) / 2


def rolled(case, dice):
    change = turns.step(case.campaign, dice)
    for _ in range(case.steps - 1):
        change = turns.step(change.campaign, dice)
    return change


def test_the_odds_agree_with_the_resolvers_frequencies(kit):
    varied = 0
    for case in kit.odds_cases():
        odds = plain("\n".join(orders.odds(case.campaign, case.org, case.slot)))
        steps = [rolled(case, Dice(str(seed))) for seed in range(ROLLS)]
        for pattern, observe in case.claims.items():
            matches = list(re.finditer(pattern, odds))
            assert matches, f"no {pattern} in {odds}"
            for match in matches:
                figure, *terms = match.groups()
                claimed, rounding = stated(figure)
                seen = [observe(case.campaign, step, *terms) for step in steps]
                allowed = rounding + 3.5 * stdev(seen) / ROLLS**0.5
                assert abs(fmean(seen) - claimed) <= allowed, match[0]
                varied += len(set(seen)) > 1
    assert varied
