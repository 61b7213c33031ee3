import io
import sys

import pytest

from bot.terminal import chronicle, forecasting
from tests.bot.border import SCENARIO

QUICK = ("forecast", SCENARIO, "--futures", 3, "--turns", 2)


def test_a_forecast_lists_every_org_and_saves_a_chart(orgturn, tmp_path):
    result = orgturn(*QUICK, "--seed", 1, "--chart", tmp_path / "chart.png")

    assert "3 futures of 2 turns" in result.stdout
    assert all(name in result.stdout for name in ("Iron Pact 20", "Red Hand 17", "Blue Sail 16"))
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert orgturn(*QUICK, "--seed", 1).stdout == result.stdout


def test_a_chart_that_cannot_be_saved_still_leaves_the_figures(orgturn, tmp_path):
    result = orgturn(*QUICK, "--chart", tmp_path / "missing" / "chart.png")

    assert result.exit_code == 2
    assert "Cannot write" in result.stderr
    assert "Iron Pact" in result.stdout


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_drawn_on_a_terminal_and_nowhere_else(monkeypatch, capsys, is_terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(sys, "stderr", stream := Stream())

    forecasting.play(chronicle.of_file(SCENARIO, None).end, 1, 2, 60, seed=1)

    assert "2/2" in stream.getvalue() if is_terminal else stream.getvalue() == ""
    assert capsys.readouterr().out == ""
