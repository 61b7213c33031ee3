from tests.benchmarks.autopilot import measures, years

YEARS = 8


def test_the_autopilot_ends_a_year_clearly_better_off_than_random_play(ruleset):
    [start] = years.of_sample(ruleset, {})
    orgs = list(start.world.orgs)

    def end(way, seed):
        return measures.end_of(years.play(start, orgs[seed % len(orgs)], way, seed))

    leads = [end(years.AUTOPILOT, seed) - end(years.RANDOM, seed) for seed in range(YEARS)]
    lead, uncertainty = measures.estimate(leads)
    assert lead > uncertainty
