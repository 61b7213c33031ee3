"""Who gets what share of the wealth, after “Character Sheet for an Organization”. Unofficial."""

from engine.api.folder import from_folder

RULESET = from_folder(
    __name__,
    name="ledger",
    title="Ledger",
    blurb="Share out each season's wealth among factions, and see who makes trouble.",
)
