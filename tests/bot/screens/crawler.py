"""Presses every kind of control that can be reached, and checks each screen against the limits.

It calls the bot's own handlers, but keeps each state of the game in memory, so that every press
starts from the state in which its screen was drawn.
"""

from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

from discord import ComponentType as Kind

from bot.app.client import COGS
from bot.forms import outline
from bot.model import requests
from bot.model.address import Address
from bot.routing.router import Router
from bot.screens.confirmation import SURE
from bot.screens.receipt import RARE
from bot.services.coordinator import Coordinator
from bot.widgets.components import Popup
from bot.widgets.controls import ROW, Buttons, Menu
from engine.base.model import Refusal
from tests.bot.screens.limits import check_message, check_popup, check_screen

_IN_WORKERS = {"chart", "trends", "forecast"}  # too slow to crawl, and have their own tests
_NOBODY_LEAVES = SimpleNamespace(
    check_in_server=AsyncMock(), unseat_if_gone=AsyncMock(return_value=False)
)


@dataclass(frozen=True)
class Press:
    to: Address
    data: dict = field(default_factory=dict)
    manner: str = ""


class _Memory(Coordinator):
    """Keeps the game in memory. The database holds only the journal."""

    def __init__(self, database):
        super().__init__(database, send=lambda _: None, wake=lambda _: None)
        self.game = None

    async def read(self, _):
        return replace(self.game, entries=[], outgoing=[])

    @asynccontextmanager
    async def change(self, game_id, *, guild_id=None):
        game = await self.read(game_id)
        async with self.database.read() as db:
            yield game, db
        self.game = game


async def _with_most_roles(_):
    roles = [
        SimpleNamespace(id=10**18 + n, name="*" * 100, mentionable=True, is_default=lambda: False)
        for n in range(249)
    ]
    return SimpleNamespace(roles=roles)


class Crawler:
    def __init__(self, database, user, avoiding=()):
        self._avoiding = avoiding
        self.user, self._memory = user, _Memory(database)
        self._router = Router(self._memory, _NOBODY_LEAVES)
        self.answered = Counter()
        """Requests that got a screen or a modal, by verb."""
        self.offered = set()
        """Every form that some control opens, as its seat, slot and digest."""
        self.asked = set()
        """The digests of the forms of which a modal was shown."""
        self._tried = set()

    async def crawl(self, game, *starts):
        for cog in [] if self._router.kinds else COGS:
            await cog(self._router).cog_load()
        queue = deque((game, Press(start)) for start in starts)
        while queue:
            before, press = queue.popleft()
            try:
                after, reply = await self._press(before, press)
            except Refusal:
                continue
            except Exception as error:
                error.add_note(f"After pressing {press.to} {press.manner}")
                raise
            self.answered[press.to.request.verb] += 1
            if isinstance(reply, Popup) and isinstance(press.to.request, requests.FormRef):
                self.asked.add(press.to.request.form)
            presses = [e for e in _presses(reply) if e.to.request.verb not in self._avoiding]
            queue += [(after, each) for each in self._untried(after, presses)]

    async def _press(self, game, press):
        memory = self._memory
        memory.game = replace(game, outgoing=[])
        interaction = SimpleNamespace(
            client=SimpleNamespace(fetch_guild=_with_most_roles),
            user=SimpleNamespace(id=self.user),
            guild_id=game.guild_id,
            channel_id=game.channel_id,
            data=press.data,
        )
        reply = await self._router.go(interaction, Address.parse(str(press.to), self._router.kinds))
        (check_popup if isinstance(reply, Popup) else check_screen)(reply)
        for queued in memory.game.outgoing:
            check_message(queued.components)
        return memory.game, reply

    def _untried(self, game, presses):
        """Of a screen's controls of one kind, such as its 24 targets, only the first and last."""
        kinds = defaultdict(list)
        for press in presses:
            kinds[_kind(game, press)].append(press)
            if press.to.request.verb == "open":
                self.offered.add((press.to.seat, press.to.request.slot, press.to.request.form))
        fresh = [alike for kind, alike in kinds.items() if kind not in self._tried]
        self._tried |= kinds.keys()
        return [press for alike in fresh for press in (*alike[1:][-1:], alike[0])]


def _kind(game, press):
    to = press.to
    kind = (to.request.verb, to.seat in game.campaign.world.orgs, press.manner)
    ref = to.request
    if not isinstance(ref, requests.FormRef):
        given = tuple(key for key, value in ref if value)
        return *kind, given, ref.topic if isinstance(ref, requests.Help) else ""
    form = ref.form
    if fact := game.campaign.prompts.get(ref.prompt):
        form = "?" + fact.prompt.answers[int(form)].action
    path, entry = outline.parse(ref.at)
    part = (path[::2], len(path), entry if to.request.verb in ("ask", "keep") else bool(entry))
    return *kind, form, len(ref.picks), part if "/" in ref.at else _stage(ref)


def _stage(ref):
    return ref.at if ref.at in (RARE, SURE) else ""


def _presses(reply):
    if isinstance(reply, Popup):
        return [
            Press(
                reply.to,
                {
                    "components": [
                        _filled(each, manner) for each in reply.inputs if "component" in each
                    ]
                },
                manner,
            )
            for manner in ("at length", "wrongly")
        ]
    presses = []
    for block in (block for card in reply.cards for block in card.blocks):
        if isinstance(block, Buttons):
            presses += [Press(each.to) for each in block.buttons if not each.disabled]
        elif isinstance(block, Menu) and block.to:
            presses.append(Press(block.to, {"values": [o.value for o in block.options[:ROW]]}, "5"))
        elif isinstance(block, Menu):
            presses += [Press(each.value) for each in block.options]
    return [press for press in presses if press.to.request.verb not in _IN_WORKERS]


def _filled(labelled, manner):
    """The longest text that an input takes, in the character that escaping makes longest."""
    box = labelled["component"]
    if Kind(box["type"]) is Kind.user_select:
        answer = {"values": [str(10**18 + number) for number in range(box["max_values"])]}
    elif "options" in box:
        answer = {"values": [each["value"] for each in box["options"][-box["max_values"] :]]}
    elif manner == "at length" and box["max_length"] < 20:
        answer = {"value": box.get("value") or "1"}
    else:
        answer = {"value": "*" * box["max_length"]}
    return {"component": {"custom_id": box["custom_id"]} | answer}
