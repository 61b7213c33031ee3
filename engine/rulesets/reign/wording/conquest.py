"""Conquest and its spoils in words."""

from engine.api.text import counted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..qualities import tally

WORDING = Wording()


@WORDING.of
def _conquered(event: events.Conquered, say: Narrator) -> Words:
    return Words([f"🏴 {say.org(event.actor)} conquers {say.org(event.target)}"])


@WORDING.of
def _restored(event: events.Restored, say: Narrator) -> Words:
    return Words([f"🌅 {say.org(event.actor)} rises again"])


@WORDING.of
def _spoils_won(event: events.SpoilsWon, say: Narrator) -> Words:
    source = f" from {say.name(event.target)}" if event.target else ""
    terms = "+1 to two qualities, or +2 to one if the GM agrees"
    if event.points == 1:
        terms = "+1 to a quality that the conquest explains"
    return Words([f"🏆 {say.org(event.actor)} wins spoils{source}", terms])


@WORDING.of
def _no_spoils(event: events.NoSpoils, say: Narrator) -> Words:
    reason = f"{say.name(event.target)} was half its size or less"
    return Words([f"🏆 No spoils for {say.org(event.actor)}", reason])


@WORDING.of
def _spoils_taken(event: events.SpoilsTaken, say: Narrator) -> Words:
    headline, gains = f"🏆 {say.org(event.actor)} takes its spoils", tally(event.gains)
    return Words(
        [headline, f"{gains} for good"],
        [f"{headline}: {gains}"],
        f"takes spoils ({gains})",
        causes={"": "as spoils"},
    )


@WORDING.of
def _spoils_forgone(event: events.SpoilsForgone, say: Narrator) -> Words:
    headline = f"🏆 {say.org(event.actor)} takes no spoils"
    loss = f"It gives up {counted(event.points, 'quality point')} for good"
    return Words([headline, loss], [headline], "takes no spoils")
