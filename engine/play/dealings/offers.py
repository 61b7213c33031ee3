"""Offering a gift, a trade or a pact, and answering an offer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.api import deals
from engine.api.deals import Offered
from engine.api.facts import GM, Answer, Fact, OrgId, told
from engine.api.org import Good
from engine.api.ruleset import Outcome
from engine.base.model import Refusal, Values
from engine.forms.fields import MAX_NAME, MAX_ROWS, Choice, Kind, OrgRef, Question, Text
from engine.forms.form import Form, Move
from engine.play.campaign import Campaign
from engine.play.dealings import goods as typed_goods

MAX_OPEN = 5
"""How many offers one org can have open to another."""
MAX_A_TURN = 10
"""How many it can put to another in a turn, as each is a message to that org's players."""
MAX_PACT = 100
NO_RIVAL = "There is no other org to deal with."

Goods = Annotated[dict[str, Annotated[int, Field(ge=0)]], Field(max_length=MAX_ROWS)]


class Terms(Move):
    dealing = look_first = True
    to: OrgRef
    pact: Annotated[
        int,
        Field(
            title="Turns of peace",
            description="Counting the turn in which it is accepted.",
            ge=0,
            le=MAX_PACT,
        ),
    ] = 0
    give: Annotated[Goods, Field(title="You give")] = Field(default_factory=dict)
    get: Annotated[Goods, Field(title="You get")] = Field(default_factory=dict)
    text: Annotated[Text, Field(title="Message", description="For them and the GM.")] = ""
    secret: Annotated[bool, Field(description="Only they and the GM will know of it.")] = False


class Offer(Terms):
    label = "Offer a deal"
    hint = "A gift, a trade or a pact, open or secret. Nothing moves until they accept."
    action: Literal["offer"] = "offer"


# Only an offer's prompt leads to the acts below, and the prompt supplies the offer.


class Counter(Terms):
    label = "Counter-offer"
    hint = "Offer other terms in place of theirs."
    action: Literal["counter"] = "counter"


class Accept(Move):
    label = "Accept an offer"
    hint = "The deal is made at once, whole or not at all."
    look_first = True
    action: Literal["accept"] = "accept"


class Reject(Move):
    label = "Reject an offer"
    hint = "Ends the offer. They are told."
    action: Literal["reject"] = "reject"


ACTS = (Offer, Counter, Accept, Reject)


@dataclass(frozen=True)
class TermsForm(Form):
    """Its goods may be typed as a line, so that any deal fits in one modal."""

    goods: Mapping[str, Good] = field(default_factory=dict)
    needs: tuple[str, ...] = ()
    """What this kind of deal must have."""

    def as_typed(self, question: Question) -> Question:
        if question.kind is Kind.AMOUNTS:
            line: Values = {
                "length": MAX_NAME * max(len(self.goods) - 1, 1),
                "choices": None,
                "low": None,
                "default": "",
            }
            question = replace(question, kind=Kind.TEXT, **line)
        if question.key in self.needs:
            return replace(question, required=True, default=None, low=1)
        return question

    def fill(self, answers: Values) -> Move:
        lines = {key: (self.values | answers).get(key) for key in ("give", "get")}
        typed = {k: typed_goods.read(v, self.goods) for k, v in lines.items() if isinstance(v, str)}
        return super().fill(answers | typed)


def forms(campaign: Campaign, org: OrgId) -> list[Form]:
    """A modal holds five inputs, so each kind of deal has a form that asks only what it needs."""
    form = _form(campaign, org, Offer)
    note = "Promise each other peace for some turns."
    pact = replace(form, title="Offer a pact", note=note, needs=("pact",))
    if not form.goods:
        return [pact]
    gift = replace(form, shortcut="Offer a gift", hidden=("pact", "get"), needs=("give",))
    trade = replace(form, shortcut="Offer a trade", hidden=("pact",), needs=("get",))
    trade = replace(trade, note="Ask for goods, and name what you give for them.")
    if len(form.goods) == 1:  # there is nothing to trade it for
        asking = "Ask for goods, and give none."
        trade = replace(trade, shortcut="Ask for a gift", note=asking, hidden=("pact", "give"))
    return [
        replace(gift, note="Give goods, and ask for nothing."),
        trade,
        replace(pact, note=f"{note} Either side can pay for it.", hidden=("text",)),
    ]


