"""Who gets what share of the wealth, after “Character Sheet for an Organization”. Unofficial."""

from importlib.resources import files

from engine.api.ruleset import Ruleset
from engine.rulesets.ledger import (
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
    name="ledger",
    title="Ledger",
    blurb="Share out each season's wealth among factions, and see who makes trouble.",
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
