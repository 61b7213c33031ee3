"""Organizations, from the Etherole RPG. Unofficial."""

from engine.api.folder import from_folder

RULESET = from_folder(
    __name__,
    name="etherole",
    title="Etherole",
    blurb="Rival orgs extract, recruit, build and make war, openly or in secret.",
    recommended={"extraction_cap": "points", "reveals": "finder"},
)
