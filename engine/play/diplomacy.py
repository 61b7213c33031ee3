"""Which offers a rival on autopilot takes, and which secrets it exposes."""

from engine.api import deals
from engine.api.deals import Offered
from engine.api.dice import Dice
from engine.api.facts import OrgId, Prompt
from engine.api.org import Temperament
from engine.base.model import Refusal
from engine.play import stances
from engine.play.campaign import Campaign
from engine.play.filed import AUTOPILOT
from engine.play.stances import Attitude

FREE_PEACE: dict[Temperament, int] = {"cautious": 12, "expansionist": 6, "aggressive": 3}
"""The turns of peace that it grants a neutral rival for nothing."""
PRICE_OF_PEACE = 0.5
"""For each turn beyond those, and for every turn from an enemy. A friend pays nothing."""
DEAR = 1.5
"""How much more it asks for goods that its agenda is after."""
GOSSIP: dict[Temperament, float] = {"cautious": 0.25, "expansionist": 0.4, "aggressive": 0.6}
"""The chance that it exposes a secret that harms nobody, of a rival that it has nothing against."""


def takes(campaign: Campaign, offer: Offered) -> bool:
    """It weighs one offer from each org a turn, so that a run of them cannot measure its sheet."""
    org = offer.target
    if offer.actor in campaign.offers_weighed.get(org, ()) or not _can_spare(campaign, offer):
        return False
    if offer.pact and _is_ordered_to_attack(campaign, org, offer.actor):
        return False
    own, attitude = campaign.known(org).own, _attitude(campaign, org, offer.actor)
    wanted = {aim.raises or aim.take for aim in campaign.unmet_aims(org)}
    prices = {**own.prices, **{key: e.sign for key, e in campaign.world.house.tracks.items()}}
    prices |= {key: 1 for key in wanted if key in campaign.world.house.tracks}
    gain = sum(
        amount * prices.get(key, 1) * (DEAR if amount < 0 and key in wanted else 1)
        for key, amount in offer.gains(org).items()
    )
    if attitude.stance == "friend":
        return bool(gain >= 0)
    if _is_hostile(campaign, org, offer.actor):
        return bool(gain > 0 and gain >= PRICE_OF_PEACE * offer.pact)
    return bool(gain >= PRICE_OF_PEACE * max(offer.pact - FREE_PEACE[own.temperament], 0))


def having_weighed(campaign: Campaign, offer: Offered) -> Campaign:
    weighed = dict.fromkeys((*campaign.offers_weighed.get(offer.target, ()), offer.actor))
    return campaign.but(offers_weighed=campaign.offers_weighed | {offer.target: tuple(weighed)})


def exposes(campaign: Campaign, prompt: Prompt, dice: Dice) -> bool:
    assert prompt.secret
    org, owner = prompt.seat, prompt.secret.actor
    attitude = _attitude(campaign, org, owner)
    if attitude.stance == "friend" or owner in campaign.world.pacts_of(org, org):
        return False
    if attitude.grudge or prompt.secret.hostilities or _is_hostile(campaign, org, owner):
        return True
    draw = dice.stream("autopilot", prompt.turn, prompt.step, org, "expose", owner).random()
    return draw < GOSSIP[campaign.world.orgs[org].temperament]


def _can_spare(campaign: Campaign, offer: Offered) -> bool:
    """It parts with at most half of any good, and not if that would put it in a new danger."""
    org = offer.target
    try:
        after = campaign.but(world=deals.one_side(campaign.world, offer, org))
    except Refusal:
        return False
    goods, tracks = campaign.world.goods(org), campaign.world.house.tracks
    valued = (key for key in offer.get if key not in tracks or tracks[key].more_is != "bad")
    if any(2 * offer.get[key] > goods[key].held for key in valued):
        return False
    return not offer.get or len(after.sheet(org).alerts) <= len(campaign.sheet(org).alerts)


def _is_ordered_to_attack(campaign: Campaign, org: OrgId, rival: OrgId) -> bool:
    """The autopilot withdraws its own attacks for a pact, but cannot withdraw the GM's."""
    filed = campaign.filed(org).values()
    return any(each.by != AUTOPILOT and rival in campaign.victims(each.order) for each in filed)


def _attitude(campaign: Campaign, org: OrgId, rival: OrgId) -> Attitude:
    return stances.attitudes(campaign, org).get(rival, Attitude())


def _is_hostile(campaign: Campaign, org: OrgId, rival: OrgId) -> bool:
    is_prey = any(aim.rival == rival for aim in campaign.aims_of(org).agenda)
    return is_prey or _attitude(campaign, org, rival).stance == "enemy"
