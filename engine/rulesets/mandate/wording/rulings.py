"""The GM's rulings on projects and Special Assets, in words."""

from engine.api.forms import describe, questions
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..orders import Modifiers

WORDING = Wording()


@WORDING.of
def _complicated(event: events.Complicated, say: Narrator) -> Words:
    headline = f"📜 The GM rules on {say.org(event.target)}'s {event.project.worded(say.name)}"
    return Words([headline, *describe(questions(Modifiers), event.modifiers.model_dump())])


@WORDING.of
def _vetoed(event: events.Vetoed, say: Narrator) -> Words:
    return Words([f"📜 The GM vetoes {say.org(event.target)}'s {event.project.worded(say.name)}"])


@WORDING.of
def _secured(event: events.Secured, say: Narrator) -> Words:
    return Words([f"🙋 What does {say.org(event.actor)} gain from this project?"])


@WORDING.of
def _granted(event: events.Granted, say: Narrator) -> Words:
    return Words([f"💎 {say.org(event.target)} gains {event.name}"])
