"""How the orders stand, in the words that all of the GM's screens and notices share."""

from bot.model import outstanding
from bot.model.game import Game
from engine.api.facts import OrgId
from engine.api.ruleset import Slot
from engine.base.text import counted, shorten
from engine.play import orders

ALL_FILED = "Everyone has filed."
NOT_FILED, YOURS = "Not filed", "Yours to decide"


def summary(game: Game) -> str:
    """It says that everyone has filed only if there is nothing else to say."""
    campaign, late = game.campaign, outstanding.unfiled(game)
    # Nobody is waited for if the orders are locked, or the org has no player.
    empty = [o for o in campaign.world.orgs if o not in late and NOT_FILED in missing(game, o)]
    reviews = [
        orders.review(campaign, org, slot.key)
        for org, slots in outstanding.warned(game).items()
        for slot in slots
    ]
    broken = sum(bool(review.problem) for review in reviews)
    counts = [
        ("Waiting for the players of {}.", len(late), "org"),
        ("Orders are missing for {}.", len(empty), "org"),
        ("You have {} to decide.", len(outstanding.undecided(game)), "order"),
        ("⚠️ {} will not work as filed.", broken, "order"),
        ("⚠️ {} may not go as meant.", len(reviews) - broken, "order"),
    ]
    said = [words.format(counted(count, noun)) for words, count, noun in counts if count]
    return " ".join(said) or ALL_FILED


def missing(game: Game, org: OrgId) -> dict[str, list[Slot]]:
    """An org's empty slots, by whose they are to fill."""
    found: dict[str, list[Slot]] = {}
    for slot in orders.owed(game.campaign, org):
        found.setdefault(YOURS if slot.gm_only else NOT_FILED, []).append(slot)
    return found


def warnings(game: Game, org: OrgId, slot: Slot) -> list[str]:
    review = orders.review(game.campaign, org, slot.key)
    lead = "Will not work as filed: " if review.problem else ""
    return [shorten(lead + warning, 300) for warning in review.warnings]
