"""What a company does in each action."""

from typing import NamedTuple


class Verb(NamedTuple):
    icon: str
    does: str
    to_do: str
    """A target's name follows both forms."""
    otherwise: str = ""
    """What stands in for a target that is optional."""

    def doing(self, target: str) -> str:
        return f"{self.does} {target or self.otherwise}".rstrip()

    def aiming(self, target: str) -> str:
        return f"{self.to_do} {target or self.otherwise}".rstrip()


VERBS = {
    "raid": Verb("⚔️", "raids", "raid"),
    "annex": Verb("⚔️", "invades", "invade"),
    "symbolic": Verb("⚔️", "makes a show of force against", "make a show of force against"),
    "preempt": Verb("⚔️", "strikes at the forces of", "strike the forces of"),
    "unconventional": Verb("🗡️", "secretly strikes at", "undermine"),
    "inform": Verb("👂", "gathers news of", "gather news of", "the world"),
    "spy": Verb("🕵️", "spies on", "spy on"),
    "plant_spy": Verb("🕵️", "sends a spy into", "plant a spy in"),
    "change_minds": Verb("🕵️", "works on opinion in", "change minds in"),
    "counter_spy": Verb("🔎", "hunts for the spies of", "hunt for the spies of"),
    "police": Verb("⚖️", "cracks down on", "crack down on", "crime"),
    "culture": Verb("🎭", "improves its culture", "improve its culture"),
    "stature": Verb("👑", "courts renown", "rise in stature"),
    "train": Verb("🏹", "trains and levies troops", "train troops"),
}
