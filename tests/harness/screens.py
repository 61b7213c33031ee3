"""Messages and modals, read and used by their visible labels."""

import re

from discord import ComponentType as Kind

_MARKUP = re.compile(r"\\([\W_])|\*\*")
_ONE_VALUE = (Kind.text_input, Kind.radio_group, Kind.checkbox)


def answer(simulator, interaction):
    """What the person is shown. Fails the test for anything that went wrong on the way."""
    __tracebackhide__ = True
    shown = simulator.answers(interaction)
    if not shown and not interaction.modal:
        simulator.faults.add("The interaction was left unanswered.")
    screens = [Message(simulator, message, interaction.user_id) for message in shown]
    for screen in screens:
        if simulator.is_shared(interaction.channel_id) and not screen.ephemeral:
            simulator.faults.add(f"The whole channel can read this answer:\n{screen}")
    simulator.faults.check()
    if not screens:
        return interaction.modal and Modal(simulator, interaction)
    screens[0].more = screens[1:]
    screens[0].interaction = interaction
    return screens[0]


class Screen:
    def __init__(self, simulator, source, viewer, components, heading):
        self.simulator = simulator
        self.source = source
        self.viewer = viewer
        self.components = list(_flatten(components))
        texts = [heading, *(text["content"] for text in self._all(Kind.text_display))]
        self.raw = "\n".join(filter(None, texts))
        self.text = _MARKUP.sub(r"\1", self.raw)

    def __contains__(self, text):
        return text in repr(self)

    def __repr__(self):
        return "\n".join([self.text, *filter(None, map(_describe, self.components))])

    def _all(self, *kinds):
        return [part for part in self.components if _kind(part) in kinds]

    def _find(self, what, wanted, candidates):
        """The value in the (label, value) pair that has this label, or alone contains it."""
        __tracebackhide__ = True
        wanted = str(wanted)
        found = [pair for pair in candidates if pair[0] == wanted] or [
            pair for pair in candidates if wanted in pair[0]
        ]
        if len(found) != 1:
            count = f"{len(found)} {what}s match" if found else f"No {what} matches"
            raise AssertionError(f"{count} {wanted!r} on this screen:\n{self}")
        return found[0][1]


class Message(Screen):
    def __init__(self, simulator, message, viewer):
        super().__init__(simulator, message, viewer, message.components, message.content)
        self.id = message.id
        self.ephemeral = message.is_ephemeral
        self.more = []
        self.buttons = [_label(button) for button in self._all(Kind.button)]
        self.options = [o["label"] for menu in self._menus() for o in menu["options"]]
        self.files = {a["filename"]: simulator.download(a["url"]) for a in message.attachments}

    @property
    def now(self):
        current = self.simulator.message(self.source.channel_id, self.id)
        return Message(self.simulator, current, self.viewer)

    def custom_id(self, label):
        __tracebackhide__ = True
        return self._button(label)["custom_id"]

    async def press(self, label, *, by=None):
        __tracebackhide__ = True
        return await self._use(self._button(label), by)

    async def press_id(self, custom_id, *, values=None, by=None):
        __tracebackhide__ = True
        kind = Kind.button if values is None else Kind.select
        return await self._use({"type": kind.value, "custom_id": custom_id}, by, values)

    async def choose(self, *choices, menu="", by=None):
        """Pick options or people. `menu` is a placeholder, to tell two menus apart."""
        __tracebackhide__ = True
        people = choices and hasattr(choices[0], "id")
        menus = self._all(Kind.user_select) if people else self._menus()
        if menu or people or not choices:
            menus = [self._find("menu", menu, [(m.get("placeholder", ""), m) for m in menus])]
        control, values = menus and menus[0], list(choices)
        if not people:
            options = [(o["label"], (m, o["value"])) for m in menus for o in m["options"]]
            if len(choices) == 1 and not menu:  # a short list may be drawn as buttons
                listed = {m["custom_id"] for m in menus}
                others = [b for b in self._all(Kind.button) if b["custom_id"] not in listed]
                options += [(_label(b), (b, None)) for b in others]
            for place, choice in enumerate(choices):
                control, values[place] = self._find("option", choice, options)
        if _kind(control) is Kind.button:
            return await self._use(control, by)
        if not control.get("min_values", 1) <= len(values) <= control.get("max_values", 1):
            raise AssertionError(f"The menu does not take {len(values)} choices:\n{self}")
        return await self._use(control, by, values)

    def _menus(self):
        """One of a single option is drawn as a button alone in its row: "Placeholder: Option"."""
        menus = []
        for first, *others in (row["components"] for row in self._all(Kind.action_row)):
            if _kind(first) is Kind.select:
                menus.append(first)
            elif _kind(first) is Kind.button and not others and ": " in _label(first):
                lead, label = _label(first).split(": ", 1)
                only = {"label": label, "value": None}
                menus.append(first | {"placeholder": f"{lead}…", "options": [only]})
        return menus

    def _button(self, label):
        __tracebackhide__ = True
        return self._find("button", label, [(_label(b), b) for b in self._all(Kind.button)])

    async def _use(self, control, by, values=None):
        __tracebackhide__ = True
        if control.get("disabled"):
            raise AssertionError(f"{_describe(control)} cannot be used on this screen:\n{self}")
        user = by.id if by else self.viewer
        if user is None:
            raise AssertionError("Anyone could use a channel's message: say who, with by=.")
        interaction = await self.simulator.use(
            user, self.source, _kind(control), control["custom_id"], values
        )
        return answer(self.simulator, interaction)


