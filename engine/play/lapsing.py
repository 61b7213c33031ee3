"""Which prompts stay open as the world moves on."""

from collections import Counter
from typing import Any

from engine.api.facts import GM, Fact, Seat

MAX_FINDINGS = 10
"""Of the secrets that an org can only share, it holds this many: the latest."""


def kept(prompts: dict[str, Fact], world: Any) -> dict[str, Fact]:
    staying, findings = [], Counter[Seat]()
    for key, fact in reversed(prompts.items()):
        if fact.prompt and _still_open(fact, world):
            findings[fact.prompt.seat] += not fact.prompt.waits
            if fact.prompt.waits or findings[fact.prompt.seat] <= MAX_FINDINGS:
                staying.append((key, fact))
    return dict(reversed(staying))


def _still_open(fact: Fact, world: Any) -> bool:
    prompt = fact.prompt
    return (
        prompt is not None
        and (prompt.seat == GM or prompt.seat in world.orgs)
        and not any(answer.values.get("org") in world.retired for answer in prompt.answers)
        and (prompt.lasts is None or world.turn <= prompt.turn + prompt.lasts)
    )
