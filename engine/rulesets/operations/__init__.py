"""The seasonal Operation Roll, a fan system for Exalted."""

from engine.api.folder import from_folder

RULESET = from_folder(
    __name__,
    name="operations",
    title="Operation Roll",
    blurb="One roll a season, shared out among what the org does, with audits and slow reform.",
    pace="step",
)
