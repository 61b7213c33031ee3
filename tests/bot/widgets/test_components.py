import discord
import pytest

from bot.delivery.errors import Problem, problem_of
from bot.model.address import Address
from bot.widgets import inputs
from bot.widgets.components import Layout, Modal, Popup, part
from engine.forms.fields import Choice

OPTIONS = [{"label": "Red Hand", "value": "1", "default": True, "description": "A rival"}]
BUTTON = {"type": 2, "label": "Pass", "custom_id": "pass", "style": 4, "disabled": True}
MENU = {"type": 3, "custom_id": "menu", "placeholder": "Who?", "options": OPTIONS, "max_values": 1}
STORED = {
    "type": 17,
    "id": 1234,
    "accent_color": 0xD9A441,
    "components": [
        {"type": 10, "content": "## Month 3"},
        {"type": 1, "components": [BUTTON]},
        {"type": 1, "components": [MENU]},
        {"type": 12, "items": [{"media": {"url": "attachment://a.png"}, "description": "A chart"}]},
        {"type": 13, "file": {"url": "attachment://a.json"}},
    ],
}
DISCORDS_DEFAULTS = {"spoiler": False, "disabled": False, "required": True, "min_values": 1}


def without_defaults(data):
    if isinstance(data, list):
        return [without_defaults(each) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        key: without_defaults(value)
        for key, value in data.items()
        if value not in (None, DISCORDS_DEFAULTS.get(key))
    }


async def test_a_stored_message_is_sent_as_it_was_stored_and_is_not_listened_to():
    view = Layout([STORED])
    assert without_defaults(view.to_components()) == [STORED]
    assert view.has_components_v2()
    assert view.is_finished()


async def test_a_modal_is_sent_as_it_was_described_and_is_not_listened_to():
    asked = [inputs.asking("name", "Name"), inputs.asking("org", "Org", "Whose", [Choice(1, "A")])]
    boxes = {"type": 22, "custom_id": "b", "options": OPTIONS, "required": False, "min_values": 0}
    people = part(discord.ComponentType.user_select, custom_id="players", max_values=10)
    fields = inputs.under("A note", inputs.inputs(asked, {"name": "Red Hand"}))
    fields += [inputs.labelled("Options", "", boxes), inputs.labelled("Players", "", people)]

    modal = Modal(Popup("Found an org", Address(), fields))

    assert without_defaults(modal.to_components()) == without_defaults(fields)
    assert modal.is_finished()


async def test_a_message_of_too_many_parts_is_set_aside_as_if_discord_had_refused_it():
    with pytest.raises(discord.HTTPException) as refusal:
        Layout([STORED] * 6)
    assert problem_of(refusal.value, dm=False) is Problem.REJECTED
