"""The orders that a turn is still waiting for, and those that need a look."""

from bot.model.game import Game
from engine.api.facts import OrgId
from engine.api.ruleset import Slot
from engine.play import orders
from engine.play.campaign import Campaign


def unfiled(game: Game) -> dict[OrgId, list[Slot]]:
    """What players still have to file, and can."""
    owed = {
        org: [slot for slot in orders.owed(game.campaign, org) if not slot.gm_only]
        for org in game.campaign.world.orgs
        if game.holders(org) and not game.campaign.locked
    }
    return {org: slots for org, slots in owed.items() if slots}


def undecided(game: Game) -> list[tuple[OrgId, Slot]]:
    """The orders that the rules leave to the GM, and the GM has yet to give."""
    campaign = game.campaign
    return [
        (org, s) for org in campaign.world.orgs for s in orders.owed(campaign, org) if s.gm_only
    ]


def warned(game: Game) -> dict[OrgId, list[Slot]]:
    """The filed orders that will not work, or may not do what they seem to."""
    campaign = game.campaign
    found = {
        org: [
            slot
            for slot in orders.slots(campaign, org)
            if slot.key in campaign.filed(org) and orders.review(campaign, org, slot.key).warnings
        ]
        for org in campaign.world.orgs
    }
    return {org: slots for org, slots in found.items() if slots}


def needs_gm(game: Game) -> bool:
    """Whether there is an order for the GM to give, or a player's to look at."""
    return bool(undecided(game)) or any(map(game.holders, warned(game)))


def players_done(game: Game) -> bool:
    return heard_from(game.campaign) and not unfiled(game)


def heard_from(campaign: Campaign) -> bool:
    """Whether a person, not a stand-in, has filed for an org that has players."""
    return any(
        filed.person is not None
        for org in campaign.world.orgs
        if org not in campaign.piloted
        for filed in campaign.filed(org).values()
    )
