"""A campaign's set-up as a scenario file, laid out as the samples are."""

from textwrap import wrap
from typing import Any, NamedTuple

import tomlkit

from engine.base.model import Refusal, Values
from engine.play import scenario, scenario_writing
from engine.play.campaign import Campaign

_USE = "The set-up as a scenario. Any GM can edit it, and give it to /campaign start as the file."
_ALL = (
    "It has every track, the sheets as they are now, and your aims and notes. "
    "It has no history, orders or deals."
)
_PUBLIC = (
    "It has only what everyone knows: the house rules, and each org's name, description and "
    "present public values. Hidden tracks, private sheets, aims and notes are left out."
)


class SetUp(NamedTuple):
    data: bytes
    notes: list[str]
    """What it holds. The file begins with the same words."""
    problem: str
    """Why no campaign could start from it, if none could."""


def set_up(campaign: Campaign, *, secrets: bool) -> SetUp:
    write = scenario_writing.with_secrets if secrets else scenario_writing.without_secrets
    tables, preset = write(campaign)
    notes = [_USE, _ALL if secrets else _PUBLIC]
    rest = [f"the sheet of the preset {preset}"] if preset else []
    rest += ["the tracks' starting values"] if "track" in tables else []
    if rest and not secrets:
        notes.append(f"For the rest, each org has {' and '.join(rest)}.")
    comment = "".join(f"# {line}\n" for note in notes for line in wrap(note, 98))
    data = (comment + tomlkit.dumps(_laid_out(tables))).encode()
    try:
        scenario.found(scenario.parse(data))
    except Refusal as refusal:
        return SetUp(data, notes, str(refusal))
    return SetUp(data, notes, "")


def _laid_out(tables: Values) -> Values:
    """Only the rules, and each track, action and org, get a heading."""

    def headed(value: Any) -> Any:
        if isinstance(value, dict):
            # Given a plain dict, tomlkit would move its inline tables to the end.
            table = tomlkit.table()
            table.update({key: _inline(each) for key, each in value.items()})
            return table
        if isinstance(value, list):
            headings = tomlkit.aot()
            headings.extend(map(headed, value))
            return headings
        return value

    return {key: headed(value) for key, value in tables.items()}


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], dict))
    return value
