"""Ready-made orgs. Each can pay everyone in full, with little to spare."""

from engine.api.aims import Aim
from engine.api.forms import Values
from engine.api.ruleset import Preset


def _preset(
    label: str,
    wealth: int,
    resources: dict[str, tuple[int, int, str]],
    factions: dict[str, tuple[int, int]],
    infrastructure: dict[str, tuple[int, int]],
    problems: dict[str, int],
    agenda: list[Values],
) -> Preset:
    values = {
        "wealth": wealth,
        "resources": [
            {"name": name, "amount": amount, "value": value, "worked_by": workers}
            for name, (amount, value, workers) in resources.items()
        ],
        "factions": [
            {"name": name, "amount": amount, "happiness": happiness}
            for name, (amount, happiness) in factions.items()
        ],
        "infrastructure": [
            {"name": name, "cost": cost, "health": health, "max_health": health}
            for name, (cost, health) in infrastructure.items()
        ],
        "problems": [{"name": name, "rating": rating} for name, rating in problems.items()],
    }
    hint = f"{wealth} wealth. {', '.join(factions)}."
    return Preset(label, hint, values, tuple(map(Aim.model_validate, agenda)))


PRESETS = (
    _preset(
        "Street gang",
        20,
        resources={"Protection": (3, 10, "Bruisers"), "Dice dens": (2, 10, "Runners")},
        factions={"Bruisers": (2, 5), "Runners": (2, 6)},
        infrastructure={"Safe house": (5, 4)},
        problems={"The watch is asking questions": 3},
        agenda=[{"raise": "wealth", "to": 40}, {"build": "Smugglers' tunnel", "points": 4}],
    ),
    _preset(
        "Guild",
        60,
        resources={"Workshops": (5, 10, "Apprentices"), "Trade charter": (2, 20, "Masters")},
        factions={"Apprentices": (3, 4), "Journeymen": (2, 6), "Masters": (2, 7)},
        infrastructure={"Guildhall": (10, 8), "Warehouse": (5, 6)},
        problems={"Cheap foreign goods": 2},
        agenda=[{"raise": "wealth", "to": 90}, {"build": "Trade school", "points": 4}],
    ),
    _preset(
        "Realm",
        100,
        resources={"Fields": (8, 10, "Commons"), "Mines": (3, 20, "Commons")},
        factions={"Commons": (5, 4), "Lords": (3, 5), "Army": (3, 7)},
        infrastructure={"Citadel": (10, 10), "Roads": (10, 6), "Old alliance": (0, 4)},
        problems={"Bandits in the hills": 3, "A rival claimant": 1},
        agenda=[{"raise": "wealth", "to": 150}, {"build": "Border fort", "points": 8}],
    ),
)
