"""What a payment does to happiness or health, and what may then go wrong."""

from .org import CONTENT, MAX_HAPPINESS, Faction, Infrastructure

TROUBLE_DIE = 6
PROBLEM_DIE = 10


def happiness_after(faction: Faction, paid: int) -> int:
    happiness, cost = faction.happiness, faction.cost
    if cost and paid >= 2 * cost:
        return min(happiness + 2, MAX_HAPPINESS)
    if paid >= cost:
        return happiness - 1 if happiness > CONTENT else min(happiness + 1, CONTENT)
    if paid >= half(cost):
        return max(happiness - 1, 0)
    return max(happiness - (2 if paid else 3), 0)


def health_after(infrastructure: Infrastructure, paid: int, repaired: int) -> int:
    health = infrastructure.health + repaired
    if paid >= infrastructure.cost:
        return health
    return max(health - (1 if paid else 2), 0)


def made_up(wealth: int, missing: int, needed: int) -> int:
    """A payment of `wealth`, raised to replace `missing` goods, but not raised past `needed`."""
    return max(wealth, min(wealth + missing, needed))


def half(cost: int) -> int:
    """The least that counts as half pay."""
    return (cost + 1) // 2


def chance_over(number: int, sides: int) -> float:
    return max(sides - number, 0) / sides


def trouble_chance(happiness: int) -> float:
    return chance_over(happiness, TROUBLE_DIE)
