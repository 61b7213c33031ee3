"""A small game for the tests, around the example sheet of the rules."""

from dataclasses import dataclass, replace
from itertools import repeat

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.text import plain
from engine.play import aims, orders, scenario, turns
from engine.play.campaign import Campaign
from engine.rulesets import ledger
from engine.rulesets.ledger.orders import SLOT
from tests.engine.table import Loaded, Seated, found

CROWN, PORT, BANNER = "org_1", "org_2", "org_3"
KINGDOM, FREE_PORT, RED_BANNER = (
    {key: value for key, value in org.items() if key not in aims.KEYS}
    for org in scenario.sample(ledger.RULESET).org
)


def goods(resource, line, units=1, **more):
    return {"resource": resource, "line": line, "units": units, **more}


def start(*sheets, **rules):
    return Game(found("ledger", sheets, rules).campaign)


def kingdom(**changes):
    return start(KINGDOM | changes)


@dataclass(frozen=True)
class Game(Seated):
    """A campaign, and the facts of whatever was done last."""

    campaign: Campaign
    facts: tuple = ()
    dice: Dice = Dice("seed")  # noqa: RUF009

    @property
    def crown(self):
        return self[CROWN]

    @property
    def happiness(self):
        return [each.happiness for each in self.crown.factions]

    @property
    def health(self):
        return [each.health for each in self.crown.infrastructure]

    @property
    def notes(self):
        notes = orders.review(self.campaign, CROWN, SLOT).notes
        return [plain(f"{note.about} {note.text}".strip()) for note in notes]

    def rolling(self, face):
        """Every die shows this face, or its highest."""
        return replace(self, dice=Loaded(faces=lambda *_: repeat(face)))

    def file(self, form="budget", *, org=CROWN, **answers):
        filed = orders.file(self.campaign, org, SLOT, form, answers, by=1, gm=False)
        return replace(self, campaign=filed)

    @property
    def asked(self):
        """What the GM has yet to decide."""
        return [slot.label for slot in orders.owed(self.campaign, CROWN) if slot.gm_only]

    def judge(self, about, form, **answers):
        slot = next(each for each in orders.slots(self.campaign, CROWN) if about in each.label)
        filed = orders.file(self.campaign, CROWN, slot.key, form, answers, by=1, gm=True)
        return replace(self, campaign=filed)

    def allowed(self):
        campaign = self.campaign
        for org in campaign.world.orgs:
            for slot in (each for each in orders.owed(campaign, org) if each.gm_only):
                campaign = orders.file(campaign, org, slot.key, "allow", {}, by=1, gm=True)
        return replace(self, campaign=campaign)

    def resolve(self):
        return self._after(turns.resolve(self.campaign, self.dice))

    def season(self, **budget):
        """With a GM who allows everything."""
        return (self.file(**budget) if budget else self).allowed().resolve()

    def rule(self, action, org=CROWN, **answers):
        return self.act(GM, action, org=org, **answers)

    def _after(self, change):
        return replace(self, campaign=change.campaign, facts=tuple(change.facts))
