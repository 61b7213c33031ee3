from typing import Annotated, Literal

import pytest
from pydantic import Field

from engine.base.model import Model, Refusal
from engine.forms.fields import Choice, Kind, Mark, Name, OrgRef, Rows
from engine.forms.form import Form, Move, describe

RIVALS = [Choice("org_1", "Red Hand"), Choice("org_2", "Iron Pact")]


class Load(Model):
    good: Name
    crates: int = 1


class Trade(Move):
    label, hint = "Trade", "Send a caravan."
    action: Literal["trade"] = "trade"
    partner: OrgRef
    road: Name | None = None
    guards: Annotated[int, Field(ge=0, le=9)] = 0
    covert: bool = False
    loads: Rows[Load] = ()
    tolls: dict[Name, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)
    bonus: Annotated[int, Mark.GM] = 0


def by_partner():
    roads = {"org_1": [Choice("Pass", "Pass")], "org_2": [Choice("Ford", "Ford")]}
    return Form(
        Trade, orgs=RIVALS, first="partner", then=lambda org: Form(Trade, {"road": roads[org]})
    )


def asked(form, *, gm=False):
    return [question.key for question in form.asked(gm=gm)]


def test_a_model_gives_its_questions_their_kinds_and_ranges():
    form = Form(Trade)
    kinds = [question.kind for question in form.questions[1:6]]
    assert kinds == [Kind.TEXT, Kind.NUMBER, Kind.FLAG, Kind.ROWS, Kind.AMOUNTS]
    assert (form.question("guards").low, form.question("guards").high) == (0, 9)
    assert (form.question("road").length, form.question("tolls").low) == (60, 1)
    assert [question.key for question in form.questions if question.required] == ["partner"]


def test_only_the_gm_is_asked_the_gms_questions():
    assert set(asked(Form(Trade), gm=True)) - set(asked(Form(Trade))) == {"bonus"}


def test_what_is_hidden_or_has_nothing_to_choose_from_is_not_asked():
    form = Form(Trade, {"road": []}, hidden=("loads", "tolls"))
    assert asked(form) == ["partner", "guards", "covert"]


def test_an_org_is_chosen_by_name_and_stored_by_id():
    assert Form(Trade, orgs=RIVALS).fill({"partner": "iron pact"}).partner == "org_2"


def test_answers_replace_starting_values_and_the_rest_stay():
    form = Form(Trade, values={"partner": "org_1", "guards": 3}, orgs=RIVALS)
    assert form.fill({"guards": 4}) == Trade(partner="org_1", guards=4)


def test_a_first_choice_decides_the_rest_of_the_form_and_is_not_asked_again():
    form = by_partner().pick("Iron Pact")
    assert "partner" not in asked(form)
    assert form.fill({"road": "ford"}) == Trade(partner="org_2", road="Ford")
    with pytest.raises(Refusal, match=r"Road cannot be “Pass”\. Choose Ford"):
        form.fill({"road": "Pass"})


def test_a_first_choice_cannot_be_skipped_or_swapped_afterwards():
    with pytest.raises(Refusal, match="Partner is missing"):
        by_partner().fill({})
    with pytest.raises(Refusal, match="can no longer be chosen"):
        by_partner().pick("org_2").fill({"partner": "org_1"})


def test_choices_reach_into_rows():
    form = Form(Trade, {"loads.good": [Choice("Salt", "Salt")]}, {"partner": "org_1"}, orgs=RIVALS)
    assert form.fill({"loads": [{"good": "salt"}]}).loads == (Load(good="Salt"),)
    with pytest.raises(Refusal, match="Loads › 1 › Good cannot be “Silk”"):
        form.fill({"loads": [{"good": "Silk"}]})


def test_a_closed_form_says_why():
    with pytest.raises(Refusal, match="The roads are shut"):
        Form(Trade, orgs=RIVALS, closed="The roads are shut.").fill({"partner": "org_1"})


def test_an_order_is_described_by_what_differs_from_the_defaults():
    order = Trade(partner="org_1", covert=True, loads=[Load(good="Salt")], tolls={"Ford": 2})
    assert describe(Form(Trade, orgs=RIVALS).questions, order.model_dump(mode="json")) == [
        "Partner: Red Hand",
        "Covert",
        "Loads: Good: Salt",
        "Tolls: Ford (2)",
    ]
