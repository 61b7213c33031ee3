"""Everything that the engine will show a seat, as values that can be compared."""

from contextlib import suppress

from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import acts, orders, reports, standings
from engine.play.dossier import dossier


def view(change, seat):
    campaign = change.campaign
    seen = {
        "now": campaign.now,
        "facts": seen_by(seat, change.facts),
        "words": list(map(campaign.words, seen_by(seat, change.facts))),
        "story": reports.story(campaign, seat, change.facts),
        "prompts": campaign.waiting_for(seat),
        "profiles": [campaign.profile(org, seat) for org in campaign.world.orgs if org != seat],
        **catching_up(campaign, seat, change.facts),
    }
    if seat != PUBLIC:
        seen["acts"] = _pages(acts.forms(campaign, seat))
    if seat not in (GM, PUBLIC):
        slots = orders.slots(campaign, seat)
        seen |= {
            "report": reports.for_org(campaign, seat, change.facts),
            "known": campaign.known(seat),
            "sheet": campaign.sheet(seat),
            "record": campaign.ruleset.record(campaign.known(seat)),
            "slots": slots,
            "forms": [_pages(orders.forms(campaign, seat, slot.key)) for slot in slots],
            "orders": [
                (orders.summary(campaign, seat, slot), orders.review(campaign, seat, slot))
                for slot in campaign.filed(seat)
            ],
        }
    return seen


def catching_up(campaign, seat, facts):
    turns, rivals = [(campaign.world.turn, facts)], campaign.rivals(seat)
    return {
        "dossiers": [dossier(campaign, seat, rival.value, turns) for rival in rivals],
        "standings": standings.ranked(campaign, seat, turns),
    }


def _pages(forms):
    """Each form, and every form that its first choices lead to."""
    pages = []
    for form in forms:
        pages.append((form.key, form.closed, form.values, form.hidden, form.questions))
        for choice in form.question(form.first).choices if form.first else ():
            with suppress(Refusal):
                pages += _pages([form.pick(choice.value)])
    return pages