def counter_form(campaign: Campaign, offered: Offered) -> Form:
    """It starts from the offer, as its target would have put it."""
    deals.check_sides(campaign.world, offered)
    form = _form(campaign, offered.target, Counter)
    values = {
        "give": typed_goods.written(offered.get, form.goods),
        "get": typed_goods.written(offered.give, form.goods),
        "pact": offered.pact,
        "secret": offered.secret,
    }
    return replace(form, values=values, orgs=campaign.rivals(offered.target))


def _form(campaign: Campaign, org: OrgId, model: type[Terms]) -> TermsForm:
    goods = campaign.world.goods(org)
    choices, how = [Choice(key, good.label) for key, good in goods.items()], typed_goods.how(goods)
    return TermsForm(
        model,
        {"give": choices, "get": choices},
        hints={"give": f"{typed_goods.held(goods)} {how}", "get": how},
        closed="" if campaign.rivals(org) else NO_RIVAL,
        goods=goods,
    )


def propose(campaign: Campaign, org: OrgId, terms: Terms) -> Outcome[Any]:
    give, get = ({key: n for key, n in each.items() if n} for each in (terms.give, terms.get))
    if not (give or get or terms.pact):
        raise Refusal("That offers nothing. Put in goods, or some turns of peace.")
    if both := give.keys() & get.keys():
        name = campaign.rating_name(min(both))
        raise Refusal(f"That both gives and gets {name}. Put the difference on one side.")
    offered = Offered(
        actor=org,
        target=terms.to,
        action=terms.action,
        narration=terms.text,
        give=give,
        get=get,
        pact=terms.pact,
        secret=terms.secret,
        last_turn=campaign.world.turn + 1,
        counters=isinstance(terms, Counter),
    )
    answers = (
        Answer(label="Accept", action="accept"),
        Answer(label="Counter-offer", action="counter", values={"to": org}),
        Answer(label="Decline", action="reject"),
    )
    return deals.offer(campaign.world, offered, answers, Answer(label="Withdraw", action="reject"))


def answer(campaign: Campaign, org: OrgId, move: Move, asking: Fact | None) -> Outcome[Any]:
    offered = offer_in(asking)
    if isinstance(move, Accept):
        return deals.accept(campaign.world, offered, campaign.ruleset.settle)
    ended = (deals.Withdrawn if org == offered.actor else deals.Declined)(**offered.terms)
    return Outcome(campaign.world, [told([offered.actor, offered.target, GM], ended)])


def offer_in(fact: Fact | None) -> Offered:
    if not (fact and isinstance(fact.event, Offered)):
        raise Refusal("There is no offer here to answer.")
    return fact.event


def counted(campaign: Campaign, org: OrgId, facts: Iterable[Fact]) -> Campaign:
    """Counts whatever an org's act asks a rival to answer, so a ruleset's own offers too."""
    for fact in facts:
        prompt, made = fact.prompt, campaign.offers_made.get(org, {})
        if not prompt or prompt.secret or fact.actor != org or prompt.seat in (org, GM):
            continue
        if (count := made.get(prompt.seat, 0)) >= MAX_A_TURN:
            raise Refusal(
                f"You have made {campaign.world.name_of(prompt.seat)} {MAX_A_TURN} offers this "
                "turn, which is the limit. Make this one next turn."
            )
        made = made | {prompt.seat: count + 1}
        campaign = campaign.but(offers_made=campaign.offers_made | {org: made})
    return campaign


def paired(campaign: Campaign, fact: Fact) -> Fact:
    """Gives both prompts of a new offer one topic, so that either side's answer closes them.

    It is numbered among the offers that these two orgs have open. Any wider count would tell the
    target of the actor's other dealings.
    """
    offered, prompt = fact.event, fact.prompt
    if not (prompt and isinstance(offered, Offered)):
        return fact
    taken = {each.prompt.topic for each in campaign.prompts.values() if each.prompt}
    for number in range(MAX_OPEN):
        if (topic := f"offer {offered.actor} {offered.target} {number}") not in taken:
            return fact.but(prompt=prompt.but(topic=topic))
    raise Refusal(
        f"{campaign.world.name_of(offered.target)} has {MAX_OPEN} of your offers to answer, which "
        "is the limit. Withdraw one first, under To answer."
    )
