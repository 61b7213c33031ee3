"""Restructuring in words, and long work of either kind that ends early."""

from engine.api.exalted.calendar import date
from engine.api.exalted.dice import Roll
from engine.api.text import aside, bar, counted, quoted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..phrases import hold_up, needing, reason, schedule, title

WORDING = Wording()


@WORDING.of
def _begun(event: events.RestructuringBegun, say: Narrator) -> Words:
    name, what = say.org(event.actor), title(event.subject)
    terms = aside(hold_up(event.terms) or schedule(event.terms))
    phrase = f"starts to restructure {quoted(what)}"
    lines = [f"🔧 {name} starts to restructure", what, terms]
    brief = [f"🔧 {name} starts to restructure: {what}", *([terms] if event.terms.stalled else [])]
    return Words(lines, brief, phrase)


@WORDING.of
def _stalled(event: events.Stalled, say: Narrator) -> Words:
    head = f"🔧 {say.org(event.actor)} restructures"
    return Words([head, title(event.subject), f"⚠️ {hold_up(event.terms)}"])


@WORDING.of
def _restructured(event: events.Restructured, say: Narrator) -> Words:
    name, what, made = say.org(event.actor), title(event.subject), len(event.rolls)
    lines = [f"🔧 {name} restructures", what]
    if made:
        rolls = f"{Roll(event.rolls[0]).in_words()}," if made == 1 else f"{made} rolls, each"
        lines.append(f"🎲 {rolls} {needing(event.terms.difficulty)}")
    last, goal = date(event.time_of(made - 1)), event.terms.goal
    assert goal
    if event.end == "botched":
        lost = "The progress is lost, and it ends"
        lines += [f"💥 Botched on {last}", lost]
        brief = [f"💥 {name} botches its restructuring: {what}", aside(lost)]
    elif event.end == "done":
        objection = aside("Someone may object. The GM says who.")
        lines += [f"✅ Done on {last}", objection]
        brief = [f"✅ {name} finishes restructuring: {what}", objection]
    else:
        so_far = f"{bar(event.progress[-1], goal)} progress"
        lines += [so_far, aside(f"Next roll: {date(event.time_of(made))}")]
        gained = f"+{event.progress[-1] - event.progress[0]} in {counted(made, 'roll')}"
        brief = [f"🔧 {name} restructures: {what}", f"{so_far}, {gained}"]
    details = [
        f"{date(event.time_of(number))}: {Roll(faces).in_words()} · progress {progress}/{goal}"
        for number, (faces, progress) in enumerate(
            zip(event.rolls, event.progress[1:], strict=False)
        )
    ]
    return Words(lines, brief, details=details if made > 1 else ())


@WORDING.of
def _dropped(event: events.Dropped, say: Narrator) -> Words:
    what = "an audit" if event.work == "audit" else "a restructuring"
    what = title(event.subject) if event.subject else what
    why = reason(event.obstacle, say.name(event.target or event.actor))
    return Words([f"🚫 {say.org(event.actor)} drops {what}", why])


@WORDING.of
def _abandoned(event: events.Abandoned, say: Narrator) -> Words:
    if event.subject:
        what, lost = title(event.subject), f"Its {event.progress} progress is lost"
    else:
        what, lost = f"Audit of {say.name(event.target or event.actor)}", "It ends without a roll"
    lines = [f"🚫 {say.org(event.actor)} abandons long work", what, lost]
    return Words(lines, phrase=f"abandons {quoted(what)}")


@WORDING.of
def _goal_set(event: events.GoalSet, say: Narrator) -> Words:
    head = f"🔧 {say.org(event.target)}: {title(event.subject)}"
    return Words([head, f"Its goal is {event.goal} progress"])
