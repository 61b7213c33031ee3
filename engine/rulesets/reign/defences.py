"""The kinds of defence, each named for what it meets."""

from typing import Literal, NamedTuple

from .qualities import Pair

Kind = Literal["attack", "espionage", "unconventional", "inquiry", "policing"]


class Defence(NamedTuple):
    meets: str
    uses: Pair


DEFENCES: dict[Kind, Defence] = {
    "attack": Defence("open attack", ("might", "territory")),
    "espionage": Defence("espionage", ("influence", "territory")),
    "unconventional": Defence("unconventional warfare", ("might", "sovereignty")),
    "inquiry": Defence("inquiries", ("influence", "treasure")),
    "policing": Defence("policing", ("influence", "might")),
}
