"""Acts, which roll nothing and take effect at once."""

from typing import Literal

from engine.api.dice import Dice
from engine.api.facts import Seat, private
from engine.api.forms import Move
from engine.api.ruleset import Acts, Outcome

from . import conquest, experience, merging, requests, rulings
from .events import Declined, DefencesChosen
from .org import Defends, World


class StandingChoices(Move):
    label = "Standing choices"
    hint = "What you defend against without being asked. Each quality used wears by 1 die a month."
    action: Literal["standing"] = "standing"
    defends: Defends = ()


def _choose_defences(world: World, seat: Seat, move: StandingChoices, _: Dice) -> Outcome[World]:
    org = world.orgs[seat].but(defends=move.defends)
    chosen = DefencesChosen(actor=seat, defends=move.defends)
    return Outcome(world.with_org(org), [private(seat, chosen)])


def _decline(world: World, _seat: Seat, move: requests.Decline, _dice: Dice) -> Outcome[World]:
    declined = Declined(target=move.org, request=move.request, narration=move.reason)
    offered_again = [conquest.offer(move.org, move.spoils)] if move.spoils else []
    return Outcome(world, [private(move.org, declined), *offered_again])


ACTS: Acts[World] = {
    StandingChoices: _choose_defences,
    experience.BuyLevel: experience.ask_for_level,
    experience.BuyAsset: experience.ask_for_asset,
    merging.Merge: merging.propose,
    merging.Join: merging.join,
    merging.CallOff: merging.call_off,
    conquest.Spoils: conquest.claim,
    conquest.Forgo: conquest.forgo,
    rulings.Grading: rulings.grade,
    rulings.Raise: rulings.grant,
    experience.ApproveLevel: experience.approve_level,
    experience.ApproveAsset: experience.approve_asset,
    requests.Decline: _decline,
}
