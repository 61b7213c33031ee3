"""Every event in words."""

from . import allocation, audits, operation, restructuring

WORDING = operation.WORDING | allocation.WORDING | audits.WORDING | restructuring.WORDING
