"""Every event in words."""

from . import accounts, rivals, rulings, structure

WORDING = accounts.WORDING | rivals.WORDING | rulings.WORDING | structure.WORDING
