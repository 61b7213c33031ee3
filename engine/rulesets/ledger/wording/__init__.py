"""Every event in words."""

from . import accounts, acts, season

WORDING = season.WORDING | accounts.WORDING | acts.WORDING
