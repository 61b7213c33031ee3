"""A secret action in words, as its target comes to know it."""

from engine.api.text import counted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..defences import DEFENCES
from ..qualities import tally

WORDING = Wording()


@WORDING.of
def _defended(event: events.Defended, say: Narrator) -> Words:
    lines = _lines(event, say)
    return Words(lines, [f"{lines[0]} by someone unknown"])


@WORDING.of
def _struck(event: events.Struck, say: Narrator) -> Words:
    loss = f"loses 1 {event.quality.title()}"
    return Words(
        _lines(event, say, f"{say.name(event.target)} {tally({event.quality: -1})}"),
        [f"🗡️ Someone secretly strikes at {say.org(event.target)}, which {loss}"],
        causes={"loss": "lost to someone unknown"},
    )


@WORDING.of
def _caught(event: events.Caught, say: Narrator) -> Words:
    spy = say.org(event.actor)
    return Words(
        _lines(event, say, f"Stopped: it was {spy}", "Any spies of theirs are removed"),
        [f"🛡️ {say.org(event.target)} stops espionage by {spy}, and removes any spies of theirs"],
    )


@WORDING.of
def _spies_lost(event: events.SpiesLost, say: Narrator) -> Words:
    loss = f"loses {counted(event.spies, 'spy', 'spies')} in {say.org(event.actor)}"
    return Words(_lines(event, say, f"It {loss}"), [f"🔎 {say.org(event.target)} {loss}"])


def _lines(event: events.Felt, say: Narrator, *result: str) -> list[str]:
    verb = "defends against" if event.defence else "suffers from"
    return [
        f"🛡️ {say.org(event.target)} {verb} {DEFENCES[event.against].meets}",
        *([f"🎲 Rolls {event.defence}"] if event.defence else []),
        *result,
    ]
