"""Which of Discord's shards this process serves, and so which servers are its work."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    count: int | None = None
    ids: Sequence[int] | None = None
    """None means all of them."""

    @property
    def share(self) -> float:
        """The fraction of all shards that this process serves."""
        return len(self.ids) / self.count if self.ids and self.count else 1
