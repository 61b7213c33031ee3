"""The shared events in words."""

from itertools import groupby

from engine.api.wording import Narrator, Words
from engine.base.text import aside, bold, listed, signed, voiced
from engine.play import covert_wording, deal_wording, events, house_wording
from engine.play.events import Amendment

SHARED = deal_wording.WORDING | covert_wording.WORDING | house_wording.WORDING


@SHARED.of
def _recorded(event: events.Recorded, _say: Narrator) -> Words:
    return Words(event.lines, details=event.details)


@SHARED.of
def _narrated(event: events.Narrated, say: Narrator) -> Words:
    lines = [f"📜 A ruling on {say.org(event.target)}" if event.target else "📜 A ruling"]
    for org, shifts in groupby(event.shifts, lambda each: each.org):
        amounts = ", ".join(f"{signed(each.by)} {say.rating(each.rating)}" for each in shifts)
        is_plain = not org or event.about == (event.target,)
        lines.append(amounts if is_plain else f"{say.org(org)} {amounts}")
    if event.readers:
        readers = listed(map(say.name, event.readers))
        lines.append(aside(f"The story goes to {readers}. Each org sees only its own changes."))
    return Words(lines, causes={"": "by the GM's ruling"})


@SHARED.of
def _answered(event: events.Answered, say: Narrator) -> Words:
    where = ", in the channel," if event.openly else ""
    return Words([f"💬 The GM answers{where} this order of {say.org(event.target)}"])


@SHARED.of
def _news(event: events.News, say: Narrator) -> Words:
    head = f"🗣️ {bold('A rumour')} from the GM" if event.rumour else f"📰 {bold('News')} from the GM"
    lines = [f"{head}, about {say.org(event.target)}" if event.target else head]
    if event.readers is not None:
        lines.append(aside(f"For {listed(map(say.name, event.readers)) or 'your record only'}"))
    return Words([*lines, *voiced(event.text)])


@SHARED.of
def _written(event: events.Written, say: Narrator) -> Words:
    is_crowd = len(event.readers) > 3
    to = f"{len(event.readers)} orgs" if is_crowd else listed(map(say.org, event.readers))
    if not event.actor:
        line = f"An anonymous letter to {to}"
    elif event.hidden == "reader":
        line = f"{say.org(event.actor)} replies to an anonymous letter{to and f' from {to}'}"
    else:
        line = f"{say.org(event.actor)} writes {'anonymously ' if event.hidden else ''}to {to}"
    when = [aside("It arrives with the next reports.")] if event.waiting else []
    names = [f"To {listed(map(say.name, event.readers))}"] if is_crowd else []
    return Words([f"✉️ {line}", *when], details=names)


@SHARED.of
def _preface_kept(event: events.PrefaceKept, say: Narrator) -> Words:
    return Words(["⏳ A preface is kept for the next report", *say.words(event.deed).lines])


@SHARED.of
def _exposed(event: events.Exposed, say: Narrator) -> Words:
    deed, when = say.words(event.deed), say.turn(event.turn)
    headline = f"📣 {say.org(event.by)} exposes a secret of {when}"
    return Words([headline, *deed.lines], [headline, *deed.brief])


@SHARED.of
def _founded(event: events.Founded, say: Narrator) -> Words:
    return Words([f"🏛️ {say.org(event.target)} enters the game."])


@SHARED.of
def _left(event: events.Left, say: Narrator) -> Words:
    return Words([f"🏚️ {say.org(event.target)} leaves the game."])


@SHARED.of
def _edited(event: events.Edited, say: Narrator) -> Words:
    lines = [f"📜 The GM edits {say.org(event.target)}"]
    lines += [aside(f"It was called {event.once_called}")] if event.once_called else []
    for row, group in groupby(event.amendments, lambda each: each.how == "changed" and each.row):
        amended = (_amended(each, say) for each in group)
        lines += [f"{row}: {', '.join(amended)}"] if row else amended
    return Words(lines, causes={"": "by the GM's edit"})


def _amended(each: Amendment, say: Narrator) -> str:
    if each.how != "changed":
        return f"{each.label}: {each.row} {each.how}"
    if each.text is not None:
        return f"{each.label}: {each.text}"
    label = say.action(each.label)
    return f"{label} changed" if each.by is None else f"{signed(each.by)} {label}"


@SHARED.of
def _aims_set(event: events.AimsSet, say: Narrator) -> Words:
    return Words([f"🎯 The GM's aims and notes for {say.org(event.target)} are saved"])


@SHARED.of
def _adjusted(event: events.Adjusted, say: Narrator) -> Words:
    return Words([f"📒 {say.org(event.target)}'s books show other changes"])


@SHARED.of
def _rules_changed(event: events.RulesChanged, _say: Narrator) -> Words:
    rules = (f"{label}: {value}" for label, value in event.rules.items())
    return Words([f"📜 {bold('House rules')} change", *rules])


@SHARED.of
def _covered(event: events.Covered, say: Narrator) -> Words:
    who = "The autopilot covers" if event.autopilot else "Standing orders cover"
    filed = [f"{slot}: {order}" for slot, order in event.filed.items()]
    skipped = [f"⚠️ {slot} was skipped. {why}" for slot, why in event.skipped.items()]
    orders = ", ".join(event.filed.values()) or "nothing"
    headline = f"🧳 {who} for {say.org(event.actor)}"
    return Words([headline, *filed, *skipped], [aside(f"{headline}: {orders}"), *skipped])


@SHARED.of
def _fell_back(event: events.FellBack, say: Narrator) -> Words:
    attacked = f"↪️ {say.org(event.actor)} was attacked"
    if event.state == "used":
        line = f"{attacked}, so in {event.slot} {event.fallback} takes the place of {event.order}"
        return Words([line], phrase=f"uses its fallback in {event.slot}")
    why = {
        "unnamed": "has no attacker to aim at",
        "impossible": "is no longer possible",
    }[event.state]
    stands = f"In {event.slot}, {event.order} stands"
    return Words([f"{attacked}, but its fallback, {event.fallback}, {why}. {stands}"])


@SHARED.of
def _order_checked(event: events.OrderChecked, say: Narrator) -> Words:
    name = f"{say.name(event.actor)}'s {bold(event.order) if event.order else 'standing'} order"
    name += f" ({event.slot})" if event.slot not in ("", "Order") else ""
    name += " from before the undo" if event.deferred else ""
    back, why = "is back, but " if event.deferred else "", " ".join(event.notes)
    line = {
        "unplaced": f"⚠️ {name} is withdrawn: there is no longer a place for it.",
        "replaced": f"⚠️ {name} is withdrawn: a newer order has its place.",
        "orphaned": f"⚠️ {name} is withdrawn: it names an org whose founding was undone.",
        "unmade": f"⚠️ {name} is withdrawn: the GM has taken back that action.",
        "broken": f"⚠️ {name} {back}will not work as filed. {why or 'Change it from your panel.'}",
        "affected": f"{name} stands, but things have changed.",
        "refiled": f"{name} is filed again.",
    }[event.state]
    return Words([line, *(event.notes if event.state == "affected" else ())])


@SHARED.of
def _set_aside(event: events.SetAside, say: Narrator) -> Words:
    orders = listed(map(bold, event.orders))
    return Words(
        [
            f"{say.name(event.actor)}'s orders for {event.until} are set aside: {orders}.",
            "They will be checked and filed again when it opens.",
        ]
    )
