"""A small game for the tests, with dice that can be loaded."""

from itertools import chain, repeat

from engine.play import orders, turns
from engine.rulesets.operations.orders import ALLOCATION, DECISION, PLAN
from tests.engine.table import Loaded, Seated, found, hits

CARAVAN, CITY, CULT = "org_1", "org_2", "org_3"
NAMES = ("Caravan", "City", "Cult")
SLOTS = {"operate": PLAN, "allocate": ALLOCATION, "decide": DECISION}
BOTCH = (1,)
ILSA = {"name": "Ilsa", "intelligence": 3, "perception": 4, "charisma": 5, "bureaucracy": 2}
"""She manages with 5 dice, audits with 6 and persuades with 7."""


def loaded(management=(), operation=(), work=((),)):
    """Rolls by their purpose. Long work takes its rolls in turn, then repeats the last."""
    named = {"management": management, "operation": operation}
    left = chain(work, repeat(work[-1]))
    return Loaded(faces=lambda purpose, *_: named[purpose] if purpose in named else next(left))


def org(**sheet):
    return {"size": 2, "abilities": {"Trade": 3, "Travel": 2}, "characters": [ILSA]} | sheet


def intimacy(name, strength, **links):
    return {"name": name, "strength": strength, **links}


def activity(name, ability, successes, **rest):
    return {"name": name, "ability": ability, "successes": successes, **rest}


class Table(Seated):
    """A campaign at `step` pace. Orders are the Caravan's unless `by` says otherwise."""

    def __init__(self, *sheets, **rules):
        self._after(found("operations", sheets, rules, NAMES))

    def file(self, action, by=CARAVAN, gm=True, **answers):
        numbers = [s.key for s in orders.slots(self.campaign, by) if s.key.isdecimal()]
        slot = SLOTS.get(action) or numbers[-1]
        self.campaign = orders.file(self.campaign, by, slot, action, answers, by=1, gm=gm)
        return self

    def restructure(self, change="raise", name="Trade", **answers):
        return self.file("restructure", change=change, name=name, character="Ilsa", **answers)

    def audit(self, target="", **answers):
        return self.file("audit", target=target, character="Ilsa", **answers)

    def step(self, management=(), operation=(), work=((),)):
        return self._after(turns.step(self.campaign, loaded(management, operation, work)))

    def season(self, operation=(), work=((),)):
        return self.step(operation=operation).step(work=work)

    def controlled(self, successes, **plan):
        """At the Allocate step, with control."""
        return self.file("operate", manager="Ilsa", **plan).step(hits(10), hits(successes))

    def forms(self, slot):
        return {form.label: form for form in orders.forms(self.campaign, CARAVAN, slot)}

    def pools(self):
        """The size of every roll, fact by fact."""
        return [tuple(map(len, fact.dice)) for fact in self.facts if fact.dice]
