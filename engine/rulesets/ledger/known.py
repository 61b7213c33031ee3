"""What a seat may know of the world. Of a rival, that is its name and description."""

from engine.api import ruleset, world

from .org import Org, Rules

Known = world.Known[Rules, Org]
profile, known = ruleset.plain_profile, ruleset.plain_known
