"""What a worker is asked to do. Campaigns travel as their saves.

The bot imports this module to name a job, so matplotlib is imported only inside one.
"""

import time
from collections.abc import Iterable, Sequence
from math import ceil

from bot.charts import words
from bot.charts.comparison import Comparison
from bot.charts.words import Series, Trend
from bot.widgets.screen import Attachment
from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, OrgId, Seat
from engine.base.model import Refusal
from engine.play import forecast
from engine.play.campaign import Campaign
from engine.play.forecast import Forecast, Future

ORGS_A_PICTURE = 9
"""Discord shrinks a taller picture until its text cannot be read."""
LINES_A_PICTURE = 6
PAIRS_A_PICTURE = 5
RATINGS_A_PICTURE = 6
MAX_PICTURES = 10


def play(
    saves: Sequence[str], length: int, dice: Dice, numbers: range, seconds: float
) -> list[list[Future]]:
    """For each number, every save's future on the same dice. As many as there is time for."""
    campaigns, end = list(map(Campaign.model_validate_json, saves)), time.monotonic() + seconds
    played = []
    for number in numbers:
        played.append([forecast.future(each, length, dice.at(number)) for each in campaigns])
        if time.monotonic() >= end:
            break
    return played


def summarise(
    saves: Sequence[str], length: int, played: Sequence[Sequence[Future]]
) -> list[Forecast]:
    return [
        forecast.summarise(Campaign.model_validate_json(save), length, futures)
        for save, *futures in zip(saves, *played, strict=True)
    ]


def forecast_chart(result: Forecast) -> list[Attachment]:
    from bot.charts import drawing

    return [
        Attachment(
            f"forecast-{number}.png",
            drawing.forecast(result, places),
            words.forecast_alt(result, places),
        )
        for number, places in enumerate(_split(len(result.prospects), ORGS_A_PICTURE), 1)
    ]


def comparison_chart(both: Comparison) -> list[Attachment]:
    from bot.charts import drawing

    return [
        Attachment(
            f"comparison-{number}.png",
            drawing.comparison(both, places),
            words.comparison_alt(both, places),
        )
        for number, places in enumerate(_split(len(both.pairs), PAIRS_A_PICTURE), 1)
    ]


def known_series(campaigns: Iterable[Campaign], seat: Seat, org: OrgId) -> Series:
    """An org's ratings and tracks, in the turns when the seat could see them.

    Its own chart has the world's tracks too. The present comes first, and names each track.
    """
    series: Series = {}
    name = None
    for campaign in campaigns:
        world, name = campaign.world, name or campaign.world.house.name
        if org not in world.orgs:
            continue
        viewer = seat if seat == GM or seat in world.orgs else PUBLIC
        shown = campaign.sheet(org) if seat in (GM, org) else campaign.profile(org, viewer)
        shared = world.tracks_of("", viewer) if seat in (GM, org) else {}
        for key, value in {**shown.ratings, **world.tracks_of(org, viewer), **shared}.items():
            series.setdefault(name(key), {})[world.turn] = value
    return {name: dict(sorted(turns.items())) for name, turns in series.items()}


def sheet_chart(past: Iterable[Campaign], seat: Seat, org: OrgId) -> list[Attachment]:
    from bot.charts import drawing

    series = known_series(past, seat, org)
    if not series:
        raise Refusal("You know none of that org's ratings, so there is nothing to chart.")
    # Tracks that have been removed come last, and there may be any number of them.
    every = list(series.items())[: RATINGS_A_PICTURE * MAX_PICTURES]
    parts = (dict(every[at.start : at.stop]) for at in _split(len(every), RATINGS_A_PICTURE))
    return [
        Attachment(f"ratings-{number}.png", drawing.ratings(part), words.ratings_alt(part))
        for number, part in enumerate(parts, 1)
    ]


def trends(past: Iterable[Campaign]) -> tuple[str, list[Trend]]:
    """The measure of fortune, and its course for each org still in the game, the greatest first."""
    campaigns = iter(past)
    now = next(campaigns)
    if not (fortunes := forecast.fortunes(now)):
        raise Refusal("No org has ratings, so there is nothing to chart.")
    courses = {org: {now.world.turn: fortune.amount} for org, fortune in fortunes.items()}
    for campaign in campaigns:
        for org, fortune in forecast.fortunes(campaign).items():
            if org in courses:
                courses[org][campaign.world.turn] = fortune.amount
    ranked = sorted(fortunes, key=lambda org: -fortunes[org].amount)
    return fortunes[ranked[0]].measure, [Trend(now.world.name_of(o), courses[o]) for o in ranked]


def standings_chart(past: Iterable[Campaign]) -> list[Attachment]:
    """`past` begins with the campaign as it is now."""
    from bot.charts import drawing

    measure, every = trends(past)
    return [
        Attachment(
            f"standings-{number}.png",
            drawing.standings(measure, every, places),
            words.standings_alt(measure, [every[place] for place in places]),
        )
        for number, places in enumerate(_split(len(every), LINES_A_PICTURE), 1)
    ]


def _split(count: int, most: int) -> list[range]:
    """As few pictures as will do, filled evenly."""
    pages = ceil(count / most)
    return [range(count * n // pages, count * (n + 1) // pages) for n in range(pages)]
