"""Organizations, from the Etherole RPG. Unofficial."""

from importlib.resources import files

from engine.api.ruleset import Ruleset
from engine.rulesets.etherole import (
    acts,
    autopilot,
    forms,
    help,
    known,
    odds,
    orders,
    org,
    presets,
    review,
    settling,
    sheet,
    turn,
)

RULESET = Ruleset(
    name="etherole",
    title="Etherole",
    blurb="Rival orgs extract, recruit, build and make war, openly or in secret.",
    pace="turn",
    topics=help.TOPICS,
    terms=help.TERMS,
    sample=files(__name__) / "sample.toml",
    presets=presets.PRESETS,
    rules=org.Rules,
    org=org.Org,
    world=org.World,
    orders=orders.ORDERS,
    acts=acts.ACTS,
    phase=turn.phase,
    profile=known.profile,
    known=known.known,
    sheet=sheet.sheet,
    record=sheet.record,
    slots=forms.slots,
    order_forms=forms.order_forms,
    review=review.review,
    odds=odds.odds,
    suggest=autopilot.suggest,
    resolve=turn.resolve,
    act_forms=forms.act_forms,
    gm_forms=forms.gm_forms,
    act=acts.act,
    settle=settling.settle,
)
