"""An org's own affairs in words: its projects, its losses and its Capital."""

from engine.api.exalted.dice import counted_successes
from engine.api.text import aside, bold, counted, quoted, signed
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..goals import Goal
from ..obstacles import explained
from ..phrases import how_far, requirements
from ..records import Ending, Posting
from . import rolls

WORDING = Wording()
ROLLS_SHOWN = 3

_ENDINGS = {
    Ending.SUCCESS: ("✅", "Complete"),
    Ending.OFFERED: ("🤝", "The offer is made"),
    Ending.UNDERFUNDED: ("❌", "It finished short of Capital, so it fails"),
    Ending.BOTCH: ("❌", "A botch (no successes, and a 1) ends it"),
    Ending.HALTED: ("⏹️", "Halted"),
    Ending.ABANDONED: ("⏹️", "Abandoned"),
    Ending.MOOT: ("⏹️", "Called off"),
}
_REFORMS: dict[Goal, str] = {
    "add_intimacy": "Gains {quoted}",
    "alter_intimacy": "Now holds {quoted}",
    "remove_intimacy": "Lets go of {quoted}",
    "motivation": "Now exists for {quoted}",
    "empower": "{name} gains authority",
    "demote": "{name} loses authority",
}
_CAUSES = {
    "committed": "put into projects",
    "refund": "back from projects",
    "dot": "with higher Assets",
    "trimmed": "over the new maximum",
}


@WORDING.of
def _worked(event: events.Worked, say: Narrator) -> Words:
    title = event.project.worded(say.name)
    icon, how = ("🤫", ", in secret") if event.secret else ("🏗️", "")
    headline = f"{icon} {say.org(event.actor)} · {title}{how}"
    thrown = list(map(rolls.in_full, event.rolls))
    early, late = thrown[:-ROLLS_SHOWN], thrown[-ROLLS_SHOWN:]
    lines = [
        headline,
        *_opening(event),
        *([aside(f"{counted(len(early), 'earlier roll')} in the history")] if early else []),
        *late,
        *([f"{_ENDINGS[event.ending][0]} {_ending(event, say)}"] if event.ending else []),
        *_effects(event, say),
        *([how_far(event.progress)] if event.progress else []),
    ]
    # The GM's report has secrets and attacks too, so those must say whose they are.
    lead = headline if event.secret or event.project.attack else f"{icon} {bold(title)}"
    phrase = f"secretly {'begins' if event.start else 'works on'} {title}" if event.secret else ""
    return Words(lines, _brief(event, lead, say), phrase, early, {"": f"from {title}"} | _CAUSES)


def _brief(event: events.Worked, lead: str, say: Narrator) -> list[str]:
    """It leaves refunds to the books and, after an announcement, says only what that did not."""
    kept = tuple(each for each in event.postings if each.holding != "refund")
    effects = _effects(event.but(postings=kept), say)
    state = [_ending(event, say)] if event.ending else _state(event)
    if not event.announced:
        first, *rest = (*state, *effects)
        return [f"{lead}: {first}", *([aside(" · ".join(rest))] if rest else [])]
    if event.ending in (Ending.SUCCESS, Ending.OFFERED):
        return [aside(" · ".join(effects or _effects(event, say) or state))]
    line = " · ".join([*state, *effects])
    return [line if event.ending else aside(line)]


def _state(event: events.Worked) -> list[str]:
    parts, progress = [], event.progress
    if progress and progress.cumulative:
        gain = sum(each.points or 0 for each in event.rolls)
        change = "planned" if event.rolls[-1].result == "planned" else signed(gain)
        parts.append(f"{progress.done}/{progress.cumulative} ({change})")
    elif event.rolls:
        parts.append(rolls.summed_up(event.rolls, contest=event.project.action == "contest"))
    if lost := sum(each.contested for each in event.rolls):
        parts.append(f"contested, which cost it {counted_successes(lost)}")
    if (start := event.start) and (start.capital or not parts):
        needs = f", needs {start.cost}" if start.cost != start.capital else ""
        parts.append(f"begun with {start.capital} Capital{needs}")
    if event.added:
        parts.append(f"{sum(event.added)} more Capital committed")
    return parts