class Modal(Screen):
    def __init__(self, simulator, opening):
        modal = opening.modal
        super().__init__(simulator, opening, opening.user_id, modal["components"], modal["title"])
        self.title = modal["title"]
        self.interaction = opening
        self._inputs = [(part["label"], part["component"]) for part in self._all(Kind.label)]
        self.fields = {label: _prefilled(field, "label") for label, field in self._inputs}

    def options(self, label):
        __tracebackhide__ = True
        return [option["label"] for option in self._find("input", label, self._inputs)["options"]]

    async def submit(self, entries=None):
        __tracebackhide__ = True
        values = {field["custom_id"]: _prefilled(field, "value") for _, field in self._inputs}
        for label, entry in (entries or {}).items():
            if isinstance(entry, bool):
                self._tick(values, label, entry)
            else:
                field = self._find("input", label, self._inputs)
                values[field["custom_id"]] = self._entered(field, entry)
        try:
            interaction = await self.simulator.submit(self.source, values)
        except Exception as error:
            error.add_note(f"Submitting this form:\n{self}")
            raise
        return answer(self.simulator, interaction)

    def _tick(self, values, label, ticked):
        __tracebackhide__ = True
        boxes = []
        for name, field in self._inputs:
            if _kind(field) is Kind.checkbox:
                boxes.append((name, (field["custom_id"], None)))
            elif _kind(field) is Kind.checkbox_group:
                boxes += [(o["label"], (field["custom_id"], o["value"])) for o in field["options"]]
        key, box = self._find("checkbox", label, boxes)
        if box is None:
            values[key] = ticked
        else:
            values[key] = [other for other in values[key] if other != box] + [box] * ticked

    def _entered(self, field, entry):
        __tracebackhide__ = True
        if _kind(field) is Kind.text_input:
            return str(entry)
        entries = entry if isinstance(entry, list) else [entry]
        if "options" in field:
            options = [(option["label"], option["value"]) for option in field["options"]]
            entries = [self._find("option", wanted, options) for wanted in entries]
        return entries[0] if _kind(field) in _ONE_VALUE else entries


def _prefilled(field, key):
    """What an input holds when its modal opens: the `key` of each default option, or its text."""
    kind = _kind(field)
    if kind is Kind.text_input:
        return field.get("value") or ""
    if kind is Kind.checkbox:
        return field.get("default", False)
    chosen = [option[key] for option in field.get("options", ()) if option.get("default")]
    return next(iter(chosen), None) if kind is Kind.radio_group else chosen


def _flatten(components):
    for part in components:
        yield part
        children = [part[key] for key in ("accessory", "component") if key in part]
        yield from _flatten([*part.get("components", ()), *children])


def _kind(component):
    return Kind(component["type"])


def _label(button):
    return button.get("label") or button["emoji"]["name"]


def _describe(component):
    """A control in one line, with every word that it shows."""
    if _kind(component) is Kind.button:
        return f"[{_label(component)}]" + " (disabled)" * component.get("disabled", False)
    if _kind(component) is Kind.label:
        return _with_description(component) + ":"
    options = [
        "✓ " * option.get("default", False) + _with_description(option)
        for option in component.get("options", ())
    ]
    words = [*filter(None, (component.get("placeholder"), component.get("value"))), *options]
    return f"<{' | '.join(words)}>" if words else ""


def _with_description(part):
    return " – ".join(filter(None, (part["label"], part.get("description"))))
