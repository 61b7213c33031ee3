from typing import Annotated, Literal

import pytest
from pydantic import Field

from engine.base.model import Model
from engine.forms.answers import BadAnswer, choose, not_a_choice, read
from engine.forms.fields import Choice, Mark, Name, Rows


class Hand(Model):
    name: Name
    skill: Annotated[int, Field(ge=-2, le=5)] = 0


class Ship(Model):
    name: Name
    guns: Annotated[int, Field(title="Cannon", ge=0, le=12)] = 0
    flag: Annotated[Literal["red", "black"], Choice("black", "Jolly Roger")] = "red"
    armed: bool = False
    crew: Rows[Hand] = ()
    cargo: dict[Name, int] = Field(default_factory=dict)
    voyages: Annotated[int, Mark.KEPT] = 0


def ship(**values):
    return read(Ship, {"name": "Gull"} | values)


def test_numbers_are_read_as_a_phone_types_them():
    assert ship(guns=" 12 ").guns == 12
    assert ship(crew=[{"name": "Ann", "skill": "−2"}]).crew[0].skill == -2
    assert ship(cargo={" Rum ": "+3"}).cargo == {"Rum": 3}


@pytest.mark.parametrize("typed", ["black", "BLACK", "jolly  roger"])
def test_a_choice_is_given_by_its_value_or_its_label(typed):
    assert ship(flag=typed).flag == "black"


@pytest.mark.parametrize("typed", ["1.000", "1,5", "1_0", "two", "", 2.5, True, [1]])
def test_what_is_not_plainly_a_whole_number_is_not_guessed_at(typed):
    with pytest.raises(BadAnswer, match="Cannon must be a whole number"):
        ship(guns=typed)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": None}, "Name is missing."),
        ({"name": " \u200b"}, "Name cannot be empty."),
        ({"name": "x" * 61}, "Name is too long: the limit is 60 characters."),
        ({"name": 7}, "Name must be text, in quotes."),
        ({"guns": 13}, "Cannon must be at most 12."),
        ({"armed": "perhaps"}, "Armed must be true or false."),
        ({"flag": "blue"}, "Flag cannot be “blue”. Choose Red or Jolly Roger."),
        ({"crew": "Ann"}, "Crew must be a list."),
        ({"crew": [{"name": "Ann", "skill": -3}]}, "Crew › 1 › Skill must be at least -2."),
        ({"crew": [{"name": "Ann"}, {"name": "ANN"}]}, "Crew has “ANN” twice."),
        ({"crew": [{"name": f"{n}"} for n in range(26)]}, "Crew has too many entries"),
        ({"cargo": {"Rum": 1, "rum": 2}}, "Cargo has one name twice."),
        ({"voyages": 3}, "voyages is kept by the bot."),
    ],
)
def test_a_bad_answer_is_named_and_explained(values, message):
    with pytest.raises(BadAnswer) as refusal:
        ship(**values)
    assert str(refusal.value).startswith(message)


def test_a_misspelt_key_is_blamed_rather_than_the_key_that_it_leaves_missing():
    with pytest.raises(BadAnswer, match=r"nmae is not a known key\. Try name"):
        read(Ship, {"nmae": "Gull"})


def test_a_file_is_told_the_key_where_a_form_is_told_the_label():
    with pytest.raises(BadAnswer) as refusal:
        ship(guns=13)
    assert refusal.value.by_key == "guns must be at most 12."


def test_a_choice_is_found_without_its_accents_unless_two_would_be():
    choices = [Choice(1, "Côte"), Choice(2, "Coté"), Choice(3, "Église")]
    assert [choose(each, choices).value for each in ("côte", "coté", "eglise")] == [1, 2, 3]
    assert choose("cote", choices) is None
    assert not_a_choice("cote", choices) == "could mean Côte or Coté. Spell it exactly"


def test_rows_whose_names_differ_only_in_accents_are_not_duplicates():
    assert len(ship(crew=[{"name": "Rene"}, {"name": "René"}]).crew) == 2


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ({"cannon": 1}, "Try guns"),
        ({"crew_members": []}, "Try crew"),
        ({"skill": 1}, "Remove it"),
        ({"crew": [{"name": "Ann", "Skills": 1}]}, "Try skill"),
        ({"crew": [{"name": "Ann", "guns": 1}]}, "Remove it"),
    ],
)
def test_an_unknown_key_is_compared_with_those_that_belong_in_its_place(values, advice):
    with pytest.raises(BadAnswer, match=advice):
        ship(**values)
