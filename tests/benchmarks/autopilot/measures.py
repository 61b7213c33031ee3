"""What is measured of a year. A figure is None where the ruleset has nothing of the kind."""

from collections import Counter
from statistics import fmean, median, stdev

from engine.api.facts import GM, Retelling, seen_by
from engine.api.house.system import HouseOrder
from engine.forms.form import Pass
from engine.play import orders
from engine.play.house_events import Due
from tests.benchmarks.autopilot.years import TURNS, worth
from tests.engine.suite.kits import kit_of


def estimate(values):
    """A mean, and half the width of its 95% interval by the normal approximation."""
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def end_of(year):
    return worth(year.end, year.subject)


def action(year, order):
    """A house action goes by its name."""
    return year.end.world.house.label_of(order) if isinstance(order, HouseOrder) else order.action


def routine(start):
    """The actions that an org makes with no orders."""
    slots = (slot for org in start.world.orgs for slot in orders.slots(start, org))
    usual = (slot.default_order.action if slot.default_order else slot.implied for slot in slots)
    return {Pass().action, *filter(None, usual)}


def counts(year, usual):
    """All that the table needs, so that the year itself need not be kept."""
    rivals = [each for each in year.given if each.org != year.subject]
    public = [fact.event for _, fact in year.facts if fact.public]
    attacks = {pair for event in public for pair in event.hostilities if all(pair)}
    finishes = getattr(kit_of(year.end.ruleset), "finishes", None)
    deeds = [event.deed if isinstance(event, Retelling) else event for event in public]
    asked = {
        (turn, fact.event.target or fact.actor)
        for turn, fact in year.facts
        if fact.prompt and fact.prompt.seat == GM
    }
    story = {
        "feud": any((victim, attacker) in attacks for attacker, victim in attacks),
        "project": finishes and any(map(finishes, deeds)),
        "secret": any(isinstance(event, Retelling) or event.made_at for event in public),
    }
    return story | {
        "story": finishes and all(story.values()),
        "lively": len({each.turn for each in rivals if each.order.action not in usual}) / TURNS,
        "attacks": sum(len(year.end.victims(each.order)) for each in year.given),
        "harms": len(set(_harms(year))),
        "clocks": _clocks(year),
        "wiped": _wiped(year),
        "fell": bool(year.fell and year.fell <= 3),
        "waiting": len(year.end.waiting_for(GM)),
        "asking turns": len({turn for turn, _ in asked}) / TURNS,
        "asking orgs": len(asked) / TURNS / len(year.end.world.orgs),
    }


def table(years, usual):
    """Each measure's name and figure, from the `counts` of some years."""

    def share(key, style="{:.0%}"):
        values = [year[key] for year in years]
        return None if None in values else style.format(fmean(values))

    total, waiting = Counter(), [year["waiting"] for year in years]
    for year in years:
        total.update({key: year[key] for key in ("attacks", "harms")})
    harmful = f"{total['harms'] / total['attacks']:.0%}" if total["attacks"] else None
    return {
        f"Turns in which a rival does more than {' or '.join(sorted(usual))}": share("lively"),
        "Clocks that fill in a year": share("clocks", "{:.1f}"),
        "Attacks a year": f"{total['attacks'] / len(years):.1f}",
        "Attacks that lower a rating": harmful,
        "Years in which an attack takes the last of a vital rating": share("wiped", "{:.1%}"),
        "Questions waiting for the GM at the end: median, most": (
            f"{median(waiting):g}, {max(waiting)}"
        ),
        "Turns in which the rules ask the GM about some org": share("asking turns"),
        "The same, for each org": share("asking orgs"),
        "Years with a public feud, in which two orgs attack each other": share("feud"),
        "Years with a project finished in public": share("project"),
        "Years with a secret that came out": share("secret"),
        "Years with all three": share("story"),
    }


def habits(year, org):
    """An org's orders in a year, and its ratings at the end."""
    given = [each.order for each in year.given if each.org == org]
    tally = Counter(f"`{action(year, order)}`" for order in given)
    tally["Attacks"] = sum(len(year.end.victims(order)) for order in given)
    ratings = year.end.sheet(org).ratings if org in year.end.world.orgs else {}
    world = year.end.world
    ratings = {**ratings, **{world.house.name(k): n for k, n in world.tracks_of(org, org).items()}}
    # A kit's `habits` adds what actions and ratings do not show.
    if ratings and (more := getattr(kit_of(year.end.ruleset), "habits", None)):
        details, holdings = more(given, year.end.world.orgs[org])
        tally.update(details)
        ratings = {**ratings, **holdings}
    return tally, Counter(ratings)


def _clocks(year):
    if not any(each.when_full for each in year.end.world.house.tracks.values()):
        return None
    return sum(isinstance(fact.event, Due) for _, fact in year.facts)


def _wiped(year):
    """Whether any org lost the last of one of the kit's `VITAL` ratings to an attack."""
    if not (vital := getattr(kit_of(year.end.ruleset), "VITAL", None)):
        return None
    held = {key: dict(org.balances) for key, org in year.end.world.orgs.items()}
    changes = [each for fact in seen_by(GM, (f for _, f in year.facts)) for each in fact.changes]
    for change in (each for each in reversed(changes) if each.rating in vital):
        if change.cause == "harm" and not held[change.org][change.rating]:
            return True
        held[change.org][change.rating] -= change.by
    return False


def _harms(year):
    """Each attack that hurt, which may be by raising a bad track."""
    tracks = year.end.world.house.tracks
    for turn, fact in year.facts:
        for change in fact.changes if seen_by(GM, [fact]) else ():
            track = tracks.get(change.rating)
            hurts = track.is_harmed_by(change.by) if track else change.by < 0
            if hurts and change.org and fact.actor not in (None, change.org):
                yield turn, fact.actor, change.org
