"""Discord's limits on a message and a modal, checked on the JSON that would be sent."""

from discord import ComponentType as Kind

from bot.widgets.components import Modal, components

_LENGTHS = {
    Kind.button: {"label": 80},
    Kind.select: {"placeholder": 150},
    Kind.label: {"label": 45, "description": 100},
    Kind.text_input: {"placeholder": 100, "value": 4000},
}
_OPTIONS = {Kind.select: 25, Kind.checkbox_group: 10}
_OPTION_LENGTHS = {"label": 100, "value": 100, "description": 100}


def check_screen(screen):
    check_message(components(screen))


def check_message(containers):
    parts = _checked_parts(containers)
    texts = [part["content"] for part in parts if "content" in part]
    assert 1 <= len(parts) <= 40
    assert all(map(str.strip, texts))
    assert len("".join(texts).encode("utf-16-le")) // 2 <= 4000


def check_popup(popup):
    modal = Modal(popup)
    _check_lengths({"title": modal.title, "id": modal.custom_id}, {"title": 45, "id": 100})
    assert 1 <= len(popup.inputs) <= 5
    _checked_parts(popup.inputs)


def _checked_parts(tops):
    parts = list(_flattened(tops))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids))
    for part in parts:
        kind = Kind(part["type"])
        _check_lengths(part, {"custom_id": 100} | _LENGTHS.get(kind, {}))
        if "components" in part:
            assert 1 <= len(part["components"]) <= (5 if kind is Kind.action_row else 40)
        if kind in (Kind.button, Kind.label):
            assert part["label"]
        if kind is Kind.text_input:
            assert len(part.get("value", "")) <= part["max_length"] <= 4000
        if kind in _OPTIONS:
            options = part["options"]
            assert 1 <= len({each["value"] for each in options}) == len(options) <= _OPTIONS[kind]
            assert sum(each["default"] for each in options) <= part["max_values"] <= len(options)
            for option in options:
                _check_lengths(option, _OPTION_LENGTHS)
    return parts


def _check_lengths(part, limits):
    for key in limits.keys() & part.keys():
        assert 1 <= len(part[key]) <= limits[key], part


def _flattened(parts):
    for part in parts:
        yield part
        yield from _flattened([part["component"]] if "component" in part else [])
        yield from _flattened(part.get("components", ()))
