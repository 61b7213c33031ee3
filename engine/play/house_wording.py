"""House actions and tracks in words."""

from collections.abc import Callable, Sequence
from itertools import groupby

from engine.api.dice import rolled
from engine.api.facts import OrgId
from engine.api.house_orders import events as played
from engine.api.house_orders.describing import tally
from engine.api.wording import Narrator, Wording, Words
from engine.base.text import aside, bold, gauge, listed, quotation, signed
from engine.play import house_events as events

WORDING = Wording()


@WORDING.of
def _performed(event: played.Performed, say: Narrator) -> Words:
    name, actor = say.action(event.action), say.name(event.actor)
    aimed = f" on {say.org(event.target)}" if event.target else ""
    icon = "⚔️" if event.attack else "🎯" if event.target else "▶️"
    head = f"{icon} {bold(actor)} uses {bold(name)}{aimed}"
    own, theirs = tally(event.own, say.rating), tally(event.theirs, say.rating)
    results = [
        theirs and f"{say.name(event.target)} {theirs}",
        own and (f"{actor} {own}" if event.target else own),
        "it sees their sheet" if event.learns else "",
        "the GM will rule on it" if event.asks else "",
    ]
    result = "; ".join(filter(None, results)) or ("" if event.text else "nothing to show for it")
    rolls = ("🎲", event.roll), ("🛡️", event.against)
    paid = tally(event.cost, say.rating)
    lines = [
        head,
        *(f"{mark} {rolled(roll)}" for mark, roll in rolls if roll),
        *([f"{result[0].upper()}{result[1:]}"] if result else []),
        *quotation(event.text),
        *([aside(f"Its cost: {paid}")] if paid else []),
    ]
    score = ""
    if event.roll and event.against:
        score = f" ({event.roll.total} against {event.against.total})"
    brief = [f"{head}{score}{result and ': '}{result}", *quotation(event.text)]
    causes = {"cost": f"to pay for {name}", "own": f"from {name}", "theirs": f"by {actor}'s {name}"}
    price = listed(f"{-by} {say.rating(key)}" for key, by in event.cost.items())
    phrase = f"uses {name}{price and ' for '}{price}" + (f" ({own})" if own else "")
    return Words(lines, brief, phrase, causes=causes)


@WORDING.of
def _rolled(event: played.Rolled, say: Narrator) -> Words:
    name, roll = say.action(event.action), rolled(event.roll)

    def line(who: Callable[[OrgId], str]) -> str:
        if event.actor:
            return f"🎲 {who(event.actor)}'s {name}: {roll}"
        return f"🛡️ {who(event.target)} against {name}: {roll}"

    return Words([line(say.org)], [aside(line(say.name))])


@WORDING.of
def _felt(event: played.Felt, say: Narrator) -> Words:
    name, who = say.action(event.action), say.name(event.actor) if event.actor else "someone"
    head = f"{bold(who if event.actor else 'Someone')} uses {bold(name)} on {say.org(event.target)}"
    result = tally(event.theirs, say.rating) or "no harm is seen"
    line = f"{'⚔️' if event.attack else '🎯'} {head}: {result}"
    return Words([line], causes={"theirs": f"by {who}'s {name}"})


@WORDING.of
def _limited(event: played.Limited, say: Narrator) -> Words:
    end = f"stops at {event.value}, its {'highest' if event.at_top else 'lowest'}"
    cause = "wasted" if event.at_top else "back, as it had no more to lose"
    line = f"{say.org(event.target)}'s {say.rating(event.rating)} {end}"
    return Words([f"⚠️ {line}"], [aside(line)], causes={"limit": cause})


@WORDING.of
def _concealed(event: played.Concealed, say: Narrator) -> Words:
    change, name = tally({event.rating: event.by}, say.rating), say.action(event.cause or "the GM")
    line = f"🔒 Known only to {say.org(event.target)}: {change}, by {name}"
    return Words([line], causes={"": f"by {name}"})


@WORDING.of
def _unseen(event: played.Unseen, say: Narrator) -> Words:
    why = f"by {say.action(event.action)}" if event.actor else "by the GM"
    causes = dict.fromkeys(("", "own", "theirs"), why)
    return Words([f"🙈 Hidden from players: {_shifts(event.shifts, say)}"], causes=causes)


