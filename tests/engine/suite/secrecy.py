"""Setting a secret order beside a pass, and working out who may tell them apart."""

from contextlib import suppress

from engine.api.covert import Searched
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.forms.form import Pass
from engine.play import orders


def passing(campaign, org, slot):
    with suppress(Refusal):
        return orders.file(campaign, org, slot, Pass().action, {}, by=1, gm=True)
    return orders.withdraw(campaign, org, slot, gm=True)


def finders(before, org, step):
    """Who learns of a covert action, from the GM's record of the rolls to detect it."""
    rivals = [each for each in before.world.orgs if each != org]
    events = (fact.event for fact in seen_by(GM, step.facts) if fact.actor == org)
    rolled = next((event for event in events if isinstance(event, Searched)), None)
    found = [each for each in rivals if rolled and rolled.searches[each].total > rolled.hiding]
    is_posted = found and (found == rivals or before.world.rules.reveals == "public")
    return [PUBLIC, *rivals] if is_posted else found


def watched_changes(step, holders, seat):
    """The changes to these holders' tracks that a seat can see, which secrecy does not hide."""
    tracks = step.campaign.world.house.tracks
    return [
        each
        for fact in seen_by(GM, step.facts)
        for each in fact.changes
        if each.org in holders
        and each.rating in tracks
        and tracks[each.rating].shows(each.org, seat)
    ]
