"""Saves a mid-turn database of each ruleset, as today's version writes it, into `released/`.

It saves an export of each as well, beside the export's tests.

Run `python -m tests.bot.store.freeze` before a release that changes what is stored. A database is
SQL, after a first line that says what it holds. A file that exists is never changed.
"""

import asyncio
import gzip
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete

from bot.app.client import PERMISSIONS, Bot
from bot.export.format import VERSION
from bot.forms.merging import tagged
from bot.forms.open_form import OpenForm
from bot.forms.refs import order_ref
from bot.services import deadlines, drafts, turns
from bot.services.coordinator import Coordinator
from bot.store import letters, schema, tables
from bot.store.database import Database
from engine.play import orders
from engine.play.turns import resolve
from engine.rulesets import RULESETS
from tests.bot import house
from tests.bot.border import saved
from tests.bot.export import files
from tests.bot.scheduled import until
from tests.engine.suite.player import Player
from tests.harness import serve

RELEASED = Path(__file__).with_name("released")
FROZEN_AT = "2040-01-02 12:00"


def serving(path, before_start=lambda: None):
    @asynccontextmanager
    async def launch():
        before_start()
        database = await Database.open(f"sqlite:///{path}")
        try:
            yield Bot(database), database
        finally:
            await database.close()

    return serve(launch, PERMISSIONS)


def discord_ids(server):
    people = [server.gm, server.person("ana"), server.person("bo")]
    return [each.id for each in (server, server.channel, *people, *(p.dm for p in people))]


async def freeze(ruleset, path):
    async with serving(path) as server:
        await until(server, FROZEN_AT)
        gm, ana, bo = server.gm, server.person("ana"), server.person("bo")
        await gm.slash("campaign start", name="Frozen", ruleset=ruleset, sample=True)
        game = await saved(server)
        for person, org in zip([ana, bo], game.campaign.world.orgs.values(), strict=False):
            await gm.slash("gm assign", org=org.name, player=person)
        await gm.slash("gm schedule", zone="Berlin", day="Sundays", time="8 pm")

        dice = game.dice
        unheard, player = Coordinator(server.database, lambda _: None, lambda _: None), Player(0)
        async with unheard.change(game.id) as (game, _):
            for change in house.additions(game.campaign, dice):
                turns.record(game, "act", change)
            game.campaign = house.with_order(game.campaign, covert=False, by=ana.id)
            turns.resolve(game)
        for _ in range(100):
            async with unheard.change(game.id) as (game, db):
                await db.execute(delete(tables.outbox))  # only the last turn's messages stay queued
                for person in (ana, bo):
                    (org,) = game.orgs_of(person.id)
                    if change := player.act(game.campaign, org):
                        turns.record(game, "act", change)
                    _file(game, person.id, player, lambda each, _: _prompts_after(each, dice))
                turns.resolve(game)
            can_file = all(orders.slots(game.campaign, each.org) for each in game.seating.players)
            if game.campaign.world.turn > 2 and game.campaign.prompts and can_file:
                break
        async with unheard.change(game.id) as (game, db):
            await letters.restore(db, game.id, files.LETTERS)
            game.campaign = house.with_order(game.campaign, covert=True, by=ana.id)
            _file(game, ana.id, player, _secrecy)
            draft = _draft(game, bo.id, player)
        filed = game.campaign.filed(game.orgs_of(ana.id)[0]).values()
        system = game.campaign.world.house
        holds = {
            "ids": discord_ids(server),
            "now": game.campaign.now,
            "orders": [system.label_of(each.order) for each in filed],
            "house": [each.name for each in (*system.tracks.values(), *system.actions.values())],
            "draft": {"label": draft.label, "changes": draft.changes},
            "letters": [each.text for each in files.LETTERS],
            "prompts": list(game.campaign.prompts),
        }
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join([f"-- {json.dumps(holds)}", *connection.iterdump()])


def _secrecy(campaign, org):
    written = (each.hint + each.model_dump_json() for each in campaign.orders_of(org).values())
    return len(re.findall(r'"(?:covert|secret)":true|in secret', "".join(written)))


def _prompts_after(campaign, dice):
    return len(resolve(campaign, dice).campaign.prompts)


def _file(game, user, player, merit):
    """The best of some random sets of orders."""
    (org,) = game.orgs_of(user)
    tries = (player.fill_slots(game.campaign, org, enough=3) for _ in range(30))
    best = max(tries, key=lambda each: merit(each, org))
    signed = {slot: each.but(by=user) for slot, each in best.filed(org).items()}
    game.campaign = best.with_orders(org, signed)
    deadlines.watch(game)


def _draft(game, user, player):
    """Random answers to the longest form."""
    (org,) = game.orgs_of(user)
    slot = orders.slots(game.campaign, org)[0].key
    forms = [each for each in orders.forms(game.campaign, org, slot) if not each.closed]
    form = max(forms, key=lambda each: 0 if each.first else len(each.asked(gm=False)))
    ref = order_ref(game.campaign, org, slot, form)
    opened = OpenForm.at(game, user, org, ref)
    for _ in range(3):
        drafts.keep(opened, opened.values | tagged(player.answers(form, gm=False)))
    return opened.draft


if __name__ == "__main__":
    for name in RULESETS:
        if not (file := RELEASED / f"{schema.REVISION}-{name}.sql.gz").exists():
            with TemporaryDirectory() as folder:
                dump = asyncio.run(freeze(name, Path(folder, "orgturn.db")))
            file.write_bytes(gzip.compress(dump.encode(), mtime=0))
        if not (file := files.RELEASED / f"{VERSION}-{name}.jsonl.gz").exists():
            file.write_bytes(
                files.played(
                    RULESETS[name], seed=5, resolves=6, letters=files.LETTERS, with_house=True
                )
            )
