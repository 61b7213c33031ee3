"""The Creation-Ruling Mandate, from Exalted's second edition. Unofficial."""

from engine.api.folder import from_folder

RULESET = from_folder(
    __name__,
    name="mandate",
    title="Creation-Ruling Mandate",
    blurb="Orgs commit Capital to long projects, and sabotage those of their rivals.",
    recommended={"turn": "month"},
)
