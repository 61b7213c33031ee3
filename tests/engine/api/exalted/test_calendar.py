from engine.api.exalted.calendar import DAY, HOUR, MONTH, SEASON, WEEK, YEAR, date, span


def test_a_year_is_five_seasons_of_three_months_of_28_days():
    assert [each // DAY for each in (WEEK, MONTH, SEASON, YEAR)] == [7, 28, 84, 420]


def test_a_span_is_told_in_its_two_largest_units():
    spans = [span(each) for each in (0, HOUR, 4 * YEAR, MONTH + 2 * WEEK + DAY)]
    assert spans == ["no time", "1 hour", "4 years", "1 month, 2 weeks"]


def test_midnight_belongs_to_the_day_that_it_ends():
    assert {date(0), date(HOUR), date(DAY)} == {"month 1, day 1"}
    assert (date(MONTH), date(MONTH + HOUR)) == ("month 1, day 28", "month 2, day 1")
    assert date(YEAR + DAY) == "month 16, day 1"
