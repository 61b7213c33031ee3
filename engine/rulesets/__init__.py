"""The list of rulesets. The first is the default.

Each book's folder has the same files for the same jobs, which `engine.api.folder` joins into a
ruleset. Any other file is one rule of that game. `custom` is small enough to list its own parts.

    org        the house rules, a sheet and the world
    orders     what can be filed
    known      what a seat may know
    sheet      a sheet, for people and for scenarios
    forms      the slots, and what each seat can do now
    review     an order's receipt, or its refusal
    odds       an order's chances
    autopilot  what each order is worth to an org that nobody plays
    turn       one step, resolved
    events     what can happen, as data
    wording    each event in words
    acts       what takes effect at once, each with its rule
    rulings    the GM's acts
    settling   what follows a GM's edit
    presets    ready-made orgs
    help       help topics and terms
"""

from typing import Any

from engine.api.ruleset import Ruleset
from engine.rulesets import custom, etherole, ledger, mandate, operations, reign

_ALL: list[Ruleset[Any, Any]] = [
    etherole.RULESET,
    ledger.RULESET,
    reign.RULESET,
    operations.RULESET,
    mandate.RULESET,
    custom.RULESET,
]

RULESETS = {ruleset.name: ruleset for ruleset in _ALL}
