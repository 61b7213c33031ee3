from dataclasses import replace

import pytest

from engine.api.aims import Option
from engine.forms.form import Pass
from engine.rulesets import RULESETS
from engine.rulesets.etherole.orders import Build, Recruit, Warfare


def options(outlook, _slot, _orders):
    """With no motive, a rival passes, unless it is aggressive. It can build only a Keep."""
    zeal = 1 if outlook.known.own.temperament == "aggressive" else 0
    yield Option(Pass(), 0.4, "it is content")
    yield Option(Recruit(), 0, "it has room", raises={"human": 0.2})
    yield Option(Build(project="Keep", points=4), 0, "it has stone", builds="Keep")
    for rival in outlook.targets:
        gain = {"territory": 1}
        yield Option(Warfare(target=rival, asset="territory"), zeal, "it is bold", gain, gain)


@pytest.fixture(autouse=True)
def plain_values(monkeypatch):
    """The policy is tested apart from any ruleset's tuning."""
    monkeypatch.setitem(RULESETS, "etherole", replace(RULESETS["etherole"], options=options))
