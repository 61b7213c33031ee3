"""A form that someone is filling in, rebuilt from its custom id at every press."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from bot.game import Game
from bot.table import Draft
from bot.ui import inputs
from bot.ui.address import Address
from bot.ui.merging import merged, tagged, untagged
from bot.ui.spot import PICK, Spot, moment
from engine import acts, orders
from engine.campaign import Campaign, Filed
from engine.fields import Question
from engine.forms import Form
from engine.model import Refusal, Values
from engine.names import digest

_GONE = "That choice is no longer open. Start again to see what is."


@dataclass(frozen=True)
class Filling:
    game: Game
    user: int
    home: Address
    spot: Spot
    form: Form

    @classmethod
    def at(cls, game: Game, user: int, home: Address, spot: Spot) -> "Filling":
        form = _form(game.campaign, home.seat, spot)
        for start in range(0, len(spot.picks), PICK):
            choices = (form.question(form.first).choices or ()) if form.first else ()
            values = {digest(choice.value): choice.value for choice in choices}
            if (pick := spot.picks[start : start + PICK]) not in values:
                raise Refusal(_GONE)
            form = form.pick(values[pick])
        if form.closed:
            raise Refusal(form.closed)
        return cls(game, user, home, spot, form).refreshed()

    def refreshed(self) -> "Filling":
        """With the choices that the answers so far open."""
        return replace(self, form=self.form.given(self.values)) if self.form.depending else self

    @property
    def gm(self) -> bool:
        return self.game.is_gm(self.user)

    @property
    def is_previewed(self) -> bool:
        """Whether it is an act that shows its consequences before it is made."""
        return not self.spot.is_order and self.form.model.look_first

    @property
    def title(self) -> str:
        picks = ", ".join(choice.label for _, choice in self.form.picked)
        name = f"{self.form.label}: {picks}" if picks else self.form.label
        if not self.spot.is_order:
            return name
        return (
            f"{name} · {orders.slot_of(self.game.campaign, self.home.seat, self.spot.slot).label}"
        )

    @cached_property
    def asked(self) -> list[Question]:
        return self.form.asked(gm=self.gm)

    @property
    def main(self) -> list[Question]:
        """What is asked at first. An act has no receipt to offer its rare options later."""
        return [each for each in self.asked if not (self.spot.is_order and inputs.is_rare(each))]

    @property
    def rare(self) -> list[Question]:
        return [each for each in self.asked if each not in self.main]

    @property
    def filed(self) -> Filed | None:
        return self.game.campaign.filed(self.home.seat).get(self.spot.slot)

    @property
    def draft(self) -> Draft | None:
        drafts = self.game.table.drafts_of(self.user, self.home.seat)
        return next((draft for draft in drafts if draft.form == self.spot.identity), None)

    @property
    def stamp(self) -> str:
        return digest(self.spot.is_order and moment(self.game.campaign), self.form.values)

    @property
    def has_moved(self) -> bool:
        """Whether what it starts from has changed since the screen that was pressed."""
        return self.spot.stamp != self.stamp

    @cached_property
    def blank(self) -> Values:
        defaults = {each.key: each.default for each in self.asked if not each.required}
        values: Values = tagged(defaults | self.form.values)
        return values

    @cached_property
    def start(self) -> Values:
        """The form's own starting answers, or those of the same order if it is already filed."""
        form, filed = self.form, self.filed
        if filed and isinstance(filed.order, form.model):
            stored = tagged(filed.order.model_dump(mode="json"))
            if all(stored[key] == choice.value for key, choice in form.picked):
                return self.blank | {each.key: stored[each.key] for each in self.asked}
        return self.blank

    @property
    def values(self) -> Values:
        """The answers so far, as a copy that may be changed."""
        draft = self.draft
        values: Values = merged(draft.was, draft.changes, self.start) if draft else self.start
        return deepcopy(values)

    def held(self, values: Values) -> Values:
        """Without the answers that are mere defaults: "+2" over a grant's default of 1 is 2."""
        return {
            key: value
            for key, value in values.items()
            if key in self.form.values or value != self.blank.get(key)
        }

    def changed(self, values: Values) -> set[str]:
        return {key for key, value in values.items() if value != self.start.get(key)}

    def answers(self, asked: Sequence[Question], typed: inputs.Typed) -> Values:
        """If a sheet moved while its modal was open, what the modal only showed is out of date."""
        is_stale = self.has_moved and not self.spot.is_order
        return inputs.changes(asked, typed) if is_stale else inputs.answers(asked, typed)

    def address(self, verb: str, **changes: str) -> Address:
        return replace(self.spot, stamp=self.stamp, at="").address(self.home, verb, **changes)

    def with_order(self, values: Values) -> Campaign:
        """The campaign as it would be with these answers filed."""
        seat, slot, by = self.home.seat, self.spot.slot, str(self.user)
        answers = untagged(values)
        return orders.file(
            self.game.campaign, seat, slot, self.form.key, answers, by=by, gm=self.gm
        )

    def keep(self, values: Values) -> None:
        """Save as a draft."""
        changed = self.changed(values)
        if not changed:
            self.discard()
            return
        if self.spot.is_order:
            # An order is kept whole, secrecy included, as the one it began from may be withdrawn.
            changed |= {key for key, value in values.items() if value != self.blank.get(key)}
        draft = Draft(
            user=self.user,
            seat=self.home.seat,
            form=self.spot.identity,
            label=self.title,
            stamp=self.stamp,
            changes={key: value for key, value in values.items() if key in changed},
            was={} if self.spot.is_order else {key: self.start.get(key) for key in changed},
        )
        self.game.table = self.game.table.with_draft(draft)

    @property
    def hides_filed(self) -> bool:
        """Whether a draft lies over the filed order that this form would start from."""
        return self.draft is not None and self.start is not self.blank

    def set_aside(self) -> None:
        """Keep the draft under a name of its own, which leaves this form with none."""
        if draft := self.draft:
            slot, form, picks = draft.form
            taken = {each.form for each in self.game.table.drafts_of(self.user, self.home.seat)}
            names = ((slot, f"{form}{number}", picks) for number in count())
            aside = draft.but(form=next(name for name in names if name not in taken))
            self.discard()
            self.game.table = self.game.table.with_draft(aside)

    def discard(self) -> None:
        self.game.table = self.game.table.without_draft(
            self.user, self.home.seat, self.spot.identity
        )


def _form(campaign: Campaign, seat: str, spot: Spot) -> Form:
    if spot.prompt:
        number = int(spot.form) if spot.form.isdecimal() else -1
        offered = acts.answer_form(campaign, seat, spot.prompt, number)
    else:
        if spot.is_order:
            orders.slot_of(campaign, seat, spot.slot)
        forms = orders.forms(campaign, seat, spot.slot) if spot.slot else acts.forms(campaign, seat)
        offered = next((form for form in forms if spot.form.startswith(digest(form.key))), None)
    if offered is None:
        raise Refusal(_GONE)
    return offered
