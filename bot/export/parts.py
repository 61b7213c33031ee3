"""A long file in as many parts as Discord needs. Every part can be read alone."""

from collections.abc import Iterable, Sequence

MAX_PART = 9 << 20
"""Discord takes files of up to 10 MiB."""


def in_parts(head: str, groups: Iterable[Sequence[bytes]]) -> list[bytes]:
    """A part ends between groups. Only a group too long for any part is itself split."""
    opening = head.encode()
    parts, last = list[bytes](), bytearray(opening)
    for lines in groups:
        fits = len(opening) + sum(map(len, lines)) <= MAX_PART
        for piece in [b"".join(lines)] if fits else lines:
            if len(last) + len(piece) > MAX_PART:
                parts.append(bytes(last))
                last = bytearray(opening)
            last += piece
    return [*parts, bytes(last)]
