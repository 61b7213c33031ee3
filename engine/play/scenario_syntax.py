"""Reading a scenario's bytes as TOML, and explaining the mistakes that prevent it."""

import re
import tomllib
import unicodedata
from io import BytesIO, TextIOWrapper

from engine.base.model import Refusal, Values
from engine.base.text import clean, quoted, shorten
from engine.forms.answers import excerpt

# The TOML parser needs memory in the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?m)(?:^[ \t]*+\[*+|[{{,])(?:{_KEY_PART}\.){{20}}")
_SINGLE_HEADER = re.compile(r"(?m)^[ \t]*+\[[ \t]*+(org|turn|track|action)[ \t]*+\]")
_CURLY_END = re.compile(r"""=\s*+(?:"[^"“”]*+[“”]|'[^'‘’]*+[‘’])\s*+(?:[,}\]#]|$)""")
_LONGEST_LINE = 2000
# The parser limits only decimal numbers, and Python cannot print one of thousands of digits.
_VAST_NUMBER = re.compile(r"\b0[xob][0-9a-fA-F_]{1000}")


def document(data: bytes) -> Values:
    if data.startswith(b"{\\rtf"):
        raise Refusal(
            "The file is rich text (RTF). Save it as plain text: "
            "in TextEdit, choose Format › Make Plain Text."
        )
    try:
        text = TextIOWrapper(BytesIO(data), "utf-8-sig").read()
        if _DEEP_KEY.search(text):
            raise RecursionError
        if _VAST_NUMBER.search(text):
            raise Refusal("The file has a number with far too many digits.")
        # Without a final newline, the parser gives no number for a fault in the last line.
        # As a float, 1.000, which may mean a thousand, could not be told from 1.
        tables = tomllib.loads(text + "\n", parse_float=str)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"The file's line {line} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Refusal("The file nests lists or tables too deeply to be a scenario.") from None
    except ValueError as error:
        if str(error).startswith("Cannot"):
            _check_headers(text)
        raise Refusal(_fault(text, str(error))) from None
    if any(isinstance(tables.get(key), dict) for key in ("org", "turn", "track", "action")):
        _check_headers(text)
    return tables


def _check_headers(text: str) -> None:
    if found := _SINGLE_HEADER.search(text):
        line, key = text.count("\n", 0, found.start()) + 1, found[1]
        raise Refusal(f"The file's line {line} has [{key}]. Write [[{key}]] above each {key}.")


def _fault(text: str, error: str) -> str:
    """Explain a TOML error by what is at its place, naming a look-alike such as a curly quote."""
    problem = f"The file is not valid TOML: {shorten(clean(error), 200)}."
    place = re.search(r"line (\d+), column (\d+)\)$", error)
    if not place:
        return problem
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    rest = excerpt(line[column:])
    if _CURLY_END.search(line[:column][-_LONGEST_LINE:]):
        return (
            f"The file's line {place[1]} ends a text with a curly quote. "
            "Type a straight one, like the one that begins it."
        )
    if "'\\n'" in error and not rest:
        return f"The file's line {place[1]} has a text with no closing quote. Add one."
    first = line[column : column + 1]
    if not first.isascii() and (name := unicodedata.name(first, "").lower()):
        return f"{problem} The {name} there is not TOML. Type it again in a plain-text editor."
    return f"{problem} Look at {quoted(rest)}." if rest else problem
