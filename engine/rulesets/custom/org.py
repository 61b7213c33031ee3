"""The house rules, and an org that is only a name. Its numbers are all tracks."""

from typing import Annotated

from pydantic import Field

import engine.api.org
import engine.api.world
from engine.api.covert import Reveals
from engine.api.facts import OrgId
from engine.api.forms import Model, Name


class Rules(Model):
    orders: Annotated[
        int, Field(ge=1, le=5, title="Orders a turn", description="For each org, 1 to 5.")
    ] = 1
    turn: Annotated[Name, Field(title="A turn is called", description="Such as Season.")] = "Turn"
    reveals: Reveals = "finder"


class Org(engine.api.org.Org): ...


class World(engine.api.world.World[Rules, Org]):
    """A step is one round, in which each org plays one order."""

    turn_order: tuple[OrgId, ...] = ()
    """Empty until the turn's first round. Rerolling a later round must not change it."""


Known = engine.api.world.Known[Rules, Org]
