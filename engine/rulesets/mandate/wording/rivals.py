"""What others see of a project, in words."""

from engine.api.exalted.dice import Roll
from engine.api.text import aside, listed
from engine.api.wording import Narrator, Wording, Words

from .. import events

WORDING = Wording()

_STAGES: dict[events.Stage, tuple[str, str]] = {
    "begun": ("🏗️", "begins"),
    "offering": ("🏗️", "prepares an offer"),
    "in_force": ("✅", "puts in force"),
    "completed": ("✅", "completes"),
    "offered": ("🤝", "makes its offer, and awaits an answer"),
    "failed": ("❌", "fails"),
    "ended": ("⏹️", "ends"),
    "revealed": ("📣", "is found at work"),
}
_PHRASES = {"offering": "{verb} ({title})", "in_force": "has {title} in force"}


@WORDING.of
def _announced(event: events.Announced, say: Narrator) -> Words:
    (icon, verb), title = _STAGES[event.stage], event.project.worded(say.name)
    how = "secretly " if event.secret else ""
    verb = how + verb
    news = f"{say.org(event.actor)} {verb}: {title}"
    strikes = event.project.hostile and event.stage in ("begun", "completed")
    phrase = _PHRASES.get(event.stage, "{verb} {title}").format(verb=verb, title=title)
    if (event.stage, event.project.action) == ("completed", "grow") and event.project.asset:
        phrase = f"{how}raises its {event.project.asset.title()}"
    return Words([f"{icon} {news}"], [f"{'⚔️' if strikes else icon} {news}"], phrase)


@WORDING.of
def _searched(event: events.Searched, say: Narrator) -> Words:
    result = f"found by {listed(map(say.name, event.finders))}" if event.finders else "not found"
    return Words(
        [f"🔎 {say.org(event.actor)}'s secret {event.project.worded(say.name)} is {result}"],
        details=[
            f"{say.name(event.actor)} hides: {Roll(event.hiding)}",
            *(f"{say.name(rival)} seeks: {Roll(faces)}" for rival, faces in event.seeking.items()),
        ],
    )


@WORDING.of
def _discovered(event: events.Discovered, say: Narrator) -> Words:
    title = event.project.worded(say.name)
    found = f"🔎 You find a secret project of {say.org(event.actor)}: {title}"
    advice = "They do not know. While it runs, you can attack or contest it."
    return Words([found, advice], [found, aside(advice)])


@WORDING.of
def _project_found(event: events.ProjectFound, say: Narrator) -> Words:
    title = event.project.worded(say.name)
    return Words([f"🔎 A secret project of {say.org(event.actor)}: {title}"])
