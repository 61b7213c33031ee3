"""Every event in words."""

from . import acts, attempts, conquest, merging, month, targets

WORDING = (
    month.WORDING
    | attempts.WORDING
    | targets.WORDING
    | conquest.WORDING
    | merging.WORDING
    | acts.WORDING
)
