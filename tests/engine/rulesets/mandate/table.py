"""A small game for the tests, with dice that can be loaded."""

from engine.base.text import plain
from engine.play import orders, reports, turns
from engine.rulesets.mandate.traits import ABILITIES, ASSETS, ATTRIBUTES
from tests.engine.table import Loaded, Seated, found, hits

GUILD, CULT, COURT = "org_1", "org_2", "org_3"
NAMES = ("Guild", "Cult", "Court")
BOTCH = -1
BEST = 20
BOSS = {"name": "Boss"} | dict.fromkeys((*ATTRIBUTES, *ABILITIES), 5)


def loaded(rolls, finders):
    """Each roll has the next number of successes in `rolls`. After those, it has none.

    Searches stand apart: only the `finders` succeed.
    """
    left = iter(rolls)

    def faces(*key):
        if key[0] in ("hide", "seek"):
            return hits(BEST if key[-1] in finders else 0)
        wanted = next(left, 0)
        return (1,) if wanted == BOTCH else hits(wanted)

    return Loaded(faces=faces)


def org(**sheet):
    """2 in every Asset, so 10 Capital, and a leader with 10 dice for anything."""
    return dict.fromkeys(ASSETS, 2) | {"leaders": [BOSS]} | sheet


class Table(Seated):
    """A campaign, and the facts of whatever was done last."""

    def __init__(self, *sheets, **rules):
        self._after(found("mandate", sheets, rules, NAMES))

    def project(self, org, place=0):
        return self[org].projects[place]

    def report(self, org):
        """The lines of an org's report, by heading."""
        parts = reports.for_org(self.campaign, org, self.facts)
        return {p.heading: [plain(line) for i in p.items for line in i.lines] for p in parts}

    def file(self, org, action, **answers):
        slot = orders.slots(self.campaign, org)[-1].key
        self.campaign = orders.file(self.campaign, org, slot, action, answers, by=1, gm=True)
        return self

    def turn(self, *rolls, finders=()):
        return self._after(turns.step(self.campaign, loaded(rolls, finders)))

    def turns(self, *rolls):
        """A turn for each roll, or tuple of rolls."""
        for each in rolls:
            self.turn(*(each if isinstance(each, tuple) else (each,)))
        return self
