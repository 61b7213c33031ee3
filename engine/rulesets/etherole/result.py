"""What came of one action, before it is decided who hears of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.api.dice import Faces
from engine.rulesets.etherole.org import Org


@dataclass(frozen=True)
class Victim:
    org: Org
    defence: Faces
    felt: Sequence[str]
    """The attack as its target sees it without knowing the attacker."""
    news: Sequence[str]


@dataclass(frozen=True)
class Result:
    org: Org
    lines: Sequence[str]
    """For everyone who learns of the action: its dice and changes, and never a total."""
    news: Sequence[str] = ()
    """For the actor and the GM alone."""
    victim: Victim | None = None
