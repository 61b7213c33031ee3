"""The three temperaments, agendas, and sheets that cannot grow."""

from engine.api.aims import Aim, Aims
from engine.api.dice import Dice
from engine.api.facts import GM
from engine.play import autopilot
from tests.engine.rulesets.mandate.table import BOSS, COURT, CULT, GUILD, Table, org

SEEDS = "abcdefghijkl"


def filed(table, *agenda, seed=""):
    aims = Aims(agenda=tuple(map(Aim.model_validate, agenda)))
    campaign = autopilot.set_piloted(table.campaign.with_aims(GUILD, aims), [GUILD], Dice(seed))
    return list(campaign.filed(GUILD).values())


def orders(table, *agenda, seed=""):
    return [each.order for each in filed(table, *agenda, seed=seed)]


def plans(table):
    return [order.action for order in orders(table)]


def test_only_the_aggressive_attack_without_cause():
    def attacks(temperament):
        table = Table(org(temperament=temperament), org())
        return sum(any(each.is_attack for each in orders(table, seed=seed)) for seed in SEEDS)

    assert [attacks("cautious"), attacks("expansionist")] == [0, 0]
    assert attacks("aggressive") == len(SEEDS)


def test_the_cautious_meet_an_attack_with_protection_and_the_aggressive_with_another():
    def attacked(temperament):
        table = Table(org(temperament=temperament), org())
        return plans(table.file(CULT, "attack_asset", target=GUILD, asset="size").turn())

    assert "protect" in attacked("cautious")
    assert attacked("aggressive")[0] == "attack_asset"
    assert "protect" not in attacked("aggressive")


def test_the_cautious_grow_rich_and_the_expansionist_wide():
    def first(temperament):
        return orders(Table(org(temperament=temperament)))[0].asset

    assert first("cautious") in ("wealth", "competence")
    assert first("expansionist") in ("size", "reach")


def test_it_hides_some_projects_and_not_others():
    table = Table(org(temperament="aggressive"), org())
    given = [order for seed in SEEDS for order in orders(table, seed=seed)]
    assert len({(order.is_attack, order.secret) for order in given}) == 4


def test_it_replenishes_what_it_has_lost():
    assert plans(Table(org(capital=0))) == ["replenish"]


def test_it_makes_up_a_shortfall_and_halts_hopeless_work():
    def after(**complication):
        table = Table(org()).file(GUILD, "grow", asset="size").turn()
        return plans(table.act(GM, "complicate", org=GUILD, project="Grow Size", **complication))

    assert after(cost=2)[0] == "fund"
    assert "halt" in after(dice=-9)


def test_it_gives_up_a_dot_of_size_for_better_work_that_it_cannot_pay_for():
    table = Table(org(max_capital=4)).file(GUILD, "grow", asset="wealth").turn(3)
    table.act(GM, "complicate", org=GUILD, project="Grow Wealth", cost=3)
    assert [(each.action, each.asset) for each in orders(table)] == [("cannibalize", "size")]


def test_it_ends_its_protection_once_it_is_left_in_peace():
    table = Table(org()).file(GUILD, "protect").turn(1)
    assert "halt" not in plans(table)
    assert "halt" in plans(table.turn().turn())


def test_a_slow_org_trades_size_for_competence():
    given = orders(Table(org(size=4, competence=1)))
    assert [(e.asset, e.to) for e in given if e.action == "reallocate"] == [("size", "competence")]


def test_it_empowers_a_better_leader():
    leaders = [
        BOSS | {"name": "Heir", "authority": False},
        {"name": "Elder", "intelligence": 4, "bureaucracy": 4},
    ]
    given = orders(Table(org(leaders=leaders)))
    assert [(e.goal, e.member) for e in given if e.action == "shift"] == [("empower", "Heir")]


def test_it_lends_idle_capital_to_a_partner_under_attack_and_breaks_with_one_that_attacks():
    def after(attacker, victim):
        guild = org(temperament="expansionist", partners=["Cult"], max_capital=30)
        table = Table(guild, org(), org())
        table.file(attacker, "attack_asset", target=victim, asset="size").turn()
        return [(e.action, e.aim) for e in orders(table) if e.action in ("transfer", "shift")]

    assert after(COURT, CULT) == [("transfer", CULT)]
    assert after(CULT, GUILD) == [("shift", CULT)]


def test_each_kind_of_aim_gets_its_first_order():
    table = Table(org(), org(), org())
    raising, building, taking = (
        orders(table, aim)[0]
        for aim in (
            {"raise": "influence"},
            {"build": "Keep", "points": 4},
            {"take": "reach", "from": COURT},
        )
    )
    assert (raising.action, raising.asset) == ("grow", "influence")
    assert (building.text, building.scale) == ("Keep", "elaborate")
    assert (taking.action, taking.target, taking.asset) == ("attack_asset", COURT, "reach")


def test_it_builds_a_project_once_although_the_gm_never_answers():
    table = Table(org()).file(GUILD, "grow", text="Keep").turns(3, 10)
    assert not table[GUILD].projects
    assert not any(each.text for each in orders(table, {"build": "keep"}))


def test_every_order_has_a_reason():
    assert all(each.why for each in filed(Table(org(temperament="aggressive"), org())))


def test_it_starts_nothing_that_its_leader_could_not_finish():
    assert plans(Table(org(leaders=[{"name": "Fool"}]))) == ["pass"]


def test_a_sheet_is_doomed_without_the_leader_or_the_capital_to_grow():
    def doom(**sheet):
        return Table(org(**sheet)).campaign.sheet(GUILD).doomed

    assert not doom()
    assert "no leader with authority" in doom(leaders=[])
    assert "only 2 Capital" in doom(max_capital=2)
    assert "rolls 3 dice" in doom(leaders=[{"name": "Fool", "war": 2}])
