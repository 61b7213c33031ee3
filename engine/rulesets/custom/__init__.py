"""A ruleset with nothing but the GM's own tracks and actions."""

from importlib.resources import files

from engine.api.forms import Pass
from engine.api.house.system import HouseOrder
from engine.api.ruleset import Preset, Ruleset

from . import filing, help, sheet, turn
from .org import Org, Rules, World

RULESET = Ruleset(
    name="custom",
    title="Your own system",
    blurb="Only the tracks and actions that the GM makes, with forms and no code.",
    topics=help.TOPICS,
    terms=help.TERMS,
    sample=files(__name__) / "sample.toml",
    presets=[Preset("Starting values", "Every track begins where its rule says.", {})],
    rules=Rules,
    org=Org,
    world=World,
    orders=[HouseOrder, Pass],
    wording=turn.WORDING,
    phase=turn.phase,
    sheet=sheet.sheet,
    slots=filing.slots,
    order_forms=filing.order_forms,
    review=filing.review,
    odds=filing.odds,
    options=filing.options,
    resolve=turn.resolve,
)
