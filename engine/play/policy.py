"""The autopilot's one policy: what a ruleset says an order is worth, plus the org's motives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.api.aims import Aim, Option, Outlook
from engine.api.dice import Chance, Dice
from engine.api.facts import OrgId
from engine.api.ruleset import Orders
from engine.base.names import fold
from engine.forms.form import Move
from engine.play import aims, stances
from engine.play.campaign import Campaign
from engine.play.stances import Attitude

# These are in a ruleset's measure of worth, in which a good order is about 1.
FIRST_AIM = 1.0
"""The pull of the first aim that it can work towards now."""
NEXT_AIM = 0.4
"""Each later aim has this share of the pull of the one before."""
ENMITY = 0.6
"""The pull of harming an enemy."""
GRUDGE, MAX_GRUDGE = 0.45, 1.3
"""The pull of striking back, for each point of ill will. Last turn's attack has left 2.5."""
ACTION_NOISE, OPTION_NOISE = 0.15, 0.15
"""Chance favours each action, and then each option, so that close calls go both ways."""
MERE_HARM = 0.75
"""How well it serves an aim to take something if the rival loses it and the org gains none."""

TARGETS = 2
"""How many rivals it considers attacking, since each costs time to value."""


class Motive(NamedTuple):
    pull: float
    cause: Aim | OrgId | None = None
    """The aim that an option serves, or the rival whom it has reason to harm."""


_NO_MOTIVE = Motive(0)


@dataclass(frozen=True)
class Policy:
    """One org's, for one step. It reads only what that org knows, remembers and wants."""

    campaign: Campaign
    org: OrgId
    agenda: Sequence[Aim]
    attitudes: Mapping[OrgId, Attitude]
    spared: set[OrgId]
    targets: Sequence[OrgId]

    @classmethod
    def of(cls, campaign: Campaign, org: OrgId, dice: Dice) -> "Policy":
        """For an absent player it has no motives, as its orders would betray the GM's aims."""
        known, is_rival = campaign.known(org), org in campaign.piloted
        agenda = campaign.unmet_aims(org) if is_rival else []
        attitudes = stances.attitudes(campaign, org) if is_rival else {}
        friends = (rival for rival, each in attitudes.items() if each.stance == "friend")
        spared = {*known.pacts, *friends, *stances.battered(campaign, org)}
        prey = next((aim.rival for aim in agenda if aim.rival and aim.rival not in spared), "")
        urges = {rival: _urge(each) for rival, each in attitudes.items()}
        draw = dice.stream("autopilot", known.turn, org, "targets").random
        ranked = sorted(known.rivals, key=lambda r: (r != prey, -urges.get(r, 0), draw()))
        targets = [rival for rival in ranked if rival not in spared][:TARGETS]
        return cls(campaign, org, agenda, attitudes, spared, targets)

    def choose(self, slot: str, orders: Orders, chance: Chance) -> tuple[Move | None, str]:
        """The order for an empty slot, and why."""
        outlook = Outlook(self.campaign.known(self.org), self.agenda, self.targets, chance)
        offered = self.campaign.ruleset.options(outlook, slot, orders)
        # It attacks no rival twice in a turn.
        barred = self.spared.union(*map(self.campaign.victims, orders.values()))
        options = [each for each in offered if barred.isdisjoint(each.victims)]
        if not options:
            return None, ""
        motives = self._motives(options)
        if len(options) == 1:
            return options[0].order, self._why(motives[0]) or options[0].why
        whims = {action: chance.random() for action in dict.fromkeys(map(_action, options))}

        def score(pair: tuple[Option, Motive]) -> float:
            option, motive = pair
            noise = ACTION_NOISE * whims[_action(option)] + OPTION_NOISE * chance.random()
            return option.worth + motive.pull + noise

        best, motive = max(zip(options, motives, strict=True), key=score)
        return best.order, self._why(motive) or best.why

    def _motives(self, options: Sequence[Option]) -> list[Motive]:
        """Each option's strongest. An aim that none of them serves gives its place to the next."""
        motives = [self._grudge(each) if each.harms else _NO_MOTIVE for each in options]
        projects, pull = {fold(each.builds) for each in options if each.builds}, FIRST_AIM
        for aim in self.agenda:
            if aim.build and fold(aim.build) not in projects:
                continue
            served = [_service(each, aim) for each in options]
            if (most := max(served)) > 0:
                # Any headway is the best that it can make, but a feeble attack is not worth making.
                scale = pull if aim.take else pull / most
                for place, amount in enumerate(served):
                    if scale * amount > motives[place].pull:
                        motives[place] = Motive(scale * amount, aim)
                pull *= NEXT_AIM
        return motives

    def _grudge(self, option: Option) -> Motive:
        harm = min(sum(option.harms.values()), 1)
        known = (rival for rival in option.victims if rival in self.attitudes)
        grudges = (Motive(_urge(self.attitudes[rival]) * harm, rival) for rival in known)
        return max([_NO_MOTIVE, *grudges], key=lambda motive: motive.pull)

    def _why(self, motive: Motive) -> str:
        if motive.cause is None:
            return ""
        if isinstance(motive.cause, Aim):
            return f"it aims to {aims.in_words(self.campaign, motive.cause)}"
        name, attitude = self.campaign.world.name_of(motive.cause), self.attitudes[motive.cause]
        if not attitude.grudge:
            return f"{name} is its enemy"
        worst = min(attitude.causes, key=lambda each: each.goodwill(self.campaign.world.turn))
        return f"{name} {stances.recalled(self.campaign, worst)}"


def _urge(attitude: Attitude) -> float:
    """The pull of harming a rival."""
    return max(min(GRUDGE * attitude.grudge, MAX_GRUDGE), ENMITY * (attitude.stance == "enemy"))


def _service(option: Option, aim: Aim) -> float:
    if aim.build:
        return bool(option.builds) and fold(option.builds) == fold(aim.build)
    if aim.raises:
        return max(option.raises.get(aim.raises, 0), 0)
    if aim.rival and aim.rival not in option.victims:
        return 0
    harm = min(option.harms.get(aim.take, 0), 1)
    return harm if option.raises.get(aim.take, 0) > 0 else MERE_HARM * harm


def _action(option: Option) -> str:
    return option.order.action_key if option.order else ""
