"""Companies, from Greg Stolze's REIGN. Unofficial."""

from engine.api.folder import from_folder

RULESET = from_folder(
    __name__,
    name="reign",
    title="REIGN",
    blurb="Companies raid, spy and grow, and each action wears them down for the next.",
    pace="step",
)
