"""Four of Etherole's orgs, of which the first is a rival on autopilot."""

from engine.api.dice import Dice
from engine.play import autopilot, orders, stances, turns
from tests.engine.table import Seated, found

RIVAL, HAND, MILL, FERRY = "org_1", "org_2", "org_3", "org_4"
NAMES = ("Rival", "Red Hand", "Old Mill", "Night Ferry")


def sheet(mental=4, **more):
    head = {"name": "Office", "mental": mental, "social": 0, "leadership": 0}
    return {"material": 8, "human": 2, "territory": 6, "departments": [head]} | more


class Port(Seated):
    """Every die succeeds, so a rival with a keener head finds every secret."""

    def __init__(self, seed="", **rival):
        sheets = [sheet(**rival), sheet(), sheet(), sheet()]
        founded = found("etherole", sheets, {"success_on": 1}, NAMES).campaign
        self.dice = Dice(str(seed))
        self.campaign, self.facts = autopilot.set_piloted(founded, [RIVAL], self.dice), []

    def order(self, org, action, **answers):
        slot = orders.slots(self.campaign, org)[0].key
        self.campaign = orders.file(self.campaign, org, slot, action, answers, by=1, gm=True)
        return self

    def attack(self, org, target, **answers):
        return self.order(org, "warfare", target=target, asset="territory", **answers)

    def month(self, count=1):
        for _ in range(count):
            self._after(turns.resolve(self.campaign, self.dice))
        return self

    def stance(self, rival):
        return stances.attitudes(self.campaign, RIVAL).get(rival, stances.Attitude()).stance

    @property
    def whys(self):
        return [each.why for each in self.campaign.filed(RIVAL).values()]

    @property
    def victims(self):
        return [org for each in self.campaign.orders_of(RIVAL).values() for org in each.victims]
