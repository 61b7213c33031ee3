"""Whatever a form can say, a scenario file can say too, and it means the same."""

import json
from contextlib import suppress

from engine.api.dice import Dice
from engine.api.facts import GM
from engine.base.model import Refusal
from engine.forms.answers import read
from engine.forms.fields import Kind, Mark, questions
from engine.play import acts, autopilot, orders, scenario, turns
from tests.engine.suite.player import Player, sample

DICE = Dice("keys")
TEXTS = ["St. Anne’s 1.5", "true", "+2"]
"""They look like other kinds of value, and must stay text."""


def toml(value):
    if isinstance(value, dict):
        pairs = (f"{toml(key)} = {toml(each)}" for key, each in value.items() if each is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def written(ruleset, **tables):
    """The ruleset's sample with some tables replaced, saved as TOML and read again."""
    document = scenario.sample(ruleset).model_dump(mode="json") | {"turn": []} | tables
    lines = (f"{key} = {toml(value)}" for key, value in document.items())
    return scenario.parse("\n".join(lines).encode())


def examples(question):
    """Both flags, both ends of a range, every choice, and every key of a row."""
    numbers = [question.low or 0, question.high or 3]
    texts = [choice.value for choice in question.choices or ()] or TEXTS
    match question.kind:
        case Kind.FLAG:
            return [True, False]
        case Kind.NUMBER:
            return numbers
        case Kind.LIST:
            return [[text] for text in texts]
        case Kind.AMOUNTS:
            return [{texts[0]: number} for number in numbers]
        case Kind.RECORD:
            return each_key(question.row)
        case Kind.ROWS:
            return [[row] for row in each_key(question.row)]
    return texts


def each_key(asked, start=None):
    start = start or {each.key: examples(each)[0] for each in asked if each.required}
    return [start | {each.key: value} for each in asked for value in examples(each)]


def test_every_house_rule_takes_every_kind_of_value_from_a_file(ruleset):
    given = set()
    for question in questions(ruleset.rules):
        for value in examples(question):
            with suppress(ValueError):
                wanted = ruleset.rules(**{question.key: value})
                founded = scenario.found(written(ruleset, rules={question.key: value}, org=[]))
                assert founded.campaign.world.rules == wanted
                given.add(question.key)
    assert given == set(ruleset.rules.model_fields)


def test_every_key_of_an_org_is_read_from_a_file(ruleset):
    asked = [each for each in questions(ruleset.org) if Mark.ORG not in each.marks]
    first = scenario.sample(ruleset).org[0]
    start = {key: first[key] for key in first.keys() & {each.key for each in asked}}
    given = set()
    for question in asked:
        for value in [*examples(question), start.get(question.key, question.default)]:
            values = start | {question.key: value}
            try:
                wanted = read(ruleset.org, values)
            except Refusal:
                continue
            assert read(ruleset.org, written(ruleset, org=[values]).org[0]) == wanted
            given.add(question.key)
    assert given == {each.key for each in asked}


def test_every_key_of_every_order_and_act_comes_through_a_file_unchanged(ruleset):
    rulings = [form.model for form in acts.forms(sample(ruleset), GM)]
    for move in (*ruleset.orders, *ruleset.acts, *rulings):
        moves = each_key(questions(move))
        [turn] = written(ruleset, turn=[{"orders": moves, "acts": moves}]).turn
        assert json.dumps([turn.orders, turn.acts]) == json.dumps([moves, moves])


def test_a_move_in_a_file_plays_as_it_does_from_its_form(ruleset):
    campaign, player = sample(ruleset), Player("keys")
    org = next(iter(campaign.world.orgs))
    slot = orders.slots(campaign, org)[0].key

    def order(action, answers):
        return orders.file(campaign, org, slot, action, answers, by="someone", gm=True)

    def act_of(seat):
        def act(action, answers):
            after = acts.act(campaign, seat, action, answers, DICE, gm=True).campaign
            return autopilot.set_piloted(after, (), DICE)

        return act

    kinds = [
        ("orders", {"org": org}, orders.forms(campaign, org, slot), order),
        ("acts", {"org": org}, acts.forms(campaign, org), act_of(org)),
        ("acts", {}, acts.forms(campaign, GM), act_of(GM)),
    ]
    played = set()
    for table, by, forms, make in kinds:
        for form in [each for each in forms if not each.closed and not each.shortcut] * 4:
            try:
                answers = player.answers(form, gm=True)
                wanted = turns.resolve(
                    scenario.with_implied(make(form.key, answers)), DICE
                ).campaign.world
            except Refusal:
                continue
            move = {"action": form.key} | answers
            if form.model.named_by:
                move["action"] = campaign.world.house.name(move.pop(form.model.named_by))
            file = written(ruleset, turn=[{table: [by | move]}])
            [(_, change)] = scenario.play(file, DICE)
            assert change.campaign.world == wanted, (form.key, answers)
            played.add(table)
    assert played == {"orders", "acts"}
