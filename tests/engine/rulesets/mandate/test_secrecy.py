"""Secret projects, followed to their ends, and what an attacker may know."""

import pytest

from engine.api.dice import Dice
from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.model import Refusal
from engine.play import orders, turns
from engine.play.campaign import Change
from tests.engine.rulesets.mandate.table import BEST, BOTCH, COURT, CULT, GUILD, Table, org
from tests.engine.suite.views import view

ATTACK = {"action": "attack_asset", "target": CULT, "asset": "influence"}


class Unseeing(Dice):
    """Fair dice, but no search succeeds."""

    def roll(self, count, sides, *key):
        return (2,) * count if key[0] == "seek" else super().roll(count, sides, *key)


def watched(table, seat):
    campaign, seen = table.campaign, []
    for _ in range(12):
        change = turns.step(campaign, Unseeing("watched"))
        campaign = change.campaign
        seen.append(view(change, seat))
    return seen, campaign.world


@pytest.mark.parametrize("seat", [PUBLIC, COURT])
@pytest.mark.parametrize(
    "plot",
    [
        ATTACK,
        {"action": "grow", "asset": "size"},
        {"action": "transfer", "target": CULT},
        {"action": "shift", "goal": "motivation", "text": "Rule"},
    ],
)
def test_a_secret_project_shifts_no_id_date_or_die_of_an_open_one(plot, seat):
    def year(*plots):
        table = Table(org(), org(), org())
        for each in plots:
            table.file(GUILD, secret=True, **each)
        for who in (GUILD, CULT, COURT):
            table.file(who, "grow", asset="wealth")
        return watched(table, seat)

    (plotted, world), (innocent, other) = year(plot), year()
    assert plotted == innocent
    assert world != other


def test_work_on_a_secret_project_is_secret_too():
    table = Table(org()).file(GUILD, "grow", asset="size", secret=True).turn()
    table.file(GUILD, "cannibalize", asset="wealth", projects=["Grow Size"])
    table.file(GUILD, "halt", project="Grow Size").turn(1, 2, 0, 0, BEST)
    assert "Halted" in table.told(GUILD)
    assert table.told(PUBLIC) == ""


def test_the_victim_of_a_secret_attack_does_not_learn_who_made_it():
    table = Table(org(), org()).file(GUILD, secret=True, **ATTACK).turns(2, BEST)
    assert "−1 Influence" in table.told(CULT)
    assert "Guild" not in table.told(CULT)
    assert GUILD not in repr(seen_by(CULT, table.facts))


def test_the_victim_of_secret_sabotage_does_not_learn_who_made_it():
    table = Table(org(), org()).file(CULT, "grow", asset="size").turn()
    table.file(GUILD, "attack_project", target=CULT, secret=True).turns((0, 2), (0, BEST))
    assert "Sabotaged by an unknown hand" in table.told(CULT)
    assert GUILD not in repr(seen_by(CULT, table.facts))


def test_an_attacker_is_told_no_change_to_its_target():
    def told(influence):
        table = Table(org(), org(influence=influence)).file(GUILD, **ATTACK).turns(2, BEST)
        return seen_by(GUILD, table.facts)

    assert told(0) == told(3)


def test_an_announcement_does_not_say_why_a_project_failed():
    def announced(cost, roll):
        table = Table(org()).file(GUILD, "grow", asset="size").turn(3)
        table.act(GM, "complicate", org=GUILD, project="Grow Size", cost=cost)
        return seen_by(PUBLIC, table.turn(roll).facts)

    assert announced(1, BEST) == announced(-1, BOTCH) != []


def test_filling_a_reserve_in_public_does_not_reveal_it():
    table = Table(org(capital=4)).act(GM, "edit", org=GUILD, capital=None, audience="public")
    assert [fact.changes for fact in seen_by(PUBLIC, table.facts)] == [()]
    assert table.report(GUILD)["Your books"] == ["Capital 4 → 10: +6 after the GM's edit"]


def test_a_secret_that_was_not_found_cannot_be_contested_until_the_gm_reveals_it():
    table = Table(org(), org()).file(GUILD, "grow", asset="size", secret=True).turn()
    with pytest.raises(Refusal, match="know of no project"):
        table.file(CULT, "contest", target=GUILD)
    with pytest.raises(Refusal, match="Reveal it first"):
        table.act(GM, "veto", org=GUILD, project="Grow Size", audience="public")
    assert "Grow Size" in table.act(GM, "reveal", org=GUILD, project="Grow Size").told(PUBLIC)
    assert table.file(CULT, "contest", target=GUILD).turn()[CULT].projects


def test_a_change_of_ties_cannot_be_secret():
    with pytest.raises(Refusal, match="cannot be secret"):
        Table(org()).file(GUILD, "shift", goal="spawn", text="Mint", secret=True)


@pytest.mark.parametrize("order", [ATTACK, {"action": "attack_project"}, {"action": "contest"}])
def test_an_attacker_sees_none_of_its_targets_numbers_while_filing(order):
    def filing(scale, **sheet):
        table = Table(org(), org(**sheet)).file(CULT, "grow", asset="wealth", scale=scale).turn()
        table.file(GUILD, **{"target": CULT, "capital": 1} | order)
        return table.receipt(GUILD), view(Change(table.campaign, []), GUILD)

    assert filing("simple") == filing("ambitious", size=5, competence=5, influence=0)


@pytest.mark.parametrize("attack", [ATTACK, {"action": "attack_project", "target": CULT}])
def test_an_attacker_learns_only_the_competence_that_sets_its_cost(attack):
    def screens(guard, **sheet):
        table = Table(org(), org(competence=3, **sheet)).file(CULT, "protect", capital=guard)
        table.turn(1).file(GUILD, capital=1, **attack)
        seen = []
        for roll in (8, 8):
            seen += [table.turn(roll).told(GUILD), table.sheet(GUILD), seen_by(GUILD, table.facts)]
        table.file(GUILD, "fund", project=table.project(GUILD).id, capital=2)
        choices = [form.choices for form in orders.forms(table.campaign, GUILD, "2")]
        return [*seen, table.receipt(GUILD), choices], table.told(GM)

    (ours, gms), (other, _) = screens(1, size=4, reach=3), screens(6, size=3, reach=3, influence=5)
    assert ours == other
    assert "needs 3" in ours[0]
    assert "3 progress" in gms


def test_the_number_of_an_open_project_says_nothing_of_a_secret_one():
    table = Table(org()).file(GUILD, "protect", secret=True).file(GUILD, "protect").turn()
    assert table.told(PUBLIC) == "🏗️ Guild begins: Protect Organization"
    assert "Protect Organization (2), in secret" in table.told(GUILD)
