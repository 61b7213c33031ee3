"""A form that someone is filling in, rebuilt from its custom id at every press."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from bot.forms.merging import merged, tagged, untagged
from bot.forms.refs import PICK, FormRef, moment
from bot.model.address import Address
from bot.model.game import Game
from bot.model.seating import Draft
from bot.widgets import inputs
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.forms.fields import Question
from engine.forms.form import Form
from engine.play import acts, orders
from engine.play.campaign import Campaign, Filed

_GONE = "That choice is no longer open. Start again to see what is."


@dataclass(frozen=True)
class OpenForm:
    game: Game
    user: int
    home: Address
    ref: FormRef
    form: Form

    @classmethod
    def at(cls, game: Game, user: int, home: Address, ref: FormRef) -> "OpenForm":
        form = _form(game.campaign, home.seat, ref)
        for start in range(0, len(ref.picks), PICK):
            choices = (form.question(form.first).choices or ()) if form.first else ()
            values = {digest(choice.value): choice.value for choice in choices}
            if (pick := ref.picks[start : start + PICK]) not in values:
                raise Refusal(_GONE)
            form = form.pick(values[pick])
        if form.closed:
            raise Refusal(form.closed)
        return cls(game, user, home, ref, form).refreshed()

    def refreshed(self) -> "OpenForm":
        """With the choices that the answers so far open."""
        return replace(self, form=self.form.given(self.values)) if self.form.depending else self

    @property
    def gm(self) -> bool:
        return self.game.is_gm(self.user)

    @property
    def is_previewed(self) -> bool:
        """Whether it is an act that shows its consequences before it is made."""
        return not self.ref.is_order and self.form.model.look_first

    @property
    def title(self) -> str:
        picks = ", ".join(choice.label for _, choice in self.form.picked)
        name = f"{self.form.label}: {picks}" if picks else self.form.label
        if not self.ref.is_order:
            return name
        return f"{name} · {orders.slot_of(self.game.campaign, self.home.seat, self.ref.slot).label}"

    @cached_property
    def asked(self) -> list[Question]:
        return self.form.asked(gm=self.gm)

    @property
    def main(self) -> list[Question]:
        """What is asked at first. An act has no receipt to offer its rare options later."""
        return [each for each in self.asked if not (self.ref.is_order and inputs.is_rare(each))]

    @property
    def rare(self) -> list[Question]:
        return [each for each in self.asked if each not in self.main]

    @property
    def filed(self) -> Filed | None:
        return self.game.campaign.filed(self.home.seat).get(self.ref.slot)

    @property
    def draft(self) -> Draft | None:
        drafts = self.game.seating.drafts_of(self.user, self.home.seat)
        return next((draft for draft in drafts if draft.form == self.ref.identity), None)

    @property
    def stamp(self) -> str:
        return digest(self.ref.is_order and moment(self.game.campaign), self.form.values)

    @property
    def has_moved(self) -> bool:
        """Whether what it starts from has changed since the screen that was pressed."""
        return self.ref.stamp != self.stamp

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
        is_stale = self.has_moved and not self.ref.is_order
        return inputs.changes(asked, typed) if is_stale else inputs.answers(asked, typed)

    def address(self, verb: str, **changes: str) -> Address:
        return replace(self.ref, stamp=self.stamp, at="").address(self.home, verb, **changes)

    def with_order(self, values: Values) -> Campaign:
        """The campaign as it would be with these answers filed."""
        seat, slot, by = self.home.seat, self.ref.slot, self.user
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
        if self.ref.is_order:
            # An order is kept whole, secrecy included, as the one it began from may be withdrawn.
            changed |= {key for key, value in values.items() if value != self.blank.get(key)}
        draft = Draft(
            user=self.user,
            seat=self.home.seat,
            form=self.ref.identity,
            label=self.title,
            stamp=self.stamp,
            changes={key: value for key, value in values.items() if key in changed},
            was={} if self.ref.is_order else {key: self.start.get(key) for key in changed},
        )
        self.game.seating = self.game.seating.with_draft(draft)

    @property
    def hides_filed(self) -> bool:
        """Whether a draft lies over the filed order that this form would start from."""
        return self.draft is not None and self.start is not self.blank

    def set_aside(self) -> None:
        """Keep the draft under a name of its own, which leaves this form with none."""
        if draft := self.draft:
            slot, form, picks = draft.form
            taken = {each.form for each in self.game.seating.drafts_of(self.user, self.home.seat)}
            names = ((slot, f"{form}{number}", picks) for number in count())
            aside = draft.but(form=next(name for name in names if name not in taken))
            self.discard()
            self.game.seating = self.game.seating.with_draft(aside)

    def discard(self) -> None:
        self.game.seating = self.game.seating.without_draft(
            self.user, self.home.seat, self.ref.identity
        )


def _form(campaign: Campaign, seat: str, ref: FormRef) -> Form:
    if ref.prompt:
        number = int(ref.form) if ref.form.isdecimal() else -1
        offered = acts.answer_form(campaign, seat, ref.prompt, number)
    else:
        if ref.is_order:
            orders.slot_of(campaign, seat, ref.slot)
        forms = orders.forms(campaign, seat, ref.slot) if ref.slot else acts.forms(campaign, seat)
        offered = next((form for form in forms if ref.form.startswith(digest(form.key))), None)
    if offered is None:
        raise Refusal(_GONE)
    return offered
