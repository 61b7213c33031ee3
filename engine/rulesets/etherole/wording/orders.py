"""What comes of an order, in words."""

from engine.api.dice import counted_successes, rolled
from engine.api.text import aside, bold, listed, quoted, signed
from engine.api.wording import Narrator, Wording, Words

from .. import events
from ..org import ASSETS, HUMAN, MATERIAL, Asset
from ..phrases import cap_in_words, explained, tally

WORDING = Wording()


@WORDING.of
def _extracted(event: events.Extracted, say: Narrator) -> Words:
    return _gained(f"⛏️ {say.org(event.actor)}", "extracts", event, MATERIAL, "Nothing gained")


@WORDING.of
def _recruited(event: events.Recruited, say: Narrator) -> Words:
    return _gained(f"🤝 {say.org(event.actor)}", "recruits", event, HUMAN, "Nobody joins")


def _gained(
    who: str, verb: str, event: events.Extracted | events.Recruited, asset: str, nothing: str
) -> Words:
    gain = f"{signed(event.gain)} {asset}" if event.gain else ""
    return Words(
        [f"{who} {verb}", f"🎲 {rolled(event.roll)}", gain or nothing],
        [f"{who} {verb} {gain or 'in vain'} ({counted_successes(event.roll.successes)})"],
        f"{verb} {signed(event.gain) if event.gain else 'in vain'}",
    )


@WORDING.of
def _built(event: events.Built, say: Narrator) -> Words:
    project = quoted(event.project)
    phrase = f"{'finishes' if event.finished else 'works on'} {project}"
    headline = f"🏗️ {say.org(event.actor)} {phrase}"
    lines = [headline, tally(("material", -1)), *_hiding(event)]
    return Words(lines, [headline], phrase, causes={"": f"on {project}"})


@WORDING.of
def _acted(event: events.Acted, say: Narrator) -> Words:
    headline = f"📜 {say.org(event.actor)} acts"
    return Words([headline, *_hiding(event)], [headline], "acts")


def _hiding(event: events.Deed) -> list[str]:
    return [f"🎲 {rolled(event.roll)} to stay hidden"] if event.roll else []


@WORDING.of
def _attacked(event: events.Attacked, say: Narrator) -> Words:
    attacker, total = say.org(event.actor), event.attack.successes + event.automatic
    bonus = f", +{event.automatic} for the stake = {bold(total)}" if event.automatic else ""
    lost: tuple[tuple[Asset, int], ...] = (
        ("material", -event.material_lost),
        ("human", -event.human_lost),
    )
    captured = event.asset, event.taken if event.capture else 0
    aim, *suffered = _assault(attacker, event, say)
    lines = [
        aim,
        f"🎲 Attack: {rolled(event.attack)}{bonus}",
        *suffered,
        f"{say.name(event.actor)} {tally(*lost, captured) or 'loses nothing'}",
    ]
    losses = listed(f"{-points} {ASSETS[asset]}" for asset, points in lost if points)
    brief = f"{_result(attacker, event, say)} ({total} against {event.defence.successes})"
    causes = {
        "stake": f"lost attacking {say.name(event.target)}",
        "captured": f"captured from {say.name(event.target)}",
        "harm": _harm(event.capture, say.name(event.actor)),
    }
    return Words(lines, [f"{brief}, and loses {losses}" if losses else brief], causes=causes)


@WORDING.of
def _struck(event: events.Struck, say: Narrator) -> Words:
    who, causes = bold("Someone"), {"harm": _harm(event.capture, "someone")}
    return Words(_assault(who, event, say), [_result(who, event, say)], causes=causes)


@WORDING.of
def _harmed(event: events.Harmed, say: Narrator) -> Words:
    lost, attacker = f"{event.taken} {ASSETS[event.asset]}", say.name(event.actor)
    line = f"📉 {say.org(event.target)} has lost {lost} to {attacker}"
    return Words([line], causes={"harm": _harm(event.capture, attacker)})


def _assault(who: str, event: events.Assault, say: Narrator) -> list[str]:
    verb = "tries to capture" if event.capture else "attacks"
    return [
        f"⚔️ {who} {verb} {say.org(event.target)}'s {ASSETS[event.asset]}",
        f"🛡️ Defence: {rolled(event.defence)}",
        f"{say.name(event.target)} {tally((event.asset, -event.taken)) or 'loses nothing'}",
    ]


def _result(who: str, event: events.Assault, say: Narrator) -> str:
    target, asset = say.org(event.target), ASSETS[event.asset]
    if not event.taken:
        return f"🛡️ {who} attacks {target}'s {asset} in vain"
    if event.capture:
        return f"⚔️ {who} takes {event.taken} {asset} from {target}"
    return f"⚔️ {who} destroys {event.taken} of {target}'s {asset}"


def _harm(capture: bool, attacker: str) -> str:
    return f"{'taken' if capture else 'destroyed'} by {attacker}"


@WORDING.of
def _failed(event: events.Failed, say: Narrator) -> Words:
    phrase = f"cannot carry out {say.action(event.label)}"
    return Words([_to_nothing(event.actor, event.label, say)], phrase=phrase)


@WORDING.of
def _obstructed(event: events.Obstructed, say: Narrator) -> Words:
    why = explained(say.name(event.target or event.actor), event.obstacle)
    lines = [_to_nothing(event.actor, event.label, say), why]
    # After an overt order, a report has just said that it failed.
    return Words(lines, lines if event.covert else [aside(why)])


def _to_nothing(org: str, label: str, say: Narrator) -> str:
    return f"🚫 {say.org(org)}'s {say.action(label)} order comes to nothing"


@WORDING.of
def _hit_limit(event: events.HitLimit, say: Narrator) -> Words:
    why = cap_in_words(event)
    return Words(
        [f"⚠️ {say.org(event.actor)} hits its limit: {why}"], [aside(f"At its limit: {why}")]
    )


@WORDING.of
def _turned_away(event: events.TurnedAway, say: Narrator) -> Words:
    return Words([f"✋ {say.org(event.actor)} turns the rest away: it stops at {event.stop_at}"])


@WORDING.of
def _progressed(event: events.Progressed, say: Narrator) -> Words:
    progress = f"{event.built} of {event.points} points built"
    line = f"🏗️ {say.org(event.actor)}'s {quoted(event.project)}: {progress}"
    return Words([line], [aside(progress)])


@WORDING.of
def _stake_cut(event: events.StakeCut, say: Narrator) -> Words:
    risked = f"{event.human} {HUMAN} and {event.material} {MATERIAL}"
    return Words([f"⚠️ {say.org(event.actor)}'s stake is cut to what it had: {risked}"])


@WORDING.of
def _unruled(event: events.Unruled, say: Narrator) -> Words:
    action = "covert action" if event.covert else "action"
    return Words([f"❓ What comes of this {action} by {say.org(event.actor)}?"])
