"""How much better off the autopilot leaves an org than random legal play, or no play, does.

    python -m tests.benchmarks.autopilot [RULESET] [--years 200]

In each year one org of the sample is played each way, on the same dice, against rivals on
autopilot. The orgs take that part in rotation.
"""

import argparse
from operator import sub
from statistics import fmean, stdev

from engine.play import autopilot, turns
from engine.rulesets import RULESETS
from tests.engine.suite.kits import kit_of
from tests.engine.suite.player import Player, sample

TURNS = 12
AUTOPILOT, RANDOM, IDLE = WAYS = ("Autopilot", "Random", "No orders")


def worth(campaign, org):
    """The fortune on its sheet, unless the ruleset's kit has a `worth` and `MEASURE` of its own."""
    if org not in campaign.world.orgs:
        return 0
    own = getattr(kit_of(campaign.ruleset), "worth", None)
    return own(campaign.world.orgs[org]) if own else campaign.sheet(org).fortune.amount


def worths(ruleset, way, years):
    """How well off each year's org ends, when it is played this way."""
    start = sample(ruleset)
    orgs = list(start.world.orgs)
    ends = []
    for year in range(years):
        org, player = orgs[year % len(orgs)], Player(year)
        piloted = [each for each in orgs if each != org or way == AUTOPILOT]
        campaign = autopilot.set_piloted(start, piloted, player.dice)
        while campaign.world.turn <= TURNS and org in campaign.world.orgs:
            if way == RANDOM:
                campaign = player.fill_slots(campaign, org)
            campaign = turns.step(campaign, player.dice).campaign
        ends.append(worth(campaign, org))
    return ends


def leads(ours, theirs):
    return list(map(sub, ours, theirs))


def estimate(values):
    """A mean, and half the width of its 95% interval by the normal approximation."""
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def _figure(values):
    return "{:.1f} ± {:.1f}".format(*estimate(values))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ruleset", nargs="?", choices=RULESETS, default=next(iter(RULESETS)))
    parser.add_argument("--years", type=int, default=200)
    options = parser.parse_args()
    ruleset = RULESETS[options.ruleset]
    start = sample(ruleset)
    orgs = list(start.world.orgs.values())
    if options.years < 2 * len(orgs):
        parser.error(f"an interval for each org needs at least {2 * len(orgs)} years")
    ends = {way: worths(ruleset, way, options.years) for way in WAYS}

    measure = getattr(kit_of(ruleset), "MEASURE", "") or start.sheet(orgs[0].id).fortune.measure
    print(f"{measure} after {TURNS} turns: means, with 95% intervals.\n")
    print(f"| Org | At the start | {' | '.join(WAYS)} |\n|---|---|---|---|---|")
    for place, org in enumerate(orgs):
        figures = (_figure(ends[way][place :: len(orgs)]) for way in WAYS)
        print(f"| {org.name} | {worth(start, org.id)} | {' | '.join(figures)} |")
    figures = (_figure(ends[way]) for way in WAYS)
    print(f"| All | {fmean(worth(start, org.id) for org in orgs):.1f} | {' | '.join(figures)} |")
    print("\n| Against | Autopilot's lead | Years ahead | Years behind |\n|---|---|---|---|")
    for way in (RANDOM, IDLE):
        lead = leads(ends[AUTOPILOT], ends[way])
        ahead, behind = sum(each > 0 for each in lead), sum(each < 0 for each in lead)
        print(f"| {way} | {_figure(lead)} | {ahead} | {behind} |")


if __name__ == "__main__":
    main()
