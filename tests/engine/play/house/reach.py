"""A table for a small house system, or for any ruleset's sample with tracks added."""

from pathlib import Path

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.text import plain
from engine.play import absence, acts, autopilot, levels, orders, scenario, turns, undo
from engine.play.campaign import Campaign
from engine.play.reversal import Reversal
from tests.engine.play.test_undo import Deed
from tests.engine.table import Seated

REACH = Path(__file__).with_name("reach.toml")
AMBER, SAILS = "org_1", "org_2"
PLAYERS = (AMBER, SAILS, PUBLIC)


class Lucky(Dice):
    """A house action's own roll is as high as it can be, and every other is as low."""

    def at(self, *key):
        return Lucky(self.seed, self.key + key)

    def roll(self, count, sides, *key):
        return (sides if "act" in self.key + key else 1,) * count


class Table(Seated):
    """It keeps every turn's facts, and the way back from every act and resolve."""

    dice = Lucky("seed")

    def __init__(self, written):
        self.campaign, self.facts = scenario.found(written).campaign, []
        self.turns, self.journal = [], []

    def gm(self, action, **answers):
        return self.act(GM, action, **answers)

    def change(self, name, /, **answers):
        is_track = self.key(name) in self.campaign.world.house.tracks
        return self.gm("change_track" if is_track else "change_action", which=name, **answers)

    def warnings(self, action, **answers):
        form = orders.form_for(acts.forms(self.campaign, GM), action).narrowed(answers)
        lines = map(plain, form.explain(form.fill(answers)))
        return [line.removeprefix("⚠️ ") for line in lines if line.startswith("⚠️")]

    def file(self, org=AMBER, action="Sabotage", **answers):
        slot = orders.slots(self.campaign, org)[0].key
        answers = answers or {"target": SAILS}
        self.campaign = orders.file(self.campaign, org, slot, action, answers, by=1, gm=False)
        return self

    def keep(self, org=AMBER):
        """Makes its filed order a standing one instead."""
        self.campaign = absence.keep_filed(self.campaign, org).with_orders(org, {})
        return self

    def resolve(self):
        return self._after(turns.resolve(self.campaign.but(pace="turn"), self.dice))

    def undo(self):
        entry = Deed(*Reversal.model_validate_json(self.journal.pop()).around(self.campaign))
        seated = self.campaign.world.orgs.keys() | entry.before.world.orgs.keys()
        self.turns.pop()
        return super()._after(
            undo.take_back(self.campaign, [entry], seated, self.dice, reroll=True)
        )

    def key(self, name):
        house = self.campaign.world.house
        return next(key for key in (*house.tracks, *house.actions) if house.name(key) == name)

    def values(self, holder, seat=GM):
        return levels.values(self.campaign, holder, seat)

    def lines(self, fact):
        return list(map(plain, super().lines(fact)))

    def seen(self, seat):
        return [fact for _, facts in self.turns for fact in seen_by(seat, facts)]

    def history(self, seat):
        return "\n".join(line for fact in self.seen(seat) for line in self.lines(fact))

    def _after(self, change):
        assert Campaign.model_validate_json(change.campaign.model_dump_json()) == change.campaign
        self.journal.append(Reversal.of(self.campaign, change.campaign).stored())
        self.turns.append((self.campaign.world.turn, change.facts))
        super()._after(change)
        self.campaign = autopilot.set_piloted(self.campaign, (), self.dice)
        return self


def reach(*tracks, **changes):
    written = scenario.parse(REACH.read_bytes())
    return Table(written.but(track=(*written.track, *tracks)).but(**changes))


def in_play(*tracks):
    """In Season 2, when players are told of changes. Amber has 7 Wealth, and the Sails 6."""
    return reach(*tracks).resolve()


def sampled(ruleset, *tracks):
    written = scenario.sample(ruleset)
    return Table(written.but(track=(*written.track, *tracks)))
