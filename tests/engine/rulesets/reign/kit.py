"""What the suite needs to know about REIGN. `tests.engine.suite.kits` explains each part."""

from engine.forms.form import action_of
from engine.rulesets.reign.orders import ACTIONS, Attack
from engine.rulesets.reign.org import MAX_ASSET_DICE
from engine.rulesets.reign.qualities import MAX_RATING, QUALITIES
from tests.engine.rulesets.reign import promises
from tests.engine.rulesets.reign.table import ABBEY, WOLVES, Table, company
from tests.engine.suite.kits import OddsCase
from tests.engine.table import LONG_NAME, crowded, long_rows, order

SECRET_ACTIONS = tuple(action_of(kind) for kind in ACTIONS if not issubclass(kind, Attack))
PROMISES, check_promises = promises.KINDS, promises.check


def largest():
    assets = long_rows("Asset", circumstance=LONG_NAME, dice=MAX_ASSET_DICE)
    return crowded("reign", dict.fromkeys(QUALITIES, MAX_RATING) | {"assets": assets})


def on_the_brink(campaign):
    """Two companies are a blow from conquest, so that there are spoils to claim."""
    frail = (org.but(influence=0, territory=1) for org in [*campaign.world.orgs.values()][1::2])
    return campaign.but(world=campaign.world.with_org(*frail))


def is_secret(order):
    return order.action in SECRET_ACTIONS


def entitled(before, org, order, done):
    """Declaring rolls nothing. `test_secrecy.py` here follows a secret to the month's end."""
    return ()


def _raided(before, step):
    return step.campaign.world.orgs[ABBEY].treasure < before.world.orgs[ABBEY].treasure


def _raid(claim, abbey, **answers):
    table = Table(company(), abbey).file(WOLVES, order("raid", ABBEY, **answers))
    return OddsCase(table.campaign, WOLVES, "1", {claim: _raided}, steps=2)


def _training():
    def trained(_, step):
        return step.campaign.world.orgs[WOLVES].might == 5

    table = Table(company(might=4)).file(WOLVES, order("culture"), order("train"))
    return OddsCase(table.campaign, WOLVES, "2", {r"(\d+%) to succeed": trained}, steps=2)


def _holding():
    table = Table(company(might=5, treasure=5), company()).file(WOLVES, order("raid", ABBEY)).step()
    table.file(ABBEY, order("defend", deed="major success"))
    claims = {r"(\d+%) to hold if they roll 10": lambda before, step: not _raided(before, step)}
    return OddsCase(table.campaign, ABBEY, f"{WOLVES}-0", claims)


def odds_cases():
    return [
        _raid(r"(\d+%) to succeed if undefended", company(), hold_back="might"),
        _raid(
            r"(\d+%) if they defend with 6 dice", company(defends=True), deed="significant success"
        ),
        _training(),
        _holding(),
    ]
