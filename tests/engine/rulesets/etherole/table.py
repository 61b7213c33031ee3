"""A small game for the tests. Play is diceless unless a test says otherwise: a pool of 6 is 6."""

from dataclasses import dataclass

from engine.api.dice import Dice
from engine.play import autopilot, orders, turns
from engine.play.campaign import Campaign
from tests.engine.table import Seated, found, order

PACT, HAND, MILL = "org_1", "org_2", "org_3"
NAMES = ("Iron Pact", "Red Hand", "Old Mill")
PASS = {"action": "pass"}


def head(name="Office", *, mental=4, social=2, leadership=0, **traits):
    return {"name": name, "mental": mental, "social": social, "leadership": leadership, **traits}


def org(material=8, human=4, territory=4, *, heads=None, **sheet):
    ratings = {"material": material, "human": human, "territory": territory}
    return ratings | {"departments": [head()] if heads is None else heads} | sheet


def attack(asset="territory", target=HAND, **answers):
    return order("warfare", target=target, asset=asset, **answers)


def start(*sheets, seed="seed", **rules):
    change = found("etherole", sheets, {"success_on": 1} | rules, NAMES)
    return Table(change.campaign, tuple(change.facts), Dice(seed))


@dataclass(frozen=True)
class Table(Seated):
    """A campaign, and the facts of whatever was done last."""

    campaign: Campaign
    facts: tuple
    dice: Dice

    def ratings(self, org):
        return tuple(self[org].ratings.values())

    def file(self, org, *filed):
        """Fill the org's rounds in order. None leaves one empty."""
        campaign = self.campaign
        for slot, each in zip(orders.slots(campaign, org), filed, strict=False):
            if each:
                answers = dict(each)
                action = answers.pop("action")
                campaign = orders.file(campaign, org, slot.key, action, answers, by=1, gm=False)
        return Table(campaign, (), self.dice)

    def passing(self):
        """Pass in every empty slot, so that nothing happens by default."""
        table = self
        for org in self.campaign.world.orgs:
            filed = self.campaign.filed(org)
            slots = orders.slots(self.campaign, org)
            table = table.file(org, *(None if slot.key in filed else PASS for slot in slots))
        return table

    def round(self):
        return self._after(turns.step(self.passing().campaign, self.dice))

    def month(self):
        return self.passing().month_with_defaults()

    def month_with_defaults(self):
        return self._after(turns.resolve(self.campaign, self.dice))

    def notes(self, org, slot="round1"):
        review = orders.review(self.campaign, org, slot)
        return review.problem or "\n".join(note.text for note in review.notes)

    def _after(self, change):
        unpiloted = autopilot.set_piloted(change.campaign, (), self.dice)
        return Table(unpiloted, tuple(change.facts), self.dice)
