"""Matching names the way people type them."""

import base64
import hashlib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from anyascii import anyascii

T = TypeVar("T")

ORG_ID = "org_"
"""How every org's id begins. A number follows."""
HOUSE_KEY = "house_"
"""How the key of every track and house action begins."""

_MAX_COMPARED = 400  # far past any name, so long texts cannot fill the caches
_IGNORED = dict.fromkeys(map(ord, " '’‘`\u02bc\u200c\u200d\ufe0f"))


def fold(name: str) -> str:
    """A key that is equal for names that differ only in case, spacing or apostrophes."""
    return _folded(name[:_MAX_COMPARED])


@lru_cache(maxsize=2048)
def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).translate(_IGNORED)


def named(typed: str, names: Mapping[T, str]) -> list[T]:
    """The keys whose name is `typed`. If there are none, accents are ignored."""
    wanted, bare = fold(typed), _spellings(typed[:_MAX_COMPARED])[0]
    exact = [key for key, name in names.items() if fold(name) == wanted]
    return exact or [
        key for key, name in names.items() if bare and bare in _spellings(name[:_MAX_COMPARED])
    ]


def matches(typed: str, names: Mapping[T, str]) -> list[T]:
    """The keys that are `named` or, when there are none, whose name contains what was typed."""
    wanted = _spellings(typed[:_MAX_COMPARED])[0] or fold(typed)
    return named(typed, names) or [
        key
        for key, name in names.items()
        if any(wanted in spelling for spelling in _spellings(name[:_MAX_COMPARED]))
    ]


@lru_cache(maxsize=2048)
def _spellings(name: str) -> tuple[str, str]:
    """Two looser spellings of a name: without its accents, and in Latin letters.

    What a person types gets only the first. In Latin letters, 北 would find 背.
    """
    letters = unicodedata.normalize("NFD", fold(name))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return unicodedata.normalize("NFC", bare), fold(anyascii(name))


def digest(*parts: object, length: int = 6) -> str:
    """A short, stable name for a value: the start of its SHA-256, in base 32."""
    return _base_32(hashlib.sha256(repr(parts).encode()).digest()[:10])[:length]


@lru_cache(maxsize=2048)
def _base_32(hashed: bytes) -> str:
    """This takes longer than the hash, and every panel names the same few forms."""
    return base64.b32encode(hashed).decode().lower()
