"""Random play of any ruleset, which knows nothing of it but what its forms ask."""

from collections import Counter
from contextlib import suppress
from random import Random

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.forms.fields import MAX_NAME, Kind
from engine.play import acts, autopilot, orders, scenario, turns
from engine.play.campaign import Change
from engine.play.filed import SOMEONE

TRIES = 8
"""How often to fill in a form before giving up on it."""

WORDS = ("Canal", "Old\n\nMill", "O’Hara's *own* @everyone", "北の塔 🏯", "W" * MAX_NAME)


def sample(ruleset, pace="turn"):
    return scenario.found(scenario.sample(ruleset)).campaign.but(pace=pace)


class Player:
    """Plays every seat. Each method takes a campaign and leaves it as it was."""

    def __init__(self, seed, made=None):
        self.random = Random(seed)
        self.dice = Dice(str(seed))
        self.made = Counter() if made is None else made
        """The moves that were accepted, by action."""

    def play(self, campaign, resolves):
        """Every change of a game: orders, with acts and answers among them, then a resolve."""
        moves = (self.seat, self.withdraw, self.act, self.rule, self.rule, self.answer, self.answer)
        for _ in range(resolves):
            for move in (*self.random.sample(moves, 2), self.file, *self.random.sample(moves, 3)):
                if change := move(campaign):
                    campaign = change.campaign
                    yield change
            if campaign.world.orgs:
                change = turns.resolve(campaign, self.dice)
                campaign = change.campaign
                yield change

    def after(self, campaign, resolves):
        return [Change(campaign, []), *self.play(campaign, resolves)][-1].campaign

    def file(self, campaign):
        """Orders for every seated org, but for a few who forget."""
        for org in campaign.world.orgs:
            if org not in campaign.piloted and self.random.random() < 0.9:
                campaign = self.fill_slots(campaign, org, gm=self.random.random() < 0.3, enough=5)
        return Change(campaign, [])

    def fill_slots(self, campaign, org, *, gm=False, enough=None):
        """Once `enough` slots are dealt with, it fills only those that are required."""
        tried = set(campaign.filed(org))
        while slot := next((s for s in orders.slots(campaign, org) if s.key not in tried), None):
            tried.add(slot.key)
            if enough and len(tried) > enough and not slot.required:
                continue
            campaign = self.order(campaign, org, slot.key, gm=gm or slot.gm_only) or campaign
        return campaign

    def order(self, campaign, org, slot, *, gm=False):
        """The campaign with a legal order in this slot, if one can be found."""

        def file(form, answers):
            return orders.file(campaign, org, slot, form.key, answers, by=SOMEONE, gm=gm)

        return self._attempt(orders.forms(campaign, org, slot), file, gm=gm)

    def withdraw(self, campaign):
        filed = [
            (org, slot.key)
            for org in campaign.world.orgs
            for slot in orders.slots(campaign, org)
            if slot.key in campaign.filed(org)
        ]
        return filed and Change(orders.withdraw(campaign, *self.random.choice(filed), gm=True), [])

    def seat(self, campaign):
        piloted = [org for org in campaign.world.orgs if self.random.random() < 0.3]
        return Change(autopilot.set_piloted(campaign, piloted, self.dice), [])

    def rule(self, campaign):
        return self.act(campaign, GM)

    def edit(self, campaign, org):
        return self.act(campaign, GM, [orders.form_for(acts.forms(campaign, GM), "edit").pick(org)])

    def act(self, campaign, seat=None, forms=None):
        seat = seat or self.random.choice(list(campaign.world.orgs) or [GM])

        def act(form, answers):
            answers = {key: choice.value for key, choice in form.picked} | answers
            return acts.act(campaign, seat, form.key, answers, self.dice, gm=seat == GM)

        return self._attempt(forms or acts.forms(campaign, seat), act, gm=seat == GM)

    def answer(self, campaign):
        """Gives each kind of answer an equal chance, however many prompts offer it."""
        buttons = [
            (fact.prompt, number)
            for fact in campaign.prompts.values()
            for number in range(len(fact.prompt.answers))
        ]
        self.random.shuffle(buttons)
        kinds = sorted({prompt.answers[number].action for prompt, number in buttons})
        self.random.shuffle(kinds)
        buttons.sort(key=lambda button: kinds.index(button[0].answers[button[1]].action))
        return next(filter(None, (self._press(campaign, *button) for button in buttons)), None)

    def _press(self, campaign, prompt, number):
        gm = prompt.seat == GM

        def answer(_, answers):
            return acts.answer(campaign, prompt.seat, prompt.id, number, answers, self.dice, gm=gm)

        with suppress(Refusal):
            form = acts.answer_form(campaign, prompt.seat, prompt.id, number)
            return self._attempt([form], answer, gm=gm) if form else answer(None, {})
        return None

    def answers(self, form, *, gm):
        """Answers of the right kinds and ranges. The rules may still refuse them."""
        picked = {}
        while form.first:
            picked[form.first] = self._value(form.question(form.first))
            form = form.pick(picked[form.first])
        return picked | self._values(form.asked(gm=gm), form.values)

    def _attempt(self, forms, submit, *, gm):
        """Gives each open form an equal chance, however hard it is to fill in legally."""
        for form in self.random.sample(forms, len(forms)):
            for _ in range(0 if form.closed else TRIES):
                with suppress(Refusal):
                    result = submit(form, self.answers(form, gm=gm))
                    self.made[form.model.model_fields["action"].default] += 1
                    return result
        return None

    def _values(self, asked, given=()):
        eagerness = self.random.choice((0.15, 0.4, 0.7))
        return {
            question.key: self._value(question)
            for question in asked
            if (question.required and question.key not in given) or self.random.random() < eagerness
        }

    def _value(self, question):
        some = self.random.randint(0, min(3, question.length or 3))
        match question.kind:
            case Kind.FLAG:
                return self.random.random() < 0.7
            case Kind.RECORD:
                return self._values(question.row)
            case Kind.ROWS:
                return [self._values(question.row) for _ in range(some)]
            case Kind.LIST:
                return self._among(question, some)
            case Kind.AMOUNTS:
                return {name: self._number(question) for name in self._among(question, some)}
            case Kind.NUMBER if question.choices is None:
                return self._number(question)
        return next(iter(self._among(question, 1)), None)

    def _among(self, question, count):
        values = WORDS if question.choices is None else [each.value for each in question.choices]
        return self.random.sample(values, min(count, len(values)))

    def _number(self, question):
        """Mostly small, as those are mostly legal, and sometimes at either end of the range."""
        low = question.low or 0
        high = low + 100 if question.high is None else question.high
        small = min(max(low, 0) + self.random.randint(0, 3), high)
        return self.random.choice((low, high, self.random.randint(low, high), small, small, small))
