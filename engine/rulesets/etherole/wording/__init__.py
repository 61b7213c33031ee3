"""Every event in words."""

from . import acts, month, orders

WORDING = month.WORDING | orders.WORDING | acts.WORDING
