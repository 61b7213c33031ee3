"""A file's lines as JSON documents, one at a time, within the limits of an export."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from bot.export import bounds
from bot.export.format import MAX_LINE, MAX_PACKED, MAX_UNPACKED, MIB, TOO_LARGE
from engine.base.model import Refusal, Values

MAX_LINES = 200_000

_GZIP = b"\x1f\x8b"


def is_export(data: bytes) -> bool:
    """Some browsers unpack what they download. No scenario begins with a brace, but RTF does."""
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return start.startswith((_GZIP, b"{")) and not start.startswith(rb"{\rtf")


def numbered(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank. The whole file is measured before the first is given."""
    _measure(data)
    file = _opened(data)
    every = enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1)
    return ((number, line) for number, line in every if len(line) > MAX_LINE or line.strip())


def document(line: bytes) -> Values:
    if len(line) > MAX_LINE:
        raise Refusal("It is longer than 8 MiB, which is the limit for one line.")
    try:
        parsed = json.loads(line.decode("utf-8-sig"), object_pairs_hook=partial(_table, texts={}))
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Refusal(f"It {bounds.TOO_DEEP}.") from None
    except ValueError as error:
        place = f" at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"It is not valid JSON{place}. Each line of an export is one whole object."
        ) from None
    if not isinstance(parsed, dict):
        raise Refusal("It is not a JSON object. Use a file from /gm export.")
    bounds.check(parsed)
    return parsed


def _opened(data: bytes) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)


def _measure(data: bytes) -> None:
    if len(data) > MAX_PACKED:
        raise Refusal(f"{TOO_LARGE} This file is larger.")
    file, size, lines = _opened(data), 0, 0
    try:
        while size <= MAX_UNPACKED and (chunk := file.read(MIB)):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
    except (OSError, EOFError, zlib.error):
        raise Refusal("The file is damaged or cut short. Download it again.") from None
    if size > MAX_UNPACKED:
        raise Refusal(f"{TOO_LARGE} This file unpacks to more.")
    if lines > MAX_LINES:
        raise Refusal(f"A file of an export can have at most {MAX_LINES:,} lines.")


def _table(pairs: Iterable[tuple[str, Any]], texts: dict[str, str]) -> Values:
    """No key may be repeated. A text that is repeated is kept in memory once."""
    table: Values = {}
    for key, value in pairs:
        if key in table:
            raise bounds.invalid((key,), "is given twice. Keep one of them")
        table[key] = texts.setdefault(value, value) if isinstance(value, str) else value
    return table
