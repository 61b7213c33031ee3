"""Ready-made orgs. Each has a main head of 10 to 12 dice, because weaker ones starve."""

from engine.api.ruleset import Preset


def _preset(
    label: str, ratings: tuple[int, int, int], heads: dict[str, tuple[int, int, int]]
) -> Preset:
    material, human, territory = ratings
    departments = [
        {"name": name, "mental": mental, "social": social, "leadership": leadership}
        for name, (mental, social, leadership) in heads.items()
    ]
    values = {
        "material": material,
        "human": human,
        "territory": territory,
        "action_points": 2,
        "departments": departments,
        "projects": [],
    }
    hint = f"{material} Material Resources, {human} Human Resources, {territory} Territory."
    return Preset(label, hint, values)


PRESETS = (
    _preset("Small", (6, 2, 3), {"Operations": (6, 2, 4), "Outreach": (2, 4, 3)}),
    _preset(
        "Peer",
        (9, 4, 5),
        {"Operations": (6, 2, 5), "Outreach": (2, 5, 3), "Security": (4, 2, 3)},
    ),
    _preset(
        "Giant",
        (12, 6, 10),
        {
            "Operations": (7, 2, 5),
            "Outreach": (3, 6, 4),
            "Security": (5, 2, 5),
            "Treasury": (6, 3, 3),
        },
    ),
)
