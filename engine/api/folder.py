"""A ruleset that is laid out in the usual files, so that it need not list its parts."""

from collections.abc import Sequence
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import Any

from engine.api.ruleset import Pace, Ruleset, Upgrade
from engine.base.model import Values


def from_folder(
    package: str,
    *,
    name: str,
    title: str,
    blurb: str,
    pace: Pace = "turn",
    upgrades: Sequence[Upgrade] = (),
    recommended: Values | None = None,
) -> Ruleset[Any, Any]:
    """Takes each part from its file in `package`. `engine.rulesets` says what each file is for."""

    def file(stem: str) -> ModuleType:
        return import_module(f"{package}.{stem}")

    return Ruleset(
        name=name,
        title=title,
        blurb=blurb,
        pace=pace,
        sample=files(package) / "sample.toml",
        rules=file("org").Rules,
        org=file("org").Org,
        world=file("org").World,
        orders=file("orders").ORDERS,
        acts=file("acts").ACTS,
        wording=file("wording").WORDING,
        upgrades=upgrades,
        recommended=recommended or {},
        profile=file("known").profile,
        known=file("known").known,
        sheet=file("sheet").sheet,
        fortune=getattr(file("sheet"), "fortune", None),
        record=file("sheet").record,
        slots=file("forms").slots,
        order_forms=file("forms").order_forms,
        act_forms=file("forms").act_forms,
        gm_forms=file("forms").gm_forms,
        review=file("review").review,
        odds=file("odds").odds,
        options=file("autopilot").options,
        pursuits=file("autopilot").PURSUITS,
        phase=file("turn").phase,
        resolve=file("turn").resolve,
        settle=file("settling").settle,
        presets=file("presets").PRESETS,
        topics=file("help").TOPICS,
        terms=file("help").TERMS,
    )
