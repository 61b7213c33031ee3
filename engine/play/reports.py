"""Facts arranged as news: what each seat's report leads with, and what it leaves to the history."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, Weight, seen_by
from engine.base.text import bold, signed
from engine.play import books
from engine.play.campaign import Campaign
from engine.play.events import Covered, Recorded

IN_SECRET = "In secret"
_SUFFERED, _DID, _FOUND = "What happened to you", "What you did", "What you found out"


class Item(NamedTuple):
    lines: Sequence[str]
    fact: Fact | None = None
    """The fact that it tells, unless it sums up several."""


class Part(NamedTuple):
    heading: str
    items: Sequence[Item]


def for_channel(campaign: Campaign, facts: Iterable[Fact]) -> list[Part]:
    headlines, routine = _news(campaign, _known(campaign, PUBLIC, facts))
    return _filled(Part("", headlines), Part("Also" if headlines else "", routine))


def for_org(campaign: Campaign, org: OrgId, facts: Iterable[Fact]) -> list[Part]:
    """It stands alone, so repeats what the channel says of the org. The facts are the latest."""
    known, is_playing = _known(campaign, org, facts), org in campaign.world.orgs
    balances = campaign.world.balances(org) if is_playing else None
    dangers = [Item([f"⚠️ {each}"]) for each in campaign.sheet(org).alerts] if is_playing else []
    return _filled(
        *_own(campaign, org, known),
        Part("Your books", accounts(campaign, org, known, balances)),
        Part("Dangers", dangers),
    )


def for_gm(campaign: Campaign, facts: Iterable[Fact]) -> list[Part]:
    known, waiting = _known(campaign, GM, facts), campaign.waiting_for(GM)
    # A rival decides for itself what to do with a secret.
    asking = ((fact, fact.prompt) for fact in known if fact.prompt and fact in waiting)
    asked = [(fact, each.seat) for fact, each in asking if each.seat == GM or not each.secret]
    secrets = [fact for fact in known if not (fact.prompt and fact in waiting)]
    return _filled(
        Part("For your ruling", _briefly(campaign, (f for f, seat in asked if seat == GM))),
        Part(IN_SECRET, _in_secret(campaign, secrets)),
        Part("For orgs on autopilot", _briefly(campaign, (f for f, seat in asked if seat != GM))),
    )


def story(campaign: Campaign, seat: Seat, facts: Iterable[Fact]) -> list[Part]:
    """A past turn, with all that a seat's reports and the channel said of it."""
    known = _known(campaign, seat, facts)
    public = [fact for fact in known if fact.public]
    if seat in (GM, PUBLIC):
        return _filled(*for_channel(campaign, public), Part(IN_SECRET, _in_secret(campaign, known)))
    others = [f for f in public if not f.involves(seat) and f.event.weight < Weight.PREFACE]
    return _filled(
        *_own(campaign, seat, known),
        Part("Your books", accounts(campaign, seat, known)),
        Part("Elsewhere", news(campaign, others)),
    )


def news(campaign: Campaign, facts: Iterable[Fact]) -> list[Item]:
    """The headlines, then one line for each org's routine."""
    headlines, routine = _news(campaign, list(facts))
    return headlines + routine


def _news(campaign: Campaign, facts: Sequence[Fact]) -> tuple[list[Item], list[Item]]:
    headlines, notes = list[Item](), list[Item]()
    phrases: dict[OrgId, list[str]] = {}
    narration: dict[OrgId, list[str]] = {}
    for fact in sorted(filter(_is_news, facts), key=lambda fact: -fact.event.weight):
        words = campaign.words(fact)
        if fact.event.weight > Weight.ROUTINE:
            headlines.append(Item(words.brief, fact))
        elif fact.actor and words.phrase and not fact.prompt:
            phrases.setdefault(fact.actor, []).append(words.phrase)
            narration.setdefault(fact.actor, []).extend(words.narration)
        else:
            notes.append(Item(words.brief, fact))
    routine = [
        Item([f"{bold(campaign.world.name_of(org))} {_joined(phrases[org])}", *narration[org]])
        for org in dict.fromkeys(fact.actor for fact in facts)  # in the order in which they acted
        if org in phrases
    ]
    return headlines, notes + routine


def accounts(
    campaign: Campaign, org: OrgId, facts: Sequence[Fact], now: dict[str, int] | None = None
) -> list[Item]:
    """A line for each rating that moved, with why. Given the balances `now`, it has the totals."""
    causes: dict[str, Counter[str]] = {}
    for fact in facts:
        if changes := [change for change in fact.changes if change.org == org]:
            words = campaign.words(fact)
            for change in changes:
                causes.setdefault(change.rating, Counter())[words.cause_of(change)] += change.by
    items = []
    for rating, by in books.net(org, facts).items():
        total = f"{now[rating] - by} → {now[rating]}" if now and rating in now else ""
        named = f"{campaign.rating_name(rating)} {bold(total or (signed(by) if by else '±0'))}"
        each = {cause: amount for cause, amount in causes[rating].items() if amount}
        if len(each) == 1 and not total:
            items.append(Item([f"{named} {next(iter(each))}"]))
        elif each:
            why = ", ".join(f"{signed(amount)} {cause}" for cause, amount in each.items())
            items.append(Item([f"{named}: {why}"]))
    return items


def _own(campaign: Campaign, org: OrgId, known: Sequence[Fact]) -> list[Part]:
    def heading(fact: Fact) -> str | None:
        if fact.event.weight is Weight.PREFACE:
            return ""
        if isinstance(fact.event, Recorded) and not (fact.actor or fact.public):
            return ""  # An old save does not say whose it was.
        if fact.event.doer == org:
            return _DID
        if fact.involves(org):
            return _SUFFERED
        return None if fact.public else _FOUND

    results_first = sorted(known, key=lambda fact: isinstance(fact.event, Covered))
    told = [(heading(fact), fact) for fact in results_first if _is_news(fact)]
    return [
        Part(name, _briefly(campaign, (fact for under, fact in told if under == name)))
        for name in ("", _SUFFERED, _DID, _FOUND)
    ]


def _in_secret(campaign: Campaign, known: Iterable[Fact]) -> list[Item]:
    """Secret deeds and turns of fortune, without the notes that orgs get on their affairs."""

    def matters(fact: Fact) -> bool:
        if fact.audience == (GM,) or fact.event.weight > Weight.ROUTINE or fact.event.narration:
            return True
        return bool(fact.prompt or campaign.words(fact).phrase)

    return news(campaign, (fact for fact in known if not fact.public and matters(fact)))


def _known(campaign: Campaign, seat: Seat, facts: Iterable[Fact]) -> list[Fact]:
    is_whole = campaign.pace == "turn"
    return [fact for fact in seen_by(seat, facts) if not (is_whole and fact.event.foretells)]


def _is_news(fact: Fact) -> bool:
    """A question or a person's words are told whatever their weight."""
    return bool(fact.event.weight > Weight.DETAIL or fact.prompt or fact.event.narration)


def _joined(phrases: Sequence[str]) -> str:
    return ", ".join(each if n == 1 else f"{each} (×{n})" for each, n in Counter(phrases).items())


def _briefly(campaign: Campaign, facts: Iterable[Fact]) -> list[Item]:
    return [Item(campaign.words(fact).brief, fact) for fact in facts]


def _filled(*parts: Part) -> list[Part]:
    return [part for part in parts if part.items]
