"""A long file in as many parts as Discord needs. Every part can be read alone."""

from collections.abc import Iterable, Sequence

MAX_PART = 9 << 20
"""Discord takes files of up to 10 MiB."""


def in_parts(head: str, groups: Iterable[Sequence[str]]) -> list[bytes]:
    """A part ends between groups. Only a group too long for any part is itself split."""
    opening = head.encode()
    parts = [bytearray(opening)]
    for group in groups:
        lines = [line.encode() for line in group]
        fits = len(opening) + sum(map(len, lines)) <= MAX_PART
        for piece in [b"".join(lines)] if fits else lines:
            if len(parts[-1]) + len(piece) > MAX_PART:
                parts.append(bytearray(opening))
            parts[-1] += piece
    return list(map(bytes, parts))