@WORDING.of
def _glimpse(event: played.Glimpse, say: Narrator) -> Words:
    ratings = " · ".join(f"{say.action(key)} {bold(n)}" for key, n in event.ratings.items())
    head = f"📋 {say.org(event.actor)}'s sheet"
    return Words([head, *filter(None, [ratings]), *event.lines], [head, *filter(None, [ratings])])


@WORDING.of
def _spied(event: played.Spied, say: Narrator) -> Words:
    sheet, head = say.words(event.deed), f"🕵️ {say.org(event.actor)} sees {say.org(event.target)}"
    return Words([f"{head}'s sheet", *sheet.lines[1:]], [f"{head}'s sheet", *sheet.brief[1:]])


@WORDING.of
def _referred(event: played.Referred, say: Narrator) -> Words:
    name = f"{'covert ' if event.covert else ''}{bold(say.action(event.action))}"
    aimed = f" on {say.org(event.target)}" if event.target else ""
    question = f"❓ What comes of {say.org(event.actor)}'s {name}{aimed}?"
    return Words([question, *quotation(event.text)])


@WORDING.of
def _hindered(event: played.Hindered, say: Narrator) -> Words:
    why = {
        "removed": "it is no longer in the house rules",
        "changed": "the GM has changed the action, and the order no longer fits it",
        "repeated": "it can be taken only once a turn",
        "target_gone": "its target has left the game",
        "cost": f"there is too little {say.rating(event.rating)} to pay for it",
    }[event.cause]
    return Words(
        [f"🚫 {say.org(event.actor)}'s {say.action(event.action)} comes to nothing: {why}"]
    )


@WORDING.of
def _defined(event: events.Defined, say: Narrator) -> Words:
    def line(each: events.Definition) -> str:
        name = bold(say.action(each.key))
        if each.how == "added":
            return f"New {each.what}: {name}"
        if each.how == "renamed":
            return f"The {each.what} {each.once_called} is renamed {name}"
        was = f", once {each.once_called}," if each.once_called else ""
        parts = f": {', '.join(each.parts)}" if each.parts else ""
        return f"The {each.what} {name}{was} is {each.how}{parts}"

    return Words([f"📜 {line(each)}" for each in event.definitions])


@WORDING.of
def _refitted(event: events.Refitted, say: Narrator) -> Words:
    line = f"📒 To fit the new rule: {_shifts(event.shifts, say)}"
    return Words([line], causes={"": "by a new house rule"})


@WORDING.of
def _affected(event: events.Affected, say: Narrator) -> Words:
    whose, name = f"{say.name(event.actor)}'s {event.use}", bold(say.action(event.key))
    if event.use == "offer":
        whose = f"The offer between {say.name(event.actor)} and {say.name(event.target)}"
    if not event.removed:
        return Words([f"📜 {whose} uses {name}, which the GM has changed. Check it over."])
    if event.use == "offer":
        return Words([f"⚠️ {whose} is withdrawn: {name} can no longer be traded."])
    return Words([f"⚠️ {whose} uses {name}, which the GM has removed. Give another."])


@WORDING.of
def _ticked(event: events.Ticked, say: Narrator) -> Words:
    line = f"⏳ {say.org(event.target)}, as the turn ends: {tally(event.amounts, say.rating)}"
    return Words([line], causes={"": "each turn"})


@WORDING.of
def _advanced(event: events.Advanced, say: Narrator) -> Words:
    now = gauge(event.value, event.low, event.high)
    return Words([f"⏳ {bold(say.rating(event.track))} {now} ({signed(event.by)})"])


@WORDING.of
def _filled(event: events.Filled, say: Narrator) -> Words:
    return Words([f"⏰ {_track(event.target, event.track, say)} is full"])


@WORDING.of
def _due(event: events.Due, say: Narrator) -> Words:
    question = f"❓ {_track(event.target, event.track, say)} is full. What happens?"
    return Words([question, *quotation(event.note)])


def _track(org: str, key: str, say: Narrator) -> str:
    name = bold(say.rating(key))
    return f"{say.org(org)}'s {name}" if org else name


def _shifts(shifts: Sequence[played.Shifted], say: Narrator) -> str:
    parts = []
    for org, own in groupby(shifts, lambda each: each.org):
        amounts = tally({each.rating: each.by for each in own}, say.rating)
        parts.append(f"{say.name(org)} {amounts}" if org else amounts)
    return "; ".join(parts)
