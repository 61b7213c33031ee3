"""A small game for the tests, with dice that can be loaded."""

from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.text import plain
from engine.play import orders, reports, turns
from engine.rulesets.reign.qualities import QUALITIES
from tests.engine.table import Loaded, Seated, found

WOLVES, ABBEY, GUILD = "org_1", "org_2", "org_3"
NAMES = ("Wolves", "Abbey", "Guild")
MISS = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)


def pair(height):
    """A roll whose only set is two of this height."""
    return (height, height, *(face for face in MISS if face != height))


def company(**sheet):
    """3 in every quality, and it defends against nothing."""
    return dict.fromkeys(QUALITIES, 3) | {"defends": False} | sheet


class Table(Seated):
    """A campaign at `step` pace, and the facts of whatever was done last."""

    def __init__(self, *sheets, **rules):
        self._after(found("reign", sheets, rules, NAMES))

    def file(self, org, *filed):
        for each in filed:
            taken = self.campaign.filed(org)
            slot = next(s.key for s in orders.slots(self.campaign, org) if s.key not in taken)
            self.campaign = orders.file(
                self.campaign, org, slot, each["action"], each, by=1, gm=True
            )
        return self

    def step(self, *rolls):
        """Each roll takes the first faces of the next of `rolls`. After those, nothing matches."""
        left = iter(rolls)
        return self._after(turns.step(self.campaign, Loaded(faces=lambda: next(left, MISS))))

    def month(self, *rolls):
        return self.step().step(*rolls)

    def pools(self, seat=GM):
        """The sizes of the rolls that a seat was shown."""
        return [tuple(map(len, fact.dice)) for fact in seen_by(seat, self.facts) if fact.dice]

    def report(self, seat):
        """The lines of a seat's report, by heading."""
        if seat in (GM, PUBLIC):
            parts = (reports.for_gm if seat == GM else reports.for_channel)(
                self.campaign, self.facts
            )
        else:
            parts = reports.for_org(self.campaign, seat, self.facts)
        return {
            part.heading: [plain(line) for item in part.items for line in item.lines]
            for part in parts
        }

    def form(self, org, action):
        slot = orders.slots(self.campaign, org)[-1].key
        return orders.form_for(orders.forms(self.campaign, org, slot), action)
