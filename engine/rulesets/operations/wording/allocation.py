"""The Allocate step in words, with what it does to Morale."""

from collections.abc import Sequence

from engine.api.exalted.dice import counted_successes
from engine.api.text import aside, bold, listed, quoted, shorten
from engine.api.wording import Narrator, Wording, Words

from .. import events, phrases

WORDING = Wording()

MOST_NAMED = 4
"""How many activities a report's line names. The history has them all."""

WITHOUT_CONTROL: dict[events.Authority, str] = {
    "wishes": "Nobody had control, but its wishes were followed",
    "gm": "Nobody had control, so the GM decided",
    "nobody": "Nobody had control, so it was business as usual",
}


@WORDING.of
def _worked(event: events.Worked, say: Narrator) -> Words:
    name, results = say.org(event.actor), event.results
    seen = [f"{each.name} · {bold(counted_successes(each.effect))}" for each in results]
    phrase = f"works on {_activities(results)}" if results else "is seen to do nothing of note"
    lines = [f"🏛️ {name}", *(seen or [aside("Nothing of note")])]
    return Words(lines, [f"🏛️ {name} {phrase}"], phrase)


@WORDING.of
def _allocated(event: events.Allocated, say: Narrator) -> Words:
    """In brief, it adds to what the org has read of its open activities."""
    name, activities = say.org(event.actor), event.spending.activities
    why = [aside(WITHOUT_CONTROL[event.decided_by])] if event.decided_by != "control" else []
    if event.unmet:
        why.append(aside(shorten(f"It had wished to spend {phrases.wishes(event.unmet)}", 300)))
    lines = [
        f"📋 {name} allocates {counted_successes(event.successes)}",
        *why,
        *([aside("Cut to fit the roll")] if event.cut else []),
        *phrases.spending(event.spending),
        phrases.morale(event.morale),
    ]
    brief, deeds = [], []
    if hidden := [each for each in activities if each.secret]:
        deeds.append(f"works in secret on {_activities(hidden)}")
        brief.append(f"🔒 {name} {deeds[0]}")
    halved = (each for each in activities if each.effect < each.spent)
    brief += (aside(f"{quoted(each.name)}: {phrases.halved(each)}") for each in halved)
    if event.cut:
        brief.append(f"⚠️ {name} rolled too few successes for every activity, so some are cut")
    if event.unmet:
        deeds.append("does not get its wishes")
        brief += [f"⚠️ {name} {deeds[-1]}", *why]
    return Words(lines, brief, ", ".join(deeds), causes={"": "for paying Maintenance"})


def _activities(results: Sequence[events.Result]) -> str:
    first, *others = results[:MOST_NAMED]
    named = [f"{quoted(first.name)} ({counted_successes(first.effect)})"]
    named += (f"{quoted(each.name)} ({each.effect})" for each in others)
    more = len(results) - len(named)
    return listed([*named, f"{more} more"] if more else named)


@WORDING.of
def _neglected(event: events.Neglected, say: Narrator) -> Words:
    lines = [f"⚠️ {say.org(event.target)} is {counted_successes(event.short)} short of Maintenance"]
    causes = {"": "for unpaid Maintenance"}
    if event.morale.collapses:
        return Words(lines, [*lines, phrases.morale(event.morale)], causes=causes)
    return Words([*lines, aside("Neglect brings problems. The GM says what.")], causes=causes)


@WORDING.of
def _collapsed(event: events.Collapsed, say: Narrator) -> Words:
    return Words([f"💀 {say.org(event.target)} collapses into chaos"])


@WORDING.of
def _revived(event: events.Revived, say: Narrator) -> Words:
    return Words([f"🌅 {say.org(event.target)} rises again"])


@WORDING.of
def _rallied(event: events.Rallied, say: Narrator) -> Words:
    line = f"{say.org(event.target)} starts again with Morale {event.morale}"
    return Words([line], causes={"": "on rising again"})
