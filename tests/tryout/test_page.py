import re
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from bot.dates import times
from tests.tryout.browser import Visitor, interrupt, needs_the_extra, trying

playwright = pytest.importorskip("playwright.sync_api", reason="It needs the screenshots extra.")
pytestmark = [
    needs_the_extra,
    pytest.mark.skipif(not shutil.which("chromium"), reason="It needs chromium on PATH."),
]


@pytest.fixture
def visit(tmp_path):
    from tests.harness.camera import OFFLINE

    with ExitStack() as stack:

        def visiting(*arguments, **environment):
            tryout = trying(tmp_path, "--no-browser", *arguments, **environment)
            process, address = stack.enter_context(tryout)
            driver = stack.enter_context(playwright.sync_playwright())
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
            page = browser.new_page()
            page.set_default_timeout(90_000)
            stack.callback(stops_cleanly, process)
            return Visitor(page, address)

        yield visiting


def stops_cleanly(process):
    assert interrupt(process) == (0, "")


def end(visitor, way):
    visitor.command("gm end")
    visitor.choose("Choose how", re.compile(rf"^{way}\b"))
    visitor.press(way)


def test_a_whole_turn_with_a_reveal_is_played_by_pressing_what_the_page_says(visit):
    visitor = visit()
    assert "one channel and no DMs" in visitor.latest
    visitor.press("Open my seat")
    visitor.press("Extract")
    visitor.fill("Narration", "The kilns burn all night.")
    visitor.press("Submit")
    assert "Filed: Extract" in visitor.latest

    visitor.become("Ben")
    assert "kilns burn" not in visitor.everything
    visitor.press("Open my seat")
    visitor.press("Warfare")
    visitor.press("Lantern Guild")
    visitor.choose("Strike at", "Territory")
    visitor.press("Submit")
    assert "Filed: Warfare" in visitor.latest

    visitor.resolve()

    visitor.become("Ana")
    assert "The kilns burn all night." in visitor.everything
    assert "Grey Company attacks Lantern Guild's Territory" in visitor.everything
    assert "A Hidden Dock" not in visitor.everything
    visitor.press("Read my report")
    assert "Lantern Guild uncovers a secret" in visitor.everything
    visitor.press("Expose")

    visitor.become("Ben")
    assert "Lantern Guild exposes a secret" in visitor.latest
    assert "A Hidden Dock" in visitor.latest
    assert "private to Lantern Guild" not in visitor.everything


def test_an_export_is_restored_after_deleting_and_the_guide_plays_on_in_it(visit, tmp_path):
    visitor = visit()
    visitor.resolve()
    visitor.command("gm export")
    export = visitor.download(tmp_path)
    end(visitor, "Delete")
    assert "/campaign start" in visitor.latest

    visitor.command("campaign start", name="Second Life", file=export)
    assert "Nobody has a seat yet" in visitor.latest
    visitor.press("Seat Ana and Ben")
    assert "@Ana plays Lantern Guild. @Ben plays Grey Company." in visitor.latest
    visitor.resolve()
    assert "Now: Month 3" in visitor.latest

    visitor.become("Ana")
    visitor.press("Read my report")
    assert "Second Life · private to Lantern Guild" in visitor.everything
    visitor.press("Open my seat")
    assert "Month 3" in visitor.latest


def test_after_archiving_one_press_starts_the_sample_again_and_a_second_is_refused(visit):
    visitor = visit()
    visitor.resolve()
    end(visitor, "Archive")
    visitor.become("Ana")
    visitor.press("Start the sample again")
    assert "Try a turn" in visitor.latest
    visitor.press("Open my seat")
    assert "Month 1" in visitor.latest
    visitor.press("Start the sample again")
    assert "already has a campaign" in visitor.latest


def test_a_deadline_shows_on_this_computers_clock_and_the_guide_names_the_zone(visit):
    visitor = visit(TZ="Asia/Kolkata")
    assert "this computer's time zone, IST" in visitor.latest
    visitor.become("GM")
    visitor.command("gm schedule", zone="UTC", day="Sunday", time="12:00")
    assert re.search(r"Sunday, .* 5:30\sPM", visitor.everything)


def test_a_deadline_that_is_minutes_away_does_not_hold_up_a_press(visit):
    visitor = visit()
    visitor.become("GM")
    soon = datetime.now(UTC) + timedelta(minutes=3)
    visitor.command("gm schedule", zone="UTC", day=f"{soon:%A}", time=times.label(soon.time()))
    assert re.search(r"in \d minutes", visitor.everything)
    visitor.press("Open my seat")
    assert "Month 1" in visitor.latest


def test_an_attack_stops_the_turn_at_defend_and_the_guide_names_only_the_defender(visit):
    visitor = visit("reign")
    visitor.press("Open my seat")
    visitor.choose("Choose an action", re.compile(r"^\W*Raid"))
    visitor.choose("Target", "Ash Riders")
    visitor.press("Submit")
    visitor.resolve()
    assert "Now: Month 1 · Defend" in visitor.latest
    assert re.search("As @Ben, .* answer .*House Varrow", visitor.latest)
    assert "@Ana" not in visitor.latest

    visitor.become("Ben")
    visitor.press("Open my seat")
    assert "by House Varrow" in visitor.latest
    visitor.resolve()
    assert "Now: Month 2" in visitor.latest


def test_the_roll_stops_the_turn_at_allocate_and_the_guide_says_what_the_gm_decides(visit):
    visitor = visit("operations")
    visitor.resolve()
    assert "Now: Season 1 · Allocate" in visitor.latest
    assert "No player has to answer now" in visitor.latest
    assert re.search("As @Ana, .* if you like", visitor.latest)
    assert re.search("As @GM, .* decide for", visitor.latest)
    visitor.resolve()
    assert "Now: Season 2" in visitor.latest


def test_the_sample_of_a_gms_own_system_is_played_by_the_same_guide(visit):
    visitor = visit("custom")
    assert "Ana plays House Varn" in visitor.latest
    visitor.press("Open my seat")
    visitor.choose("Choose an action", "Found a port")
    visitor.press("Submit")
    assert "Filed: Found a port" in visitor.latest

    visitor.resolve()
    assert "Now: Season 2" in visitor.latest
    assert re.search("House Varn.*Found a port", visitor.everything)
