"""A form that someone is filling in, rebuilt from its custom id at every press."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

from bot.forms.letter_refs import letter_form
from bot.forms.merging import merged, tagged, untagged
from bot.forms.refs import PICK, moment
from bot.model.address import Address
from bot.model.game import Game
from bot.model.requests import FormRef
from bot.model.seating import Draft
from bot.widgets import inputs
from engine.api.facts import GM, Seat
from engine.base.model import Refusal, Values
from engine.base.names import digest
from engine.base.text import clean, quoted
from engine.forms.fields import Question
from engine.forms.form import Form
from engine.play import acts, orders
from engine.play.campaign import Campaign
from engine.play.dealings.sharing import Share
from engine.play.filed import Filed, is_fallback

_GONE = "That choice is no longer open. Start again to see what is."


@dataclass(frozen=True)
class OpenForm:
    game: Game
    user: int
    seat: Seat
    ref: FormRef
    form: Form

    @classmethod
    def at(cls, game: Game, user: int, seat: Seat, ref: FormRef) -> "OpenForm":
        if ref.is_order and seat == GM:
            raise Refusal("Orders belong to an org. Open its panel first.")
        form = _form(game.campaign, seat, ref)
        if awaits_report(game, form):
            raise Refusal("You can share a secret once your report has come.")
        for start in range(0, len(ref.picks), PICK):
            choices = (form.question(form.first).choices or ()) if form.first else ()
            values = {digest(choice.value): choice.value for choice in choices}
            if (pick := ref.picks[start : start + PICK]) not in values:
                raise Refusal(_GONE)
            form = form.pick(values[pick])
        if form.closed:
            raise Refusal(form.closed)
        return cls(game, user, seat, ref, form).refreshed()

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
        named_by = self.form.model.named_by
        picks = ", ".join(choice.label for key, choice in self.form.picked if key != named_by)
        name = f"{self.form.label}: {picks}" if picks else self.form.label
        if not self.ref.is_order:
            return name
        # A modal's title has no room for the dot beside a fallback's usual target.
        joiner = ", " if is_fallback(self.ref.slot) else " · "
        return name + joiner + orders.slot_of(self.game.campaign, self.seat, self.ref.slot).label

    @cached_property
    def asked(self) -> list[Question]:
        return list(map(self.form.as_typed, self.form.asked(gm=self.gm)))

    @property
    def main(self) -> list[Question]:
        """What is asked at first. An act has no receipt to offer its rare options later."""
        return [each for each in self.asked if not (self.ref.is_order and inputs.is_rare(each))]

    @property
    def rare(self) -> list[Question]:
        return [each for each in self.asked if each not in self.main]

    @property
    def filed(self) -> Filed | None:
        return self.game.campaign.filed(self.seat).get(self.ref.slot)

    @property
    def draft(self) -> Draft | None:
        drafts = self.game.seating.drafts_of(self.user, self.seat)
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

    def address(self, kind: type[FormRef], *, mark: str | None = None, at: str = "") -> Address:
        request = self.ref.but(stamp=self.stamp).to(kind, mark=mark, at=at)
        return Address(self.game.id, self.seat, request)

    def explanation(self, values: Values) -> Sequence[str]:
        """What an act with these answers would mean. It refuses answers that do not fit."""
        move = self.form.fill(untagged(values))
        return self.form.explain(move) if self.form.explain else ()

    def with_order(self, values: Values) -> Campaign:
        """The campaign as it would be with these answers filed."""
        campaign, slot, answers = self.game.campaign, self.ref.slot, untagged(values)
        return orders.file(
            campaign, self.seat, slot, self.form.key, answers, by=self.user, gm=self.gm
        )

    @property
    def hides_filed(self) -> bool:
        """Whether a draft lies over the filed order that this form would start from."""
        return self.draft is not None and self.start is not self.blank


def awaits_report(game: Game, form: Form) -> bool:
    """Whether a form would show what an org has found out in a turn whose reports are held."""
    return form.model is Share and game.seating.held is not None


@contextmanager
def returning_text(typed: inputs.Typed) -> Iterator[None]:
    """A refusal that leaves no form to keep someone's words in hands them back."""
    try:
        yield
    except Refusal as refusal:
        texts = (clean(each) for each in typed.values() if isinstance(each, str))
        if words := [quoted(text) for text in texts if text and not text.isdecimal()]:
            raise Refusal(f"{refusal} You wrote: {' '.join(words)}") from None
        raise


def _form(campaign: Campaign, seat: str, ref: FormRef) -> Form:
    if ref.is_letter:
        return letter_form(campaign, seat, ref)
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
