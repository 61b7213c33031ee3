"""For a ruleset's words and names."""

from engine.base.names import digest, fold
from engine.base.text import (
    aside,
    bar,
    bold,
    clean,
    counted,
    counted_dice,
    filled,
    listed,
    percent,
    quotation,
    quoted,
    shorten,
    signed,
)
