"""Audits in words."""

from engine.api.exalted.calendar import date
from engine.api.exalted.dice import Roll
from engine.api.facts import Event
from engine.api.text import aside, shorten
from engine.api.wording import Narrator, Wording, Words

from .. import entries, events
from ..org import Findings
from ..phrases import needing

WORDING = Wording()


@WORDING.of
def _begun(event: events.AuditBegun, say: Narrator) -> Words:
    return _starts(event, say)


@WORDING.of
def _scheduled(event: events.AuditScheduled, say: Narrator) -> Words:
    return _starts(event, say, aside(f"It rolls on {date(event.due)}"))


def _starts(event: Event, say: Narrator, *more: str) -> Words:
    phrase = f"starts to audit {_whom(event, say)}"
    return Words([f"🔍 {say.org(event.actor)} {phrase}", *more], phrase=phrase)


@WORDING.of
def _audited(event: events.Audited, say: Narrator) -> Words:
    thrown = f"🎲 {Roll(event.faces).in_words()}, {needing(event.difficulty)}"
    lines = [_audits(event, say), thrown, aside(f"On {date(event.time)}"), _result(event)]
    return Words(lines, [_headline(event, say), *_asks(event)])


@WORDING.of
def _reported(event: events.Reported, say: Narrator) -> Words:
    lines = [_audits(event, say), f"🎲 {Roll(event.faces).in_words()}", _result(event)]
    brief = [_headline(event, say)]
    if found := event.findings:
        lines += [*entries.ratings(found), *entries.headed(found, say.name)]
        brief += _in_brief(found)
        brief.append(aside(f"All that it found is on {say.name(event.target)}'s sheet"))
    return Words(lines, [*brief, *_asks(event)])


@WORDING.of
def _sheet_found(event: events.SheetFound, say: Narrator) -> Words:
    headline, found = f"🔍 An audit of {say.org(event.actor)}", event.findings
    lines = [headline, *entries.ratings(found), *entries.headed(found, say.name)]
    return Words(lines, [headline, *_in_brief(found)])


def _in_brief(found: Findings) -> list[str]:
    abilities = [shorten(" · ".join(entries.abilities(found)), 200)] if found.abilities else []
    return [*entries.ratings(found), *abilities]


def _whom(event: Event, say: Narrator) -> str:
    return say.name(event.target) if event.target else "itself"


def _audits(event: Event, say: Narrator) -> str:
    return f"🔍 {say.org(event.actor)} audits {_whom(event, say)}"


def _headline(event: events.AuditRoll, say: Narrator) -> str:
    return f"{_audits(event, say)}, {'and succeeds' if event.success else 'but learns nothing'}"


def _result(event: events.AuditRoll) -> str:
    return "✅ It succeeds" if event.success else "It fails: too few successes. Nothing is learned."


def _asks(event: Event) -> list[str]:
    return ["Its question for the GM:"] if event.narration else []
