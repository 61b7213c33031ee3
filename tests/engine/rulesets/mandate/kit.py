"""What the suite needs to know about the Mandate. `tests.engine.suite.kits` explains each part."""

from engine.api.exalted.calendar import MONTH, UNITS
from engine.api.exalted.dice import Roll
from engine.api.facts import GM, PUBLIC
from engine.forms.form import action_of
from engine.rulesets.mandate.events import Announced
from engine.rulesets.mandate.orders import ACTIONS, Halt
from engine.rulesets.mandate.traits import ASSETS, MAX_CAPITAL
from tests.engine.rulesets.mandate import promises
from tests.engine.rulesets.mandate.table import BOSS, CULT, GUILD, Table, org
from tests.engine.suite.kits import OddsCase
from tests.engine.table import LONG_NAME, crowded, long_names, long_rows

SECRET_ACTIONS = tuple(action_of(kind) for kind in ACTIONS if kind is not Halt)
PROMISES, check_promises = promises.KINDS, promises.check


def largest():
    sheet = dict.fromkeys(ASSETS, 4) | {
        "motivation": LONG_NAME,
        "ground": LONG_NAME,
        "max_capital": MAX_CAPITAL,
        "intimacies": long_names("Intimacy"),
        "special_assets": long_names("Asset"),
        "leaders": long_rows("Leader", **BOSS, role=LONG_NAME),
    }
    return crowded("mandate", sheet, lambda place: {"partners": long_names("Org", place)})


def is_secret(order):
    return getattr(order, "secret", False)


def finishes(event):
    return isinstance(event, Announced) and (event.action, event.stage) == ("grow", "completed")


def habits(given, _):
    return {"In secret": sum(map(is_secret, given))}, {}


def entitled(before, org, order, done):
    finders, onlookers = _finders(before, org, done), _onlookers(before, org, order, done)
    return (*finders, *onlookers, *_lenders(before, org, done))


def _lenders(before, org, done):
    """A lender sees when its Capital is lost."""
    loans = (
        e for e in before.world.projects() if (e.order.action, e.order.aim) == ("transfer", org)
    )
    after = {each.id: each.funds for each in done.campaign.world.projects()}
    return [each.owner for each in loans if after.get(each.id) != each.funds]


def _finders(before, org, done):
    """Those who rolled two successes more than the org that hid it."""
    rivals = [each for each in before.world.orgs if each != org]
    for fact in done.facts:
        if (fact.audience, fact.actor, len(fact.dice)) == ((GM,), org, 1 + len(rivals)):
            hiding, *seeking = (Roll(faces).successes for faces in fact.dice)
            yield from (
                r for r, rolled in zip(rivals, seeking, strict=True) if rolled >= hiding + 2
            )


def _onlookers(before, org, order, done):
    """Everyone sees when open work ends, so a secret that has begun to bear on some can show."""
    world, turn = before.world, UNITS[before.world.rules.turn]
    concerned = {org, order.aim}
    exposed = [each for each in world.projects() if concerned & {each.owner, each.order.aim}]
    match order.action:
        case "attack_asset" | "attack_project":
            bears = exposed and turn > MONTH
        case "contest":
            # Its first roll only plans it.
            ours = (e for e in done.facts if org in e.audience and e.event.action == "contest")
            quick = any(e.terms.interval < turn for e in exposed if e.id == order.project)
            bears = quick and any(len(e.dice) > 1 for e in ours)
        case "protect":
            bears = any(e.order.aim == org and "attack" in e.order.action for e in exposed)
        case "cannibalize":
            fed = [e for e in exposed if e.id in order.projects and e.due <= world.now + turn]
            if done.campaign.world.orgs[org].ratings == world.orgs[org].ratings:
                return ()
            if all(each.secret for each in fed):
                return [seat for e in fed for seat in (e.order.aim, *world.finders(e))]
            bears = True
        case _:
            bears = False
    return (PUBLIC, *world.orgs) if bears else ()


def _quick_shift():
    """At a roll a day, a month is time enough for nearly any outcome."""

    def done(_, step):
        return bool(step.campaign.world.orgs[GUILD].intimacies)

    def done_by(before, step, day):
        rolls = sum(len(fact.dice) for fact in step.facts)
        return done(before, step) and rolls <= int(day)

    table = Table(org(size=1, reach=1))
    table.file(GUILD, "shift", goal="add_intimacy", text="Gold", interval=1, dice=-5)
    claims = {r"(\d+%) to succeed": done, r"(\d+%) to finish by month 1, day (\d+)": done_by}
    return OddsCase(table.campaign, GUILD, "1", claims)


def _underfunded_attack():
    def planned(_, step):
        return any(each.planned for each in step.campaign.world.orgs[GUILD].projects)

    table = Table(org(), org(competence=4))
    table.file(GUILD, "attack_asset", target=CULT, asset="wealth", capital=3)
    return OddsCase(
        table.campaign, GUILD, "1", {r"4: (\d+%), but you are 1 Capital short": planned}
    )


def _secret_among_equals():
    def found(_, step):
        return bool(step.campaign.known(CULT).scene.orgs[GUILD].projects)

    table = Table(org(), org(), turn="week").file(GUILD, "grow", asset="wealth", secret=True)
    return OddsCase(table.campaign, GUILD, "1", {r"(\d+%) chance to find it": found})


def odds_cases():
    return [_quick_shift(), _underfunded_attack(), _secret_among_equals()]
