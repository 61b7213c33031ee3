"""What every ruleset's tests do at the table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat

from engine.api.dice import Dice
from engine.api.facts import GM, seen_by
from engine.api.world import MAX_ORGS
from engine.base.text import plain
from engine.forms.fields import MAX_NAME, MAX_ROWS, MAX_TEXT
from engine.play import acts, orders, scenario

LONG_NAME = "W" * MAX_NAME


@dataclass(frozen=True, kw_only=True)
class Loaded(Dice):
    """Dice that show the `faces` that a test gives for each roll's key. Any further dice show 2."""

    seed: str = "seed"
    faces: Callable

    def at(self, *key):
        return replace(self, key=self.key + key)

    def roll(self, count, sides, *key):
        faces = islice(chain(self.faces(*key), repeat(2)), count)
        return tuple(sorted((min(face, sides) for face in faces), reverse=True))


def hits(count):
    """Faces that make this many successes on Exalted's dice."""
    return (10,) * (count // 2) + (7,) * (count % 2)


def found(ruleset, sheets, rules, names=()):
    """A new campaign. Sheets take `names` in order, unless they have their own."""
    named = [{"name": name} | sheet for name, sheet in zip(names, sheets, strict=False)]
    written = scenario.Scenario(ruleset=ruleset, name="T", rules=rules, org=named or sheets)
    return scenario.found(written)


def long_names(kind, count=MAX_ROWS):
    return [f"{kind} {number} ".ljust(MAX_NAME, "W") for number in range(count)]


def long_rows(kind, **row):
    return [row | {"name": name} for name in long_names(kind)]


def crowded(ruleset, sheet, own=lambda _: {}, **rules):
    """A full campaign, with the longest names. `own` gives what differs, by an org's place."""
    sheet = sheet | {"description": "W" * MAX_TEXT}
    sheets = [sheet | own(place) for place in range(MAX_ORGS)]
    return found(ruleset, sheets, rules, long_names("Org", MAX_ORGS)).campaign.but(name=LONG_NAME)


def order(action, target=None, **answers):
    return {"action": action, **({"target": target} if target else {}), **answers}


class Seated:
    """A `campaign`, its `dice`, and the `facts` of whatever was done last.

    A ruleset's table adds its own orders. A frozen one gives a new table from its own `_after`.
    """

    dice = Dice("")

    def __getitem__(self, org):
        return self.campaign.world.orgs[org]

    def told(self, seat):
        return plain("\n".join(chain(*map(self.lines, seen_by(seat, self.facts)))))

    def lines(self, fact):
        return self.campaign.words(fact).lines

    def sheet(self, org):
        sheet = self.campaign.sheet(org)
        lines = (line for section in sheet.sections.values() for line in section)
        return plain("\n".join([*sheet.alerts, *lines]))

    def receipt(self, org, slot="1"):
        review = orders.review(self.campaign, org, slot)
        lines = [*(note.text for note in review.notes), *orders.odds(self.campaign, org, slot)]
        return review.problem or plain("\n".join(lines))

    def act(self, seat, action, **answers):
        return self._after(acts.act(self.campaign, seat, action, answers, self.dice, gm=seat == GM))

    def prompts(self, seat, about=""):
        """A seat's open prompts, or those whose headline mentions `about`."""
        facts = self.campaign.prompts.values()
        return [f.prompt for f in facts if f.prompt.seat == seat and about in self.lines(f)[0]]

    def press(self, seat, label, about="", **answers):
        """Press the oldest button with this label."""
        prompt, number = next(
            (prompt, number)
            for prompt in self.prompts(seat, about)
            for number, answer in enumerate(prompt.answers)
            if answer.label == label
        )
        return self._after(
            acts.answer(self.campaign, seat, prompt.id, number, answers, self.dice, gm=seat == GM)
        )

    def _after(self, change):
        self.campaign, self.facts = change.campaign, change.facts
        return self
