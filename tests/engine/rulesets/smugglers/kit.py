"""What the suite needs to know about Smugglers. `tests.engine.suite.kits` explains each part."""

from engine.play import orders
from tests.engine.suite.kits import OddsCase
from tests.engine.table import LONG_NAME, crowded, found

SECRET_ACTIONS = ("rob",)


def is_secret(order):
    return order.action in SECRET_ACTIONS


def entitled(before, org, order, done):
    """No bystander ever finds out about a robbery."""
    return ()


def largest():
    return crowded("smugglers", {"den": LONG_NAME})


def odds_cases():
    def richer(before, step):
        return step.campaign.world.orgs["org_1"].gold > before.world.orgs["org_1"].gold

    def case(action, **answers):
        start = found("smugglers", [{"cunning": 4}, {}], {}, ["Gulls", "Eels"]).campaign
        filed = orders.file(start, "org_1", "order", action, answers, by=1, gm=False)
        return OddsCase(filed, "org_1", "order", {r"(\d+%) to succeed": richer})

    return [case("run"), case("rob", target="Eels")]


PROMISES = ("an empty slot passes",)


def check_promises(before, org, done):
    for slot in orders.owed(before, org):
        assert slot.default == "passes"
        assert done.campaign.world.orgs == before.world.orgs
        yield "an empty slot passes"
