"""Every event in words."""

from . import acts, month, orders, secrets

WORDING = month.WORDING | orders.WORDING | secrets.WORDING | acts.WORDING
