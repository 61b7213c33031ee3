"""Combining two companies: one proposes, and the other agrees."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from engine.api.dice import Dice
from engine.api.facts import GM, Answer, Fact, OrgId, Prompt, Seat, private, public, told
from engine.api.forms import MAX_ROWS, Move, OrgRef, Phrase, Refusal
from engine.api.ruleset import Outcome
from engine.api.text import digest, fold

from . import conquest
from .events import CalledOff, Combined, Merged, Proposed
from .org import DECLARE, MAX_SPIES, Org, World
from .qualities import MAX_RATING, QUALITIES

K = TypeVar("K")


class Merge(Move):
    label = "Propose a merger"
    hint = "Become one company with a rival, if it agrees. Its players join yours."
    action: Literal["merge"] = "merge"
    partner: OrgRef
    name: Annotated[Phrase, Field(title="New name", description="Blank keeps yours.")] = ""
    grudging: Annotated[
        bool, Field(description="Your people resent it: the higher Sovereignty, less 1.")
    ] = False


class Join(Move):
    """This act is made only from a proposal's prompt."""

    label = "Agree to a merger"
    hint = "Join the company that proposed it. The merger is public."
    action: Literal["join"] = "join"
    org: OrgId
    name: Phrase
    grudging: bool


class CallOff(Move):
    """This act is made only from a proposal's prompts."""

    label = "Call off a merger"
    hint = "Decline a proposal, or withdraw your own."
    action: Literal["call_off"] = "call_off"
    org: OrgId


def combined(ours: int, theirs: int) -> int:
    return min(ours + 1, MAX_RATING) if ours == theirs > 0 else max(ours, theirs)


def why_not_now(step: int) -> str:
    return "" if step == DECLARE else "This month's actions are declared. Merge next month."


def propose(world: World, seat: Seat, move: Merge, dice: Dice) -> Outcome[World]:
    org = world.orgs[seat]
    partner, name = world.orgs[move.partner], move.name if fold(move.name) else ""
    world.retiring(partner.id).check_name(name or org.name, besides=org.id)
    # The dice's key names this one act, so it tells two identical proposals apart.
    topic = f"merger {digest(dice.key)}"

    def agreeing(label: str, *, grudging: bool) -> Answer:
        values = {"org": org.id, "name": name, "grudging": grudging}
        return Answer(label=label, action="join", values=values)

    def fact(seat: OrgId, *answers: Answer) -> Fact:
        proposed = Proposed(actor=org.id, target=partner.id, name=name, grudging=move.grudging)
        prompt = Prompt(seat=seat, answers=answers, lasts=1, topic=topic)
        audience = (seat, GM) if seat == partner.id else (seat,)
        return told(audience, proposed, prompt=prompt)

    ways = [agreeing("Merge", grudging=move.grudging)]
    if not move.grudging:
        ways.append(agreeing("Merge grudgingly", grudging=True))
    decline = Answer(label="Decline", action="call_off", values={"org": org.id})
    withdraw = Answer(label="Withdraw", action="call_off", values={"org": partner.id})
    return Outcome(world, [fact(partner.id, *ways, decline), fact(org.id, withdraw)])


def call_off(world: World, seat: Seat, move: CallOff, _dice: Dice) -> Outcome[World]:
    return Outcome(world, [told((seat, move.org, GM), CalledOff(actor=seat, target=move.org))])


def join(world: World, seat: Seat, move: Join, _dice: Dice) -> Outcome[World]:
    joiner, host = world.orgs[seat], world.orgs[move.org]
    if reason := why_not_now(world.step):
        raise Refusal(reason)
    for each in (host, joiner):
        each.check_unconquered("merge")
    union = _union(host, joiner, grudging=move.grudging).but(name=move.name or host.name)
    orgs = world.with_org(union).orgs.values()
    world = world.with_org(*(_spies_moved(each, joiner.id, host.id) for each in orgs))
    world = world.retiring(joiner.id, heir=host.id)
    world.check_name(union.name, besides=host.id)
    once_called = "" if union.name == host.name else host.name
    held = {fold(asset.name) for asset in host.assets}
    sheet = Combined(
        actor=host.id,
        target=joiner.id,
        qualities=union.qualities,
        grudging=move.grudging,
        doubled=tuple(asset.name for asset in joiner.assets if fold(asset.name) in held),
    )
    facts = [
        public(Merged(actor=host.id, target=joiner.id, once_called=once_called)),
        private(host.id, sheet, *host.changes_to(union)),
        *(conquest.offer(host.id, points) for points in joiner.spoils),
    ]
    return Outcome(world, facts)


def _union(host: Org, joiner: Org, *, grudging: bool) -> Org:
    ratings: dict[str, int] = {
        each: combined(host.rating(each), joiner.rating(each)) for each in QUALITIES
    }
    if grudging:
        ratings["sovereignty"] = max(host.sovereignty - 1, joiner.sovereignty - 1, 0)
    by_dice = sorted((*joiner.assets, *host.assets), key=lambda asset: asset.dice)
    assets = {fold(asset.name): asset for asset in by_dice}
    if len(assets) > MAX_ROWS:
        raise Refusal(f"Together they have over {MAX_ROWS} assets. Ask the GM to remove some.")
    if len(host.deeds) + len(joiner.deeds) > MAX_ROWS:
        raise Refusal(f"Together they have over {MAX_ROWS} deeds to use. Merge next month.")
    by_age = sorted((*host.dossiers.items(), *joiner.dossiers.items()), key=lambda d: d[1].month)
    return host.but(
        **ratings,
        assets=tuple(assets.values()),
        spoils=host.spoils + joiner.spoils,
        xp_spent=host.xp_spent + joiner.xp_spent,
        raises=_summed(host.raises, joiner.raises, MAX_RATING),
        deeds=host.deeds + joiner.deeds,
        spies=_summed(host.spies, joiner.spies, MAX_SPIES),
        dossiers=dict(by_age),
    )


def _spies_moved(org: Org, joiner: OrgId, host: OrgId) -> Org:
    """Spies go with the company that they were planted in. Nobody spies on itself."""
    moved = {host: org.spies[joiner]} if joiner in org.spies else {}
    return org.but(spies=_summed(org.spies, moved, MAX_SPIES)).unlinked(org.id)


def _summed(ours: Mapping[K, int], theirs: Mapping[K, int], most: int) -> dict[K, int]:
    return {key: min(ours.get(key, 0) + theirs.get(key, 0), most) for key in (*ours, *theirs)}
