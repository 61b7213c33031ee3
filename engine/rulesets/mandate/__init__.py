"""The Creation-Ruling Mandate, from Exalted's second edition. Unofficial."""

from importlib.resources import files

from engine.api.ruleset import Ruleset
from engine.rulesets.mandate import (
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
    name="mandate",
    title="Creation-Ruling Mandate",
    blurb="Orgs commit Capital to long projects, and sabotage those of their rivals.",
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
