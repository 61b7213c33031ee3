"""Exports to test on, and a way to edit them."""

import gzip
import json
from pathlib import Path

from bot.export.format import Export, pack
from bot.services import turns
from bot.store import records
from engine.play.campaign import Change
from engine.play.dealings.letters import Letter
from engine.play.turns import resolve
from tests.bot import house
from tests.engine.suite.player import Player, sample

RELEASED = Path(__file__).with_name("released")
"""Files as released versions wrote them. Add to them, and never change one."""


LETTERS = (
    Letter(turn=1, writer="org_1", readers=("org_2",), text="Peace?", reported=True, token="a1"),
    Letter(
        turn=1,
        writer="org_2",
        readers=("org_1",),
        text="Run.\n\nNow.",
        hidden="writer",
        reported=True,
        token="b2",
    ),
    Letter(
        turn=2, writer="org_1", readers=("org_2",), text="Who are you?", hidden="reader", token="c3"
    ),
)
"""One that is signed, one that is anonymous, and a reply to that which is still on its way."""


def played(ruleset, seed, pace="step", resolves=3, letters=(), with_house=False):
    """A game of random moves, stopped with orders filed."""
    player = Player(seed)
    game = turns.new_game(Change(sample(ruleset, pace), []), guild_id=1, channel_id=2, gm=3)
    for change in player.play(game.campaign, resolves):
        moved = (change.campaign.world.turn, change.campaign.world.step) != game.campaign.moment
        if moved or change.facts or change.campaign.world != game.campaign.world:
            turns.record(game, "resolve" if moved else "act", change)
        game.campaign = change.campaign
    if with_house:  # last, since random rulings would soon remove it
        _add_and_play_house(game, player)
    game.campaign = (player.file(game.campaign) or change).campaign
    if with_house:
        game.campaign = house.with_order(game.campaign, covert=False)
    return export_of(game, letters)


def _add_and_play_house(game, player):
    for change in house.additions(game.campaign, player.dice):
        turns.record(game, "act", change)
    turn, game.campaign = game.campaign.world.turn, house.with_order(game.campaign, covert=True)
    while game.campaign.world.turn == turn:
        turns.record(game, "resolve", resolve(game.campaign, player.dice))


def export_of(game, letters=()):
    """Of a game that has never been saved, so that all its entries are still in it."""
    return pack(Export(game.campaign, list(map(records.row_of, game.entries)), letters))


def documents(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(each)}\n" for each in lines).encode())


def edited(data, path, value):
    """With one value changed. The path begins with the index of a line."""
    place = lines = documents(data)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return packed(lines)


def only_file(message):
    (file,) = message.files.items()
    return file
