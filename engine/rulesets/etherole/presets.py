"""Ready-made orgs, which pay their way in either economy.

The book's cap counts successes in twos, so each has an even number of Human Resources, at least
as much Territory, and a main head who seldom rolls less than that.
"""

from collections.abc import Sequence

from engine.api.aims import Aim
from engine.api.org import Temperament
from engine.api.ruleset import Preset


def _preset(
    label: str,
    temperament: Temperament,
    ratings: tuple[int, int, int],
    heads: dict[str, tuple[int, int, int]],
    agenda: Sequence[Aim],
) -> Preset:
    material, human, territory = ratings
    departments = [
        {"name": name, "mental": mental, "social": social, "leadership": leadership}
        for name, (mental, social, leadership) in heads.items()
    ]
    values = {
        "temperament": temperament,
        "material": material,
        "human": human,
        "territory": territory,
        "action_points": 2,
        "departments": departments,
        "projects": [],
    }
    sheet = f"{material} Material Resources, {human} Human Resources, {territory} Territory"
    return Preset(label, f"{temperament.capitalize()}. {sheet}.", values, agenda)


PRESETS = (
    _preset(
        "Small",
        "cautious",
        (8, 2, 6),
        {"Operations": (8, 2, 6), "Outreach": (2, 5, 4)},
        (
            Aim(build="A Safe House", points=2),
            Aim(build="A Trade Route", points=2),
            Aim(raises="human", to=4),
            Aim(build="A Meeting Hall", points=4),
            Aim(build="A Storehouse", points=3),
        ),
    ),
    _preset(
        "Warband",
        "aggressive",
        (9, 4, 7),
        {"Vanguard": (8, 2, 8), "Muster": (2, 7, 5)},
        (
            Aim(build="A Stockade", points=3),
            Aim(take="territory"),
            Aim(build="A Border Fort", points=4),
            Aim(build="A Siege Train", points=3),
        ),
    ),
    _preset(
        "Peer",
        "expansionist",
        (9, 4, 7),
        {"Operations": (9, 2, 7), "Outreach": (2, 7, 4), "Security": (4, 2, 3)},
        (
            Aim(build="A Market Hall", points=3),
            Aim(raises="territory", to=10),
            Aim(build="A Watchtower", points=3),
            Aim(build="A Canal", points=4),
            Aim(build="A Granary", points=3),
        ),
    ),
    _preset(
        "Giant",
        "cautious",
        (12, 6, 10),
        {
            "Operations": (10, 2, 8),
            "Outreach": (3, 7, 5),
            "Security": (5, 2, 5),
            "Treasury": (6, 3, 3),
        },
        (
            Aim(build="A Great Road", points=4),
            Aim(build="A Citadel", points=5),
            Aim(build="A Mint", points=4),
            Aim(build="A Library", points=3),
        ),
    ),
)
