import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.tryout.zone import local_zone


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="It needs to change the process's zone.")
@pytest.mark.parametrize("name", ["UTC", "Europe/London", "America/Phoenix", "Australia/Lord_Howe"])
def test_the_pages_zone_keeps_this_computers_time_in_summer_and_in_winter(name):
    try:
        with pytest.MonkeyPatch.context() as patched:
            patched.setenv("TZ", name)
            time.tzset()
            found = ZoneInfo(local_zone())
    finally:
        time.tzset()
    for month in range(12):
        at = datetime.now(UTC) + timedelta(weeks=4 * month)
        assert at.astimezone(found).utcoffset() == at.astimezone(ZoneInfo(name)).utcoffset()
