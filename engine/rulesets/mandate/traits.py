"""The five Assets, and the leaders whose traits are rolled."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from engine.api.forms import Model, Name, Phrase

MAX_DOTS = 10
MAX_CAPITAL = 100

Asset = Literal["size", "influence", "competence", "reach", "wealth"]
Attribute = Literal["charisma", "manipulation", "intelligence"]
Ability = Literal["bureaucracy", "socialize", "war"]
ASSETS: tuple[Asset, ...] = get_args(Asset)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ABILITIES: tuple[Ability, ...] = get_args(Ability)

Dots = Annotated[int, Field(ge=0, le=MAX_DOTS)]


class Leader(Model):
    name: Name
    role: Phrase = ""
    authority: Annotated[bool, Field(description="May order Leadership Actions.")] = True
    charisma: Dots = 1
    manipulation: Dots = 1
    intelligence: Dots = 1
    bureaucracy: Dots = 0
    socialize: Dots = 0
    war: Dots = 0

    def dots(self, trait: Attribute | Ability) -> int:
        return int(getattr(self, trait))
