"""A company's sheet, for people and under its scenario keys."""

from engine.api.forms import Values
from engine.api.ruleset import Fortune, Sheet
from engine.api.text import aside, counted, filled, listed

from .known import Known
from .orders import Action
from .org import Org
from .phrases import deed_in_words, plan_in_words, standing_in_words
from .qualities import LEVELS, QUALITIES, tally

DOOMED = "With these qualities at 0, any loss conquers it. Give it Territory and Sovereignty."


def sheet(known: Known) -> Sheet:
    org = known.own
    sections = {
        "This month": [
            *([f"{tally(org.raises)} for now"] if org.raises else []),
            *map(deed_in_words, org.deeds),
        ],
        "Standing choices": [standing_in_words(org.defends)],
        "Declared": [
            f"{place}. {_declared(known, action)}" for place, action in enumerate(org.declared, 1)
        ],
        "Spies": [
            f"{counted(spies, 'spy', 'spies')} in {known.rivals[rival].name}"
            for rival, spies in org.spies.items()
        ],
        "Assets": [
            line
            for each in org.assets
            for line in (f"{each.name}: {each.bonus}", aside(each.circumstance))
        ],
        "Qualities": [
            aside(f"{each.title()} {rating}: {LEVELS[each][rating]}")
            for each, rating in org.qualities.items()
        ],
        "Experience": [f"{org.xp_spent:,} XP spent"] if org.xp_spent else [],
    }
    total = 0 if org.conquered else org.size
    fortune = Fortune("Total qualities", total, "Conquered", org.conquered)
    return Sheet(org.ratings, filled(sections), _alerts(org), fortune, DOOMED if org.fallen else "")


def record(known: Known) -> Values:
    org = known.own
    keys = {"name", "description", *QUALITIES, "defends", "assets", "conquered", "raises"}
    spies = {known.rivals[rival].name: count for rival, count in org.spies.items()}
    return org.model_dump(mode="json", include={*keys, "xp_spent"}) | {"spies": spies}


def _declared(known: Known, action: Action) -> str:
    target = known.rivals.get(action.aim or "")
    return plan_in_words(action.action, target.name if target else "")


def _alerts(org: Org) -> list[str]:
    if org.conquered:
        return ["Conquered. It cannot act unless the GM restores its qualities."]
    fatal = [
        each.title() for each in QUALITIES if org.rating(each) and org.shifted(each, -1).fallen
    ]
    return [f"It is conquered outright if it loses 1 {listed(fatal, 'or')}."] if fatal else []
