"""How well the autopilot plays a ruleset, and how lively a game it makes.

    python -m tests.benchmarks.autopilot [RULESET] [--presets] [--rule KEY=VALUE] [--years 200]

Each seed is played with every org on autopilot, again with one of them giving no orders, and once
more among four equals. Every figure comes from those three games. A ruleset with several samples
gets a report for each.
"""

import argparse
from collections import Counter, defaultdict
from statistics import fmean

from engine.forms.form import action_of
from engine.rulesets import RULESETS
from tests.benchmarks.autopilot import measures, years
from tests.benchmarks.autopilot.years import AUTOPILOT, IDLE, RANDOM, TEMPERAMENTS, TURNS
from tests.engine.suite.kits import kit_of


def main():
    options = _options()
    ruleset = RULESETS[options.ruleset]
    rules = dict(each.split("=", 1) for each in options.rule)
    for number, sample in enumerate(years.samples(ruleset)):
        print(end="\n" if number else "")
        _report(ruleset, sample, rules, options)


def _report(ruleset, sample, rules, options):
    starts = (years.of_presets if options.presets else years.of_sample)(ruleset, rules, sample)
    seeds = range(options.seed, options.seed + options.years)
    print(f"{ruleset.title}, {'four presets' if options.presets else sample.name}", end=", ")
    print(f"seeds {seeds[0]} to {seeds[-1]}. House rules: {starts[0].world.rules}")
    used = _contest(starts, seeds, (IDLE, RANDOM) if options.random else (IDLE,))
    if among_equals := seeds[: options.equals]:
        used |= _equals(years.of_equals(starts[0], sample), among_equals)
    actions = [action_of(order) for order in ruleset.orders if not order.named_by]
    actions += (each.name for each in starts[0].world.house.actions.values())
    unused = [action for action in actions if action not in used]
    print(f"\nOrders never given: {', '.join(unused) or 'none'}")


def _contest(starts, seeds, others):
    """Prints how the subject fares and what the years hold. Returns the actions that were used."""
    usual, used = measures.routine(starts[0]), set()
    ends, counts = defaultdict(list), defaultdict(list)
    for seed in seeds:
        start, subject = years.cast(starts, seed)
        end = {"start": years.worth(start, subject)}
        for way in (AUTOPILOT, *others):
            year = years.play(start, subject, way, seed)
            end[way] = measures.end_of(year)
            counts[way].append(measures.counts(year, usual))
            used |= {measures.action(year, each.order) for each in year.given}
        ends[start.world.orgs[subject].temperament].append(end)
    ends = {kind: ends[kind] for kind in TEMPERAMENTS}
    ends["all"] = [end for each in ends.values() for end in each]

    own = getattr(kit_of(start.ruleset), "MEASURE", "")
    measure = own or start.sheet(subject).fortune.measure
    print(f"\n{measure} after {TURNS} turns: means, with 95% intervals.")
    leads = (f"Lead over {way.lower()}" for way in others)
    rows = [
        [
            kind.capitalize(),
            f"{fmean(end['start'] for end in each):.1f}",
            *(_figure([end[way] for end in each]) for way in (AUTOPILOT, *others)),
            *(_figure([end[AUTOPILOT] - end[way] for end in each]) for way in others),
        ]
        for kind, each in ends.items()
        if each
    ]
    _print_table(["Temperament", "At the start", AUTOPILOT, *others, *leads], rows)

    busy, idle = (measures.table(counts[way], usual) for way in (AUTOPILOT, IDLE))
    rows = [[name, busy[name] or "", idle[name] or ""] for name in busy if busy[name] or idle[name]]
    fell = fmean(year["fell"] for year in counts[IDLE])
    rows.append(["Years in which the idle org falls within three turns", "", f"{fell:.1%}"])
    _print_table(["Measure", "All on autopilot", "One org idle"], rows)
    return used


def _equals(start, seeds):
    """Prints what tells the temperaments apart. Returns the actions that were used."""
    given, ratings = defaultdict(Counter), defaultdict(Counter)
    played, used = Counter(), set()
    for seed in seeds:
        year = years.play(start, "", AUTOPILOT, seed)
        used |= {measures.action(year, each.order) for each in year.given}
        for org in start.world.orgs.values():
            orders, sheet = measures.habits(year, org.id)
            given[org.temperament].update(orders)
            ratings[org.temperament].update(sheet)
            played[org.temperament] += 1
    print(f"\nFour equals with no agenda, over {len(seeds)} years.")
    for title, totals in (("Orders a year", given), ("At the end", ratings)):
        names = sorted({name for each in totals.values() for name in each})
        rows = [[n, *(f"{totals[t][n] / played[t]:.1f}" for t in TEMPERAMENTS)] for n in names]
        _print_table([title, *map(str.capitalize, TEMPERAMENTS)], rows)
    return used


def _figure(values):
    return "{:.1f} ± {:.1f}".format(*measures.estimate(values)) if values[1:] else f"{values[0]}"


def _print_table(head, rows):
    print(f"\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def _options():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ruleset", nargs="?", choices=RULESETS, default=next(iter(RULESETS)))
    parser.add_argument("--presets", action="store_true", help="play four presets, not the sample")
    parser.add_argument("--rule", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--years", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first year's")
    parser.add_argument("--equals", type=int, metavar="YEARS", help="play fewer among equals")
    parser.add_argument("--random", action="store_true", help="also compare with random play")
    options = parser.parse_args()
    if options.years < 1 or not all("=" in each for each in options.rule):
        parser.error("--years must be at least 1, and each --rule must be KEY=VALUE")
    return options


if __name__ == "__main__":
    main()
