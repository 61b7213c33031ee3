"""House systems at limits that no ruleset's own largest campaign reaches."""

from engine.api.house.actions import MAX_ACTIONS, MAX_DICE, MAX_OUTCOMES, MAX_SIDES
from engine.play import scenario
from engine.rulesets import RULESETS
from engine.rulesets.etherole.org import ASSETS
from tests.engine.suite.kits import kit_of


def etherole_with_house():
    """Etherole's largest campaign with all of `custom`'s, whose actions use its own numbers too."""
    campaign, custom = (kit_of(RULESETS[name]).largest() for name in ("etherole", "custom"))
    traits = tuple(campaign.world.orgs["org_1"].trait_names)[:20]

    def widened(action):
        roll = action.roll.but(add=(*action.roll.add, *ASSETS, *traits))
        gains, losses = dict.fromkeys(ASSETS, 1), dict.fromkeys(ASSETS, -1)
        outcomes = (e.but(own=e.own | gains, theirs=e.theirs | losses) for e in action.outcomes)
        cost = action.cost | {"material": 1}
        return action.but(cost=cost, roll=roll, against=roll, outcomes=tuple(outcomes))

    house = custom.world.house
    house = house.but(actions={key: widened(each) for key, each in house.actions.items()})
    return campaign.but(world=campaign.world.but(house=house, tracks=custom.world.tracks))


def most_dice():
    """Small to store and slow to reckon: three orgs, and large sums that are all different."""

    def action(number):
        def roll(sides):
            return {"dice": MAX_DICE - 8, "sides": sides, "pool": ["Might"]}

        outcomes = [
            {"at_least": 50 * (4 - place), "per": 1 + place, "theirs": {"Coin": -1}}
            for place in range(MAX_OUTCOMES)
        ]
        return {
            "name": f"Action {number}",
            "target": True,
            "repeats": True,
            "covert": "always",
            "roll": roll(MAX_SIDES - number),
            "against": roll(MAX_SIDES - MAX_ACTIONS - number if number else MAX_SIDES),
            "outcomes": outcomes,
        }

    written = scenario.Scenario(
        ruleset="custom",
        name="Most dice",
        rules={"orders": 5},
        track=[{"name": "Might", "max": 9}, {"name": "Coin", "max": 9999, "start": 9999}],
        action=[action(number) for number in range(MAX_ACTIONS)],
        org=[{"name": f"Org {n}", "tracks": {"Might": 8 - n}} for n in range(3)],
    )
    return scenario.found(written).campaign
