"""Ties and subsidiaries in words."""

from engine.api.text import listed
from engine.api.wording import Narrator, Wording, Words

from .. import events

WORDING = Wording()

_BECOMES = {"partner": "the partner of", "join": "a subsidiary of", "integrate": "the parent of"}


@WORDING.of
def _offered(event: events.Offered, say: Narrator) -> Words:
    lines = [
        f"🤝 {say.org(event.actor)} offers to be {_BECOMES[event.goal]} {say.org(event.target)}",
        "Tied orgs lend each other Capital at full value",
    ]
    if event.goal == "integrate":
        lines.append("A parent can absorb its subsidiary, which ends that org")
    return Words(lines)


@WORDING.of
def _declined(event: events.Declined, say: Narrator) -> Words:
    phrase = f"declines {say.org(event.target)}'s offer"
    return Words([f"🤝 {say.org(event.actor)} {phrase}"], phrase=phrase)


@WORDING.of
def _tied(event: events.Tied, say: Narrator) -> Words:
    tie = f"{_BECOMES[event.goal]} {say.org(event.target)}"
    return Words([f"🤝 {say.org(event.actor)} becomes {tie}"])


@WORDING.of
def _spawned(event: events.Spawned, say: Narrator) -> Words:
    return Words([f"🏛️ {say.org(event.target)} is founded under {say.org(event.actor)}"])


@WORDING.of
def _unequipped(event: events.Unequipped, say: Narrator) -> Words:
    return Words([f"🙋 {say.org(event.target)} needs Assets and a leader"])


@WORDING.of
def _absorbed(event: events.Absorbed, say: Narrator) -> Words:
    ratings = (f"{asset.title()} {dots}" for asset, dots in event.assets.items())
    question = f"🙋 What does {say.org(event.actor)} gain from {say.org(event.target)}?"
    return Words([question, f"It had {listed([*ratings, *event.special_assets])}"])
