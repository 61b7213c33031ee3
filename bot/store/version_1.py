"""Turning the JSON of version 1, whose facts were sentences, into that of version 2.

Migration 0003 and the reader of old exports share this. It uses no model or rule, and must go on
writing version 2 whatever comes after. A key that it does not know is passed on.
"""

from typing import Any

from engine.base import patches
from engine.base.model import Values

_IN_THE_EVENT = {"lines": "lines", "details": "details", "dice": "faces", "actor": "actor"}


def campaign(old: Values) -> Values:
    prompts = {key: _fact(fact) for key, fact in old.get("prompts", {}).items()}
    return old | {"version": 2, "system_version": 1, "prompts": prompts}


def entry(before: Values, facts: list[Values], after: Values) -> Values:
    """An entry's facts and the keys of its reversal, from the whole campaigns around it."""
    was, now = (_of_act if _moment(before) == _moment(after) else _of_resolve)(before, after)
    asked, asking = before.get("prompts", {}), after.get("prompts", {})
    closed = {place: key for place, key in enumerate(asked) if key not in asking}
    acts = before.get("acts", {})
    was |= {"acts": acts, "prompts": {key: _fact(asked[key]) for key in closed.values()}}
    now |= {"acts": {seat: n for seat, n in after.get("acts", {}).items() if n != acts.get(seat)}}
    reversal = {
        "reached": _moment(after),
        "before": _filled({"system": before["system"], "pace": before["pace"]} | was),
        "after": _filled({"system": after["system"]} | now),
        "places": list(closed),
        "opened": [key for key in asking if key not in asked],
        "patch": patches.between(after["world"], before["world"]),
    }
    return {"facts": list(map(_fact, facts))} | _filled(reversal)


def _of_resolve(before: Values, after: Values) -> tuple[Values, Values]:
    was = {key: before.get(key) for key in ("orders", "piloted", "covers")}
    was["locks"] = before.get("locks", [])[:1]
    was["shelves"] = [each for each in before.get("shelves", []) if each["at"] <= _moment(after)]
    by_hand = {
        org: {slot: each for slot, each in filed.items() if each["by"] != "autopilot"}
        for org, filed in after.get("orders", {}).items()
    }
    return was, {"orders": _filled(by_hand)}


def _of_act(before: Values, after: Values) -> tuple[Values, Values]:
    left = before["world"].get("orgs", {}).keys() - after["world"].get("orgs", {}).keys()
    was = {
        "orders": _orders_not_in(after, before),
        "piloted": [org for org in before.get("piloted", []) if org in left],
        "covers": {org: each for org, each in before.get("covers", {}).items() if org in left},
    }
    return was, {"orders": _orders_not_in(before, after)}


def _orders_not_in(other: Values, old: Values) -> Values:
    theirs = other.get("orders", {})
    return _filled(
        {
            org: {k: each for k, each in filed.items() if each != theirs.get(org, {}).get(k)}
            for org, filed in old.get("orders", {}).items()
        }
    )


def _fact(old: Values) -> Values:
    fact = {key: value for key, value in old.items() if key not in _IN_THE_EVENT}
    if prompt := fact.get("prompt"):
        fact["prompt"] = _prompt(prompt)
    return fact | {"event": _event(old)}


def _event(old: Values) -> Values:
    fields = {new: old.get(key) for key, new in _IN_THE_EVENT.items()}
    return {"kind": "text", "lines": [""]} | _filled(fields)


def _prompt(old: Values) -> Values:
    """The answer that exposes a secret used to hold the secret's lines."""
    prompt: Values = old | {"answers": []}
    for answer in old["answers"]:
        exposes = answer.get("action") == "expose"
        if exposes:
            prompt["secret"] = _event(answer.get("values", {}))
        prompt["answers"].append(answer | {"values": {}} if exposes else answer)
    return prompt


def _moment(old: Values) -> list[int]:
    return [old["world"].get("turn", 1), old["world"].get("step", 0)]


def _filled(table: dict[str, Any]) -> Values:
    return {key: value for key, value in table.items() if value}
