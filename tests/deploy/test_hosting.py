"""The systemd units, and what the hosting page promises."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.screens.privacy import STORED

ROOT = Path(__file__).parents[2]
LOGINS_A_DAY = 1000
DAY = 24 * 60 * 60


def values(unit, key):
    return re.findall(rf"(?m)^{key}=(.*)", (ROOT / "deploy" / unit).read_text())


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_systemd_accepts_every_line_of_the_units(tmp_path):
    for unit in (ROOT / "deploy").iterdir():  # it wants their program to exist
        text = unit.read_text().replace("/opt/orgturn/.venv/bin/orgturn", sys.executable)
        (tmp_path / unit.name).write_text(text)
    result = subprocess.run(
        ["systemd-analyze", "verify", *tmp_path.iterdir()], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert "orgturn" not in result.stderr, "a misspelt key is only a warning"


def test_a_crash_loop_stays_within_discords_logins_and_a_mistake_starts_none():
    (wait,) = values("orgturn.service", "RestartSec")
    assert DAY / int(wait) < LOGINS_A_DAY
    assert values("orgturn.service", "RestartPreventExitStatus") == ["2"]


@pytest.mark.skipif(sys.platform == "win32", reason="It has another program named find")
def test_only_backups_of_14_days_are_deleted(tmp_path):
    kept = {"orgturn.db": 99, "orgturn-rescued-1.db": 99, "orgturn-backup-1.db": 13.9}
    old = {"orgturn-backup-2.db": 14.1, "orgturn-before-upgrade-1.db": 14.1}
    for name, days in (kept | old).items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - days * DAY,) * 2)
    _, prune = values("orgturn-backup.service", "ExecStart")
    subprocess.run(shlex.split(prune), cwd=tmp_path, check=True)
    assert {file.name for file in tmp_path.iterdir()} == set(kept)


def test_the_privacy_statement_says_what_the_bot_says():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert " ".join(STORED) in page.replace("\n> ", " ")
