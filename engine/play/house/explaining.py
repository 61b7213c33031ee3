"""A track or an action in plain words, with an action's odds for the present sheets."""

from collections.abc import Iterator
from itertools import islice

from engine.api.facts import GM, OrgId, Seat
from engine.api.house.actions import Action
from engine.api.house.tracks import WORLD, Track
from engine.api.house_orders import describing, odds, resolving
from engine.api.house_orders.throws import Throw
from engine.base.text import aside, bold, quotation, signed
from engine.play.campaign import Campaign
from engine.play.house import vocabulary

_ORGS_SHOWN = 2


def track(campaign: Campaign, shown: Track, seat: Seat = GM) -> list[str]:
    """`shown` must be as the seat knows it."""
    holder = {"": "Every org has it", WORLD: "It belongs to the world"}.get(shown.owner)
    holder = holder or f"Only {campaign.world.name_of(shown.owner)} has it"
    seen = {
        "org": {"": "Its rivals cannot see its value.", WORLD: "Every org sees it."}.get(
            shown.owner, "Rivals learn of it only by spying, or if it is in a cost or a roll."
        ),
        "public": "Everyone sees it, so covert changes show.",
        "gm": "Only the GM knows of it.",
    }[shown.seen_by]
    start = f", starting at {shown.clamped(shown.start)}" if seat == GM else ""
    source = shown.each_turn
    added = signed(source) if isinstance(source, int) else f"gains {campaign.rating_name(source)}"
    rest = [
        f"Each turn: {added}." if source else "",
        "It can be traded." if shown.tradeable else "",
        f"More is {shown.more_is}." if shown.sign else "",
        "When it fills, you are asked what happens." if shown.when_full else "",
    ]
    lines = [f"{holder}: {shown.min} to {shown.max}{start}. {seen}", " ".join(filter(None, rest))]
    return [*filter(None, lines), *map(aside, quotation(shown.when_full))]


def track_in_brief(campaign: Campaign, shown: Track) -> str:
    owner = {"": "", WORLD: "the world's"}.get(shown.owner)
    source = shown.each_turn
    added = signed(source) if isinstance(source, int) else f"+{campaign.rating_name(source)}"
    private = "every org sees it" if shown.owner == WORLD else "private"
    facts = [
        f"{shown.min} to {shown.max}",
        f"only {campaign.world.name_of(shown.owner)}" if owner is None else owner,
        {"org": private, "public": "public", "gm": "only you see it"}[shown.seen_by],
        f"{added} each turn" if source else "",
        "tradeable" if shown.tradeable else "",
        "more is bad" if shown.more_is == "bad" else "",
    ]
    return " · ".join(filter(None, facts))


def action(campaign: Campaign, shown: Action) -> list[str]:
    """`shown` must be as its reader knows it."""
    return [*quotation(shown.help), *describing.in_full(shown, vocabulary.naming(campaign))]


def action_in_brief(campaign: Campaign, shown: Action) -> str:
    name = vocabulary.naming(campaign)
    if shown.roll and shown.needs_margin:
        result = f"At best: {describing.effect(shown.ranked()[0], name)}"
    else:
        result = f"Result: {describing.effect(shown.outcome(0)[0], name)}"
    return f"{describing.cost(shown, name)} {result}".strip()


def chances(campaign: Campaign, shown: Action) -> list[str]:
    """For the GM alone: the first orgs' odds, each against the next org."""
    if not (shown.roll and shown.outcomes):
        return []
    lines, name = list[str](), vocabulary.naming(campaign)
    for who, played, throws in islice(_cases(campaign, shown), _ORGS_SHOWN):
        lines += [bold(f"Odds for {who}"), *odds.table(played, [throws], name)]
    needed = "are two orgs" if shown.target else "is an org"
    return lines or [aside(f"Its odds will show once there {needed}.")]


def unaffordable(campaign: Campaign, shown: Action) -> list[str]:
    """For the GM alone: a warning if no org could pay for it now."""
    world, ratings = campaign.world, vocabulary.ratings(campaign)
    sheets = (world.balances(org) | world.tracks_of("", GM) for org in world.orgs)
    short = [resolving.unpaid(shown, ratings, values) for values in sheets]
    if not (short and all(short)):
        return []
    return [f"⚠️ No org has enough {ratings[short[0]].name} to pay for it yet."]


def unreachable(shown: Action) -> list[str]:
    if shown.roll or not any(each.per or (each.at_least or 0) > 0 for each in shown.outcomes):
        return []
    return ["⚠️ It has no roll, so an outcome that needs a margin never happens. Give it a Roll."]


def _cases(campaign: Campaign, shown: Action) -> Iterator[tuple[str, Action, tuple[Throw, Throw]]]:
    world, seen = campaign.world, []
    orgs: list[OrgId] = list(world.orgs)
    for org, rival in zip(orgs, [*orgs[1:], *orgs[:1]], strict=True):
        if shown.target and org == rival:
            return
        case = world.house.between(shown, org, rival), resolving.throws(world, org, rival, shown)
        if case not in seen:
            seen.append(case)
            aimed = f" on {world.name_of(rival)}" if shown.target else ""
            yield world.name_of(org) + aimed, *case
