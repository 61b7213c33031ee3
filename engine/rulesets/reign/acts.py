"""Acts, which roll nothing and take effect at once."""

from typing import Literal

from engine.api.dice import Dice
from engine.api.facts import GM, Seat, private
from engine.api.forms import Move
from engine.api.ruleset import Outcome
from engine.api.text import bold, digest, listed
from engine.rulesets.reign import conquest, experience, merging, requests, rulings
from engine.rulesets.reign.defences import DEFENCES
from engine.rulesets.reign.org import Defends, Org, World


class StandingChoices(Move):
    label = "Standing choices"
    hint = "What you defend against without being asked. Each quality used wears by 1 die a month."
    action: Literal["standing"] = "standing"
    defends: Defends = ()


ACTS: tuple[type[Move], ...] = (
    StandingChoices,
    experience.BuyLevel,
    experience.BuyAsset,
    merging.Merge,
    merging.Join,
    merging.CallOff,
    conquest.Spoils,
    conquest.Forgo,
    rulings.Grading,
    rulings.Raise,
    experience.ApproveLevel,
    experience.ApproveAsset,
    requests.Decline,
)


def act(world: World, seat: Seat, move: Move, dice: Dice) -> Outcome[World]:
    match move:
        case StandingChoices():
            org = world.orgs[seat].but(defends=move.defends)
            lines = (f"🛡️ {bold(org.name)}'s standing choices", standing_in_words(org))
            return Outcome(world.with_org(org), [private(seat, lines)])
        case experience.BuyLevel():
            return experience.ask_for_level(world, world.orgs[seat], move)
        case experience.BuyAsset():
            return experience.ask_for_asset(world, world.orgs[seat], move)
        case merging.Merge():
            # The dice's key names this one act, so it tells two like proposals apart.
            return merging.propose(world, world.orgs[seat], move, f"merger {digest(dice.key)}")
        case merging.Join():
            return merging.join(world, world.orgs[seat], move)
        case merging.CallOff():
            return merging.call_off(world, world.orgs[seat], move.org)
        case conquest.Spoils():
            return conquest.claim(world, move, by_gm=seat == GM)
        case conquest.Forgo():
            return conquest.forgo(world, move)
        case rulings.Grading():
            return rulings.grade(world, move)
        case rulings.Raise():
            return rulings.grant(world, move)
        case experience.ApproveLevel():
            return experience.approve_level(world, move)
        case experience.ApproveAsset():
            return experience.approve_asset(world, move)
        case requests.Decline():
            org = world.orgs[move.org]
            again = [conquest.offer(org, move.spoils)] if move.spoils else []
            return Outcome(world, [requests.declined(org, move), *again])
    raise TypeError(f"{move.action} is not a REIGN act")


def standing_in_words(org: Org) -> str:
    if len(org.defends) == len(DEFENCES):
        return "Defends against everything"
    return f"Defends against {listed(DEFENCES[kind].meets for kind in org.defends) or 'nothing'}"
