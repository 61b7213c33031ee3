import pytest

from engine.api.facts import GM, PUBLIC, seen_by
from engine.base.text import plain
from engine.play import reports
from engine.play.campaign import FACTS, Campaign
from engine.rulesets.ledger.org import MAX_WEALTH
from tests.engine.rulesets.ledger.kit import largest
from tests.engine.rulesets.ledger.table import (
    BANNER,
    CROWN,
    FREE_PORT,
    KINGDOM,
    PORT,
    RED_BANNER,
    Game,
    goods,
    kingdom,
    start,
)

TOWER = {"name": "Tower", "max_health": 8}
LOAN = {"resource": "Lumber", "to": PORT}
BORROWED = goods("Lumber from Kingdom", "Dockers")


def report(game, seat):
    """Its lines, by heading."""
    if seat == PUBLIC:
        parts = reports.for_channel(game.campaign, game.facts)
    elif seat == GM:
        parts = reports.for_gm(game.campaign, game.facts)
    else:
        parts = reports.for_org(game.campaign, seat, game.facts)
    return {p.heading: [plain(line) for item in p.items for line in item.lines] for p in parts}


def calm(**changes):
    return kingdom(**changes).rolling(4)


def test_the_channel_gives_each_hook_one_line_that_says_whose_it_is():
    game = kingdom().rolling(6).season().season(build=[TOWER], pay={"Nobles": 60})
    assert report(game, PUBLIC)[""] == [
        "🔥 Kingdom · Trouble from Peasants, 2 seasons in a row: it gets worse",
        "🏗️ Kingdom builds Tower",
    ]


def test_an_orgs_report_has_what_befell_it_what_its_pay_did_and_its_books():
    budget = {"pay": {"Peasants": 80, "Nobles": 15, "Castle": 0}, "repair": {"City Walls": 1}}
    assert report(kingdom().rolling(4).season(**budget), CROWN) == {
        "What happened to you": ["🔥 Kingdom · Trouble from Nobles"],
        "What you did": [
            "💰 Kingdom pays Peasants double, underpays Nobles, leaves Castle unpaid, "
            "repairs City Walls",
            "Happiness: Nobles 4→3, Peasants 3→5 and Soldiers 6→7",
            "Health: Castle 6→4 and City Walls 3→4",
        ],
        "Your books": ["Wealth 100 → 89: +120 income, −125 to factions, −5 upkeep, −1 repairs"],
        "Dangers": ["⚠️ More trouble from Nobles will be worse."],
    }


def test_the_books_tell_building_from_founding():
    game = calm().rule("price", name="Mint", price=50).season(build=[TOWER], found=["Mint"])
    assert report(game, CROWN)["Your books"][0].endswith("−8 building, −50 founding")


def test_the_books_show_what_a_full_treasury_loses():
    (line,) = report(calm(wealth=MAX_WEALTH - 2).season(), CROWN)["Your books"]
    assert line.endswith("−15 upkeep, −3 lost from a full treasury")


def test_the_gm_is_told_of_a_budget_only_what_is_not_plain_full_pay():
    assert report(calm().season(), GM) == {}
    game = calm().season(pay={"Soldiers": 15}, in_kind=[goods("Lumber", "Nobles")])
    assert report(game, GM) == {
        "In secret": ["Kingdom underpays Soldiers, pays in kind for Nobles"]
    }


def test_a_shortfall_and_a_missed_question_reach_both_the_org_and_the_gm():
    game = calm().file(build=[TOWER]).rule("edit", wealth=110, resources=[]).resolve()
    news = [
        "⚠️ Kingdom runs 5 wealth short: too little for City Walls",
        "⚖️ Kingdom asked the GM",
        "Building Tower (health 8, upkeep 0) had no answer, so it is not built.",
    ]
    assert report(game, CROWN)["What happened to you"] == report(game, GM)["In secret"][:3] == news


def test_a_long_sheet_is_summed_up_with_its_worst_fall_first():
    factions = [{"name": f"Guild {n}", "amount": 1, "happiness": 4} for n in range(10)]
    _, happiness = report(calm(factions=factions).season(pay={"Guild 9": 0}), CROWN)["What you did"]
    assert happiness.startswith("Happiness: Guild 9 4→1, Guild 0 4→5")
    assert happiness.endswith("and 4 more")


@pytest.mark.parametrize("seat", [PUBLIC, BANNER, PORT])
def test_no_event_that_others_hear_holds_a_change_a_die_or_a_figure_of_the_books(seat):
    def heard(**changes):
        game = start(KINGDOM | changes, FREE_PORT, RED_BANNER).rolling(6)
        facts = seen_by(seat, game.season(build=[TOWER], lend=[LOAN]).facts)
        return [fact for fact in facts if fact.involves(CROWN)]

    sullen = [each | {"happiness": 0} for each in KINGDOM["factions"][:2]]
    assert heard() == heard(wealth=999, factions=sullen)
    assert {(fact.changes, fact.dice) for fact in heard()} == {((), ())}
    assert any(PORT in fact.about for fact in heard()) == (seat == PORT)


def test_a_borrowed_resource_is_named_after_its_lender_as_it_is_now_called():
    game = start(KINGDOM, FREE_PORT).act(CROWN, "lend", **LOAN).season(org=PORT, in_kind=[BORROWED])
    told = Game(game.rule("edit", name="Empire").campaign, game.facts).told(PORT)
    assert "Paying for Dockers with Lumber from Empire is allowed" in told
    assert "Paid 1 Lumber from Empire for Dockers" in told
    assert "Kingdom" not in told


def test_a_loan_that_was_saved_with_only_its_name_can_be_spent():
    saved = start(KINGDOM, FREE_PORT).act(CROWN, "lend", **LOAN).campaign.model_dump(mode="json")
    del saved["world"]["orgs"][PORT]["borrowed"][0]["origin"]
    game = Game(Campaign.model_validate(saved)).season(org=PORT, in_kind=[BORROWED])
    assert "Paid 1 Lumber from Kingdom for Dockers" in game.told(PORT)


def test_the_largest_seasons_accounts_store_little_besides_their_names():
    facts = [fact for fact in Game(largest()).resolve().facts if not fact.prompt]
    orgs = largest().world.orgs.values()
    names = [row.name for org in orgs for row in (*org.lines, *org.problems)]
    stored = FACTS.dump_json(tuple(facts), exclude_defaults=True)
    assert (len(stored) - len("".join(names))) / len(names) < 40