def _opening(event: events.Worked) -> list[str]:
    lines = []
    if start := event.start:
        needs = requirements(start.difficulty, start.cumulative, attack=event.project.attack)
        lines = [f"Begun with {start.capital} Capital, needs {start.cost}", aside(". ".join(needs))]
    return [*lines, *(f"{points} more Capital committed" for points in event.added)]


def _ending(event: events.Worked, say: Narrator) -> str:
    why = f": {explained(event.obstacle, say.name)}" if event.obstacle else ""
    return _ENDINGS[event.ending][1] + why if event.ending else ""


def _effects(event: events.Worked, say: Narrator) -> list[str]:
    lines = ["Its temporary Capital has run its season"] if event.lapsed else []
    lines += ["The borrower has lost some"] if event.borrower_lost else []
    lines += map(_posted, event.postings)
    if event.ground:
        lines.append(f"Its Reach now lies in {event.ground}")
    if reform := event.reformed:
        lines.append(_REFORMS[reform.goal].format(name=reform.name, quoted=quoted(reform.name)))
    if event.sabotage is not None:
        lines.append(f"Its target needs {event.sabotage} more Capital")
    if event.ending is Ending.OFFERED:
        lines.append(f"Nothing changes unless {say.name(event.target)} agrees")
    return lines


def _posted(posting: Posting) -> str:
    match posting.holding:
        case "refund":
            return f"{posting.by} Capital back in reserve"
        case "capital":
            return f"{signed(posting.by)} Capital"
        case "temporary" | "borrowed":
            return f"{signed(posting.by)} {posting.holding} Capital"
    return f"{signed(posting.by)} {posting.holding.title()}, now {posting.now}"


@WORDING.of
def _not_started(event: events.NotStarted, say: Narrator) -> Words:
    headline = f"⚠️ {say.org(event.actor)} · {event.label} does not start"
    return Words([headline, explained(event.obstacle, say.name)])


def _hand(event: events.Attacked | events.Sabotaged, say: Narrator) -> str:
    return say.name(event.actor) if event.actor else "an unknown hand"


@WORDING.of
def _attacked(event: events.Attacked, say: Narrator) -> Words:
    hand = _hand(event, say)
    harm = list(map(_posted, event.postings)) or [f"No {event.asset.title()} to lose"]
    return Words(
        [f"💥 {say.org(event.target)} · Attacked by {hand}", *harm],
        [f"💥 Attacked by {hand}: {' · '.join([bold(harm[0]), *harm[1:]])}"],
        causes={"": f"destroyed by {hand}"} | _CAUSES,
    )


@WORDING.of
def _sabotaged(event: events.Sabotaged, say: Narrator) -> Words:
    title, hand = event.project.worded(say.name), _hand(event, say)
    needs = f"now needs {event.cost} Capital"
    return Words(
        [f"💥 {say.org(event.target)} · {title}", f"Sabotaged by {hand}", f"It {needs}"],
        [f"💥 {bold(title)} is sabotaged by {hand}, and {needs}"],
    )


@WORDING.of
def _lent(event: events.Lent, say: Narrator) -> Words:
    subject = f"{'Loan from' if event.points > 0 else 'Recalled by'} {say.name(event.actor)}"
    amount = f"{signed(event.points)} borrowed Capital"
    return Words([f"💰 {say.org(event.target)} · {subject}", amount], [f"💰 {subject}: {amount}"])


@WORDING.of
def _refitted(event: events.Refitted, say: Narrator) -> Words:
    headline = f"💰 {say.org(event.target)} · Capital follows the sheet"
    causes = {"": "after the GM's edit"} | _CAUSES
    return Words([headline, *map(_posted, event.postings)], causes=causes)
