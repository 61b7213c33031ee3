"""A small game for the tests. Unless a test places the dice, every die shows 1."""

from engine.play import autopilot, orders, scenario, turns
from tests.engine.suite.counting import Placed
from tests.engine.table import Seated

COURT, SAILS, MILL = "org_1", "org_2", "org_3"
NAMES = ("Amber Court", "Black Sails", "Old Mill")
TRACKS = (
    {"name": "Gold", "max": 20, "start": 5},
    {"name": "Skill", "max": 50},
    {"name": "Fame", "max": 8, "start": 2, "seen_by": "public"},
)
BY_SKILL = {"dice": 1, "add": ["Skill"]}


def deed(*outcomes, name="Deed", **keys):
    return {"name": name, "outcomes": list(outcomes), **keys}


def gain(gold, **keys):
    return {"own": {"Gold": gold}, **keys}


def raid(*outcomes, **keys):
    """The two orgs' Skills decide it, and a rival with more Skill detects it."""
    outcomes = outcomes or [{"at_least": 1, "theirs": {"Gold": -2}}]
    usual = {"name": "Raid", "target": True, "covert": "may", "roll": BY_SKILL, "against": BY_SKILL}
    return deed(*outcomes, **usual | keys)


def start(*actions, skills=(3, 0, 0), tracks=(), **rules):
    orgs = [{"name": name, "tracks": {"Skill": n}} for name, n in zip(NAMES, skills, strict=False)]
    written = scenario.Scenario(
        ruleset="custom", name="T", rules=rules, track=(*TRACKS, *tracks), action=actions, org=orgs
    )
    return Table(scenario.found(written).campaign)


class Table(Seated):
    """Each move changes it."""

    def __init__(self, campaign):
        self.campaign, self.facts = campaign, []

    def value(self, holder, name="Gold"):
        values = self.campaign.world.tracks[holder].items()
        return next(value for key, value in values if self.campaign.rating_name(key) == name)

    def file(self, org, action, target=None, slot=1, **answers):
        answers |= {"target": target} if target else {}
        self.campaign = orders.file(
            self.campaign, org, f"round{slot}", action, answers, by=1, gm=False
        )
        return self

    def receipt(self, org, slot=1):
        return super().receipt(org, f"round{slot}")

    def turn(self, **faces):
        """`act`, `defend` and `detect` give the faces of those rolls."""
        return self._after(turns.resolve(self.campaign, Placed("", faces=faces)))

    def round(self):
        return self._after(turns.step(self.campaign, Placed("")))

    def _after(self, change):
        super()._after(change)
        self.campaign = autopilot.set_piloted(self.campaign, (), self.dice)
        return self
