"""Deals, pacts and shared secrets in words."""

from collections.abc import Mapping

from engine.api import deals
from engine.api.facts import OrgId
from engine.api.pacts import Pact
from engine.api.wording import Narrator, Wording, Words
from engine.base.text import aside, counted, listed
from engine.play import events

WORDING = Wording()


@WORDING.of
def _offered(event: deals.Offered, say: Narrator) -> Words:
    what = f"{_kind(event)} instead" if event.counters else _kind(event)
    headline = f"🤝 {say.org(event.actor)} offers {say.org(event.target)} {what}"
    peace = [f"Peace for {counted(event.pact, 'turn')}"] if event.pact else []
    who = "" if event.secret else " If it is accepted, everyone is told."
    lapse = aside(f"The offer lapses after {say.turn(event.last_turn)}.{who}")
    return Words([headline, *peace, *_payments(event, say), lapse])


@WORDING.of
def _agreed(event: deals.Agreed, say: Narrator) -> Words:
    actor, target = say.org(event.actor), say.org(event.target)
    headline = f"🤝 {actor} and {target} agree on {_kind(event)}"
    peace = [f"Peace {_until(event.turn + event.pact - 1, say)}"] if event.pact else []
    causes = {
        "offered": f"in a deal with {say.name(event.target)}",
        "accepted": f"in a deal with {say.name(event.actor)}",
    }
    return Words([headline, *peace, *_payments(event, say)], causes=causes)


@WORDING.of
def _declined(event: deals.Declined, say: Narrator) -> Words:
    return _called_off(
        f"{say.org(event.target)} declines {say.org(event.actor)}'s offer", event, say
    )


@WORDING.of
def _withdrawn(event: deals.Withdrawn, say: Narrator) -> Words:
    what = f"{say.org(event.actor)} withdraws its offer to {say.org(event.target)}"
    return _called_off(what, event, say)


def _called_off(what: str, deal: deals.Deal, say: Narrator) -> Words:
    terms = "; ".join([_kind(deal), *_payments(deal, say)])
    return Words([f"🚫 {what}", aside(f"It was {terms}")])


def _kind(deal: deals.Deal) -> str:
    if deal.pact:
        kind = "pact"
    elif deal.get:
        kind = "trade" if deal.give else "tribute"
    else:
        kind = "gift"
    return f"a secret {kind}" if deal.secret else f"a {kind}"


def _payments(deal: deals.Deal, say: Narrator) -> list[str]:
    give, get = _amounts(deal.give, say), _amounts(deal.get, say)
    if give:
        return [f"{say.name(deal.actor)} gives {give}" + (f" for {get}" if get else "")]
    return [f"{say.name(deal.target)} gives {get}"] if get else []


def _amounts(goods: Mapping[str, int], say: Narrator) -> str:
    return listed(f"{amount} {say.rating(key)}" for key, amount in goods.items())


def _until(turn: int, say: Narrator) -> str:
    return f"to the end of {say.turn(turn)}"


def pact_line(pact: Pact, partner: OrgId, say: Narrator) -> str:
    kind = "Secret pact" if pact.secret else "Pact"
    return f"🕊️ {kind} with {say.name(partner)}, {_until(pact.until, say)}"


@WORDING.of
def _pact_broken(event: events.PactBroken, say: Narrator) -> Words:
    # It does not say who broke it first, which its readers may not know.
    line = f"💔 A pact is broken: {say.org(event.actor)} has attacked {say.org(event.target)}"
    unseen = aside("To those who do not know who attacked, it still seems to stand.")
    return Words([line, unseen] if event.unseen else [line])


@WORDING.of
def _shared(event: events.Shared, say: Narrator) -> Words:
    deed = say.words(event.deed)
    headline = f"🤫 {say.org(event.by)} shares a secret of {say.turn(event.turn)}"
    headline += f" with {say.org(event.to)}"
    proof = aside("✅ Confirmed by the bot: this is true.")
    return Words([headline, *deed.lines, proof], [headline, *deed.brief, proof])
