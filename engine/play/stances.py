"""How an org regards its rivals: as the GM has set, moved by what it remembers."""

from collections import Counter
from typing import NamedTuple

from engine.api.aims import Stance
from engine.api.facts import PUBLIC, OrgId
from engine.play.campaign import Campaign
from engine.play.memory import EFFECTS, Incident

_GOODWILL: dict[Stance, int] = {"friend": 4, "neutral": 0, "enemy": -4}
_DECISIVE = 2
"""The goodwill that makes a friend, and the ill will that makes an enemy."""
_REVENGE = 0.5
"""An attack of its own settles this share of one that it suffered, so that feuds can end."""

BATTERED = 2
RESPITE = 2
"""An org that is known to have met `BATTERED` attacks in the last `RESPITE` turns is spared."""


class Attitude(NamedTuple):
    stance: Stance = "neutral"
    grudge: float = 0
    """The ill will that it has not yet repaid."""
    causes: tuple[Incident, ...] = ()
    """What the rival has done to it, with what weighs most first."""


def attitudes(campaign: Campaign, org: OrgId) -> dict[OrgId, Attitude]:
    """It leaves out the rivals of which it has no opinion."""
    set_by_gm, now = campaign.aims_of(org).stances, campaign.world.turn
    remembered = campaign.memories.get(org, ())
    suffered = [each for each in remembered if each.target == org]
    found = {}
    for rival in dict.fromkeys((*set_by_gm, *(each.actor for each in suffered))):
        causes = [each for each in suffered if each.actor == rival]
        causes.sort(key=lambda each: -abs(each.goodwill(now)))
        felt = sum(each.goodwill(now) for each in causes)
        repaid = -_REVENGE * sum(each.goodwill(now) for each in remembered if each.target == rival)
        grudge = max(-felt - repaid, 0)
        goodwill = _GOODWILL[set_by_gm.get(rival, "neutral")] + max(felt, 0) - grudge
        found[rival] = Attitude(_stance(goodwill), grudge, tuple(causes))
    return found


def battered(campaign: Campaign, org: OrgId) -> set[OrgId]:
    """The rivals that have had enough for now, by the open attacks on them and its own."""
    known = *campaign.memories.get(PUBLIC, ()), *campaign.memories.get(org, ())
    since = campaign.world.turn - RESPITE
    recent = {each for each in known if each.kind == "attack" and each.turn >= since}
    blows = Counter(each.target for each in recent)
    return {rival for rival, count in blows.items() if count >= BATTERED}


def recalled(campaign: Campaign, incident: Incident) -> str:
    """Such as "attacked it in Month 3"."""
    return f"{EFFECTS[incident.kind].words} in {campaign.turn_name(incident.turn)}"


def _stance(goodwill: float) -> Stance:
    if abs(goodwill) < _DECISIVE:
        return "neutral"
    return "friend" if goodwill > 0 else "enemy"
