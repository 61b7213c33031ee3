"""The campaigns that the benchmark plays, made by the engine and stored before the bot starts."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from itertools import cycle

from bot.model.game import Game
from bot.model.schedule import WEEK, Recurrence
from bot.model.seating import Player, Seating
from bot.services import deadlines, turns
from bot.store import games, journal, records
from bot.store.database import Database
from engine.api.facts import GM
from engine.play import acts, autopilot, orders, scenario
from engine.play.campaign import Change
from engine.play.turns import resolve
from engine.rulesets import RULESETS

NARRATION = "We go by the marsh road at dusk, with the lanterns shuttered."
_KEYS = 17  # the bytes of a row's campaign id, revision, turn and flag

HOUSE_SAMPLES = RULESETS["custom"].title, "Your own system, with clocks"
SAMPLES = {each.title: each.sample for each in RULESETS.values()} | {
    HOUSE_SAMPLES[1]: files("engine.rulesets.custom") / "clocks.toml"
}

# What each org of the sample does after it has extracted: a form's key and label, and if covertly.
SECOND_ORDERS = [
    ("Continue a project", "Continue a project", False),
    ("warfare", "Warfare", True),
    ("recruit", "Recruit", False),
    ("recruit", "Recruit", True),
]


def plans(campaign):
    """Each org, its two orders, and the rival that it would attack."""
    orgs = list(campaign.world.orgs.values())
    for place, (org, second) in enumerate(zip(orgs, cycle(SECOND_ORDERS))):
        yield org, [("extract", "Extract", False), second], orgs[place - 1]


def with_orders(campaign):
    for org, planned, rival in plans(campaign):
        for slot, (key, _, covert) in zip(orders.slots(campaign, org.id), planned, strict=True):
            answers = {"covert": covert, "narration": NARRATION}
            if key == "warfare":
                answers |= {"target": rival.id, "asset": "territory"}
            campaign = orders.file(campaign, org.id, slot.key, key, answers, by=1, gm=False)
    return campaign


def sample(*, orgs=4, month=1):
    """Etherole's sample, its orgs repeated to this number, with a journal up to this month.

    The sheets are put back each month, so that every month takes the same orders. Nobody answers
    a prompt, so as many are open as the rules allow.
    """
    founded = scenario.found(repeated(scenario.sample(RULESETS["etherole"]), orgs))
    start = founded.campaign.world.orgs
    game = begin(founded, [0, *[1] * orgs])
    while game.campaign.world.turn < month:
        game.campaign = with_orders(game.campaign)
        change = resolve(game.campaign, game.dice)
        restored = change.campaign.but(world=change.campaign.world.but(orgs=start))
        turns.record(game, "resolve", Change(restored, change.facts))
    return game


def written(name):
    return scenario.parse(SAMPLES[name].read_bytes())


def repeated(setting, orgs):
    """The scenario with its orgs repeated to this number. With None, it is left as it is."""
    own = len(setting.org)
    sheets = [
        sheet | {"name": f"{sheet['name']} {number + 1}"} if number >= own else sheet
        for number, sheet in zip(range(orgs or own), cycle(setting.org))
    ]
    return setting.but(org=sheets)


def begin(founded, people):
    """`people` are the ids of the GM and then of the players, who are dealt to the orgs in turn."""
    game = Game.new(founded.campaign, 0, 0, _seating(founded.campaign, people))
    game.seed = "benchmark"
    turns.record(game, "start", founded)
    return game


def on_autopilot(setting, *, resolves, rulings):
    """A scenario with no players, after this many turns and then this many of the GM's rulings."""
    founded = scenario.found(setting)
    game = begin(Change(founded.campaign.but(pace="turn"), founded.facts), [0])
    for _ in range(resolves):
        play_turn(game)
    for number in range(rulings):
        rule(game, f"Ruling {number}")
    return game


def file_for_players(game, *, besides=None):
    """Each gives the orders that the autopilot would. Those of `besides` stay the autopilot's."""
    for org in game.campaign.world.orgs:
        if players := game.holders(org):
            game.campaign = autopilot.pilot(game.campaign, org, game.dice)
            if org != besides:
                filed = {
                    key: each.but(by=players[0]) for key, each in game.campaign.filed(org).items()
                }
                game.campaign = game.campaign.with_orders(org, filed)


def play_turn(game):
    file_for_players(game)
    turns.record(game, "resolve", resolve(game.campaign, game.dice))


def rule(game, story):
    answers = {"org": next(iter(game.campaign.world.orgs)), "reason": story}
    turns.record(game, "act", acts.act(game.campaign, GM, "narrate", answers, game.dice, gm=True))


def copy(game, guild, channel, people, *, due=None):
    """The game in this place, with its own dice. `people` are as for `begin`."""
    new = Game.new(game.campaign, guild.id, channel.id, _seating(game.campaign, people))
    new = replace(new, revision=game.revision, entries=game.entries)
    if due:
        first = datetime.fromtimestamp(due, UTC).replace(tzinfo=None)
        deadlines.start(new, Recurrence(first=first, zone="UTC", days=WEEK), due)
    return new


def stored_bytes(entries):
    """The size of these entries' rows in the journal, without the database's own overhead."""
    rows = map(records.row_of, entries)
    return sum(len(row.record) + len(f"{row.kind}{row.title}".encode()) + _KEYS for row in rows)


async def store(db, game):
    await games.add(db, game)
    await journal.append(db, game)


@asynccontextmanager
async def writing(discord):
    database = await Database.open(discord.database_url)
    try:
        async with database.write() as db:
            yield db
    finally:
        await database.close()


def _seating(campaign, people):
    gm, *players = people
    seats = zip(players, cycle(campaign.world.orgs))
    return Seating(gms=(gm,), players=tuple(Player(user=user, org=org) for user, org in seats))
