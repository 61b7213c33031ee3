"""A long file in as many parts as Discord needs. Every part can be read alone."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

MAX_PART = 9 << 20
"""Discord takes files of up to 10 MiB."""


class Parts(Sequence[bytes]):
    """They are kept compressed, as there may be dozens and only one is sent at a time."""

    def __init__(self, parts: Iterable[bytes | bytearray]) -> None:
        self._packed = [zlib.compress(each, zlib.Z_BEST_SPEED) for each in parts]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, number: Any) -> Any:
        return zlib.decompress(self._packed[number])


def in_parts(head: str, groups: Iterable[Sequence[bytes]]) -> Parts:
    """A part ends between groups. Only a group too long for any part is itself split."""
    return Parts(_split(head.encode(), groups))


def _split(opening: bytes, groups: Iterable[Sequence[bytes]]) -> Iterator[bytearray]:
    part = bytearray(opening)
    for lines in groups:
        fits = len(opening) + sum(map(len, lines)) <= MAX_PART
        for piece in [b"".join(lines)] if fits else lines:
            if len(part) + len(piece) > MAX_PART:
                yield part
                part = bytearray(opening)
            part += piece
    yield part
