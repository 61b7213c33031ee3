"""Acts and the GM's rulings in words."""

from engine.api.dice import counted_successes, rolled
from engine.api.text import counted_dice, listed
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..org import ASSETS, HUMAN, MATERIAL
from ..phrases import extra_dice, tally

WORDING = Wording()


@WORDING.of
def _called_off(event: events.CalledOff, say: Narrator) -> Words:
    return Words([f"🗺️ {say.org(event.actor)} calls off the sale with {say.org(event.target)}"])


@WORDING.of
def _reordered(event: events.Reordered, say: Narrator) -> Words:
    closed = [f"Closed: {listed(event.closed)}"] if event.closed else []
    moves = f"🗂️ {say.org(event.actor)} moves {event.department} to place {event.place}"
    return Words([moves, *closed])


@WORDING.of
def _dismissed(event: events.Dismissed, say: Narrator) -> Words:
    still = "now" if event.upkeep < event.upkeep_was else "still"
    lines = [
        f"👋 {say.org(event.actor)} lets people go",
        f"{HUMAN}: {event.now}, down from {event.was}",
        f"Upkeep is {still} {event.upkeep} {MATERIAL}",
    ]
    if event.lower_cap is not None:
        lines.append(f"Its limit on extraction falls to {event.lower_cap}")
    return Words(lines, lines[:1], "lets people go", causes={"": "let go"})


@WORDING.of
def _worked(event: events.Worked, say: Narrator) -> Words:
    headline = f"👷 A worker of {say.org(event.actor)} rolls, in {event.department}"
    pool = counted_dice(len(event.roll.faces))
    return Words(
        [
            headline,
            f"{' + '.join(event.traits)}, less {event.penalty}: {pool}",
            f"🎲 {rolled(event.roll)}",
        ],
        [f"{headline}: {counted_successes(event.roll.successes)}"],
    )


@WORDING.of
def _ruled(event: events.Ruled, say: Narrator) -> Words:
    name, causes = say.org(event.target), {"": f"in a {event.how}"}
    if event.how == "robbery":
        line = f"⭐ {name} is robbed of {-event.points} {ASSETS[event.asset]}"
        return Words([line], causes=causes)
    headline = f"⭐ {name} {'suffers a blow' if event.how == 'blow' else 'has a windfall'}"
    change = tally((event.asset, event.points)) or "There was nothing to take"
    return Words([headline, change], causes=causes)


@WORDING.of
def _captured(event: events.Captured, say: Narrator) -> Words:
    causes = {
        "captured": f"captured from {say.name(event.target)}",
        "harm": f"taken by {say.name(event.actor)}",
    }
    headline = f"⭐ {say.org(event.actor)} captures from {say.org(event.target)}"
    change = tally((event.asset, event.points)) or "There was nothing to take"
    return Words([headline, change], causes=causes)


@WORDING.of
def _helped(event: events.Helped, say: Narrator) -> Words:
    return Words([f"⭐ {say.org(event.target)} gets {extra_dice(event.extra, event.roll)}"])
