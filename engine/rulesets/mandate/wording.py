"""Every event in words."""

from engine.api.wording import Wording

WORDING = Wording()
