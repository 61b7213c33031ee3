"""The month's frame in words, and what follows from a change of ratings."""

from engine.api.text import aside, bold, listed, quoted
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..org import ASSETS, HUMAN, MATERIAL, MAX_RATING

WORDING = Wording()


@WORDING.of
def _turn_order(event: events.TurnOrder, say: Narrator) -> Words:
    places = (f"{place}. {say.name(org)}" for place, org in enumerate(event.orgs, 1))
    return Words([f"🧭 {bold('Turn order')}", *places])


@WORDING.of
def _coin_toss(event: events.CoinToss, say: Narrator) -> Words:
    return Words([f"🪙 Coin toss: {', then '.join(map(say.name, event.orgs))}"])


@WORDING.of
def _announced(event: events.Announced, say: Narrator) -> Words:
    lines = [f"📣 {bold('Announced')}"]
    for each in event.overt:
        against = f" on {say.name(each.target)}" if each.target else ""
        lines.append(f"{say.name(each.org)}: {say.action(each.label)}{against}")
    if event.quiet:
        lines.append(f"Nothing from {listed(map(say.name, event.quiet))}")
    return Words(lines)


@WORDING.of
def _defaulted(event: events.Defaulted, say: Narrator) -> Words:
    default = "extracts" if event.extracts else "passes"
    line = f"⏳ {say.org(event.actor)} gave no order, so it {default}"
    return Words([line], [aside(f"{line} in round {event.round}")])


@WORDING.of
def _upkeep(event: events.Upkeep, say: Narrator) -> Words:
    name = say.org(event.target)
    if event.paid == event.due:
        return Words([f"💰 {name} pays {event.paid} in upkeep: {event.left} {MATERIAL} left"])
    rest = f"People desert: −1 {HUMAN}" if event.deserted else "The rest is forgiven"
    return Words([f"💰 {name} can pay only {event.paid} of {event.due} in upkeep", rest])


@WORDING.of
def _collapsed(event: events.Collapsed, say: Narrator) -> Words:
    headline, why = f"💀 {say.org(event.target)} collapses", f"costs it all its {HUMAN}"
    return Words([headline, f"Bankruptcy {why}"], [f"{headline}: bankruptcy {why}"])


@WORDING.of
def _disbanded(event: events.Disbanded, say: Narrator) -> Words:
    line = f"💀 {say.org(event.target)} loses {event.people} {HUMAN}"
    return Words([line], causes={"": "in the collapse"})


@WORDING.of
def _wasted(event: events.Wasted, say: Narrator) -> Words:
    wasted = f"{event.points} {ASSETS[event.asset]}"
    return Words([f"⚠️ {say.org(event.actor)} wastes {wasted}: the most is {MAX_RATING}"])


@WORDING.of
def _bankrupted(event: events.Bankrupted, say: Narrator) -> Words:
    lost = (f"{quoted(project)} is lost for good" for project in event.projects)
    return Words([f"🚨 {say.org(event.target)} is bankrupt: it has no {MATERIAL}", *lost])


@WORDING.of
def _recovered(event: events.Recovered, say: Narrator) -> Words:
    return Words([f"✅ {say.org(event.target)} is no longer bankrupt"])


@WORDING.of
def _reorganized(event: events.Reorganized, say: Narrator) -> Words:
    verb = "reopens" if event.opened else "has to close"
    return Words([f"🗂️ {say.org(event.target)} {verb} {listed(event.departments)}"])
