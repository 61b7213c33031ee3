"""A season's news in words: the plot hooks, what was built, and what was not done."""

from engine.api.facts import Event
from engine.api.text import aside, bold, filled
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..orders import Pairing
from ..phrases import explained, otherwise, title
from .names import resource, some

WORDING = Wording()


@WORDING.of
def _trouble(event: events.Trouble, say: Narrator) -> Words:
    worse = [f"{event.streak} seasons in a row: it gets worse"] if event.streak > 1 else []
    return _hook(event, say, "🔥", f"Trouble from {bold(event.faction)}", *worse)


@WORDING.of
def _flare_up(event: events.FlareUp, say: Narrator) -> Words:
    return _hook(event, say, "⚡", f"Flaring up: {bold(event.problem)}")


@WORDING.of
def _ruined(event: events.Ruined, say: Narrator) -> Words:
    return _hook(event, say, "🏚️", f"In ruins: {bold(event.infrastructure)}")


def _hook(event: Event, say: Narrator, icon: str, what: str, *more: str) -> Words:
    brief = ", ".join([f"{icon} {say.org(event.target)} · {what}", *more])
    return Words([f"{icon} {what}", *more, aside(say.name(event.target))], [brief])


@WORDING.of
def _built(event: events.Built, say: Narrator) -> Words:
    works, org = (
        filled({"builds": event.buildings, "founds": event.foundings}),
        say.org(event.actor),
    )
    return Words(
        [f"🏗️ {org} {verb} {name}" for verb, names in works.items() for name in names],
        [f"🏗️ {org} {verb} {some(names)}" for verb, names in works.items()],
    )


@WORDING.of
def _shortfall(event: events.Shortfall, say: Narrator) -> Words:
    headline = f"⚠️ {say.org(event.target)} runs {event.wealth} wealth short"
    lacking = (f"repairing {e.name}" if e.part == "repair" else e.name for e in event.unmet)
    return Words(
        [headline, *map(_unmet, event.unmet)], [f"{headline}: too little for {some(lacking)}"]
    )


def _unmet(each: events.Unmet) -> str:
    return {
        "pay": f"{each.name}: paid {each.done} of {each.wanted}",
        "repair": f"{each.name}: {each.done} of {each.wanted} health repaired",
        "work": f"{each.name}: not built",
    }[each.part]


@WORDING.of
def _obstructed(event: events.Obstructed, say: Narrator) -> Words:
    named = (each.but(name=resource(each.name, each.lender, say)) for each in event.obstacles)
    problems = (explained(each, say.name(event.actor))[0] for each in named)
    return Words([f"⚠️ {say.org(event.actor)} cannot do all that it planned", *problems])


@WORDING.of
def _verdicts(event: events.Verdicts, say: Narrator) -> Words:
    answers = (_answered(each, say) for each in event.answers)
    return Words([f"⚖️ {say.org(event.target)} asked the GM", *answers])


def _answered(each: events.Answered, say: Narrator) -> str:
    request = each.request
    if isinstance(request, Pairing):
        request = request.but(resource=resource(request.resource, each.lender, say))
    if each.verdict == "allow":
        upkeep = "" if each.upkeep is None else f", at an upkeep of {each.upkeep}"
        return f"{title(request)} is allowed{upkeep}."
    why = "is forbidden" if each.verdict else "had no answer"
    return f"{title(request)} {why}, so {otherwise(request)}."
