"""The time zone in which the page shows times, as Discord shows each reader their own."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytz

from bot.dates import places


def local_zone() -> str:
    """Python cannot name the local zone, so this finds one with the same offsets for a year."""
    weeks = [datetime.now(UTC) + timedelta(weeks=ahead) for ahead in range(53)]
    ours = {at: at.astimezone().utcoffset() for at in weeks}

    def disagreements(name: str) -> int:
        zone = ZoneInfo(name)
        return sum(at.astimezone(zone).utcoffset() != offset for at, offset in ours.items())

    # The well-known names come first, since an old browser may not know a new one.
    return min([*places.COMMON, *pytz.common_timezones], key=disagreements)
