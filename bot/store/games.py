"""Loading and saving games."""

from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base.threads import in_thread
from bot.model.game import LARGE_SIZE, Game
from bot.model.seating import Seating
from bot.store import direct, records
from bot.store.tables import campaigns, members, people
from engine.base.model import Model, Values
from engine.play.campaign import Campaign

_LOAD = select(campaigns).where(campaigns.c.id == bindparam("game"))
_LOAD_FOR_UPDATE = _LOAD.with_for_update()
_SAVE = update(campaigns).where(campaigns.c.id == bindparam("game"))


async def load(db: AsyncConnection, game_id: str, *, lock: bool = False) -> Game | None:
    rows = await direct.read(db, _LOAD_FOR_UPDATE if lock else _LOAD, {"game": game_id})
    return await _game(rows[0]) if rows else None


async def in_channel(
    db: AsyncConnection, channel_id: int, *, or_ended: bool = False
) -> Game | None:
    """The campaign that runs there or, failing that and if asked for, one that did."""
    running = campaigns.c.ended.is_(None)
    query = select(campaigns).where(campaigns.c.channel_id == channel_id)
    query = query.order_by(running.desc(), campaigns.c.id) if or_ended else query.where(running)
    row = (await db.execute(query.limit(1))).first()
    return await _game(row._asdict()) if row else None


async def of_person(db: AsyncConnection, user: int, guild_id: int | None = None) -> list[Game]:
    query = select(campaigns).join(members).where(members.c.user_id == user)
    if guild_id:
        query = query.where(campaigns.c.guild_id == guild_id)
    rows = await db.execute(query.order_by(campaigns.c.channel_id))
    ever = [await _game(row._asdict()) for row in rows]
    return [game for game in ever if user in game.seating.people]


async def server_of(db: AsyncConnection, game_id: str) -> int | None:
    query = select(campaigns.c.guild_id).where(campaigns.c.id == game_id)
    found: int | None = await db.scalar(query)
    return found


async def count(db: AsyncConnection, guild_id: int) -> int:
    kept = campaigns.c.ended.is_distinct_from("deleted")
    return await db.scalar(select(func.count()).where(campaigns.c.guild_id == guild_id, kept)) or 0


async def add(db: AsyncConnection, game: Game) -> None:
    stored = await game.compute(_stored, _columns(game))
    await db.execute(insert(campaigns), {"id": game.id, **stored})
    await _index_members(db, game)


async def save(db: AsyncConnection, game: Game, was: Game) -> None:
    """Writes only what has changed, as SQLite rewrites the index of each column that is set."""
    if changed := await game.compute(_changes, game, was):
        await direct.write(db, _SAVE, [{"game": game.id, **changed}])
    if _people_named(game.seating) - _people_named(was.seating):
        await _index_members(db, game)


async def remove(db: AsyncConnection, game_id: str) -> None:
    """Deletes a campaign, its records, and the DMs of people who were in no other."""
    theirs = select(members.c.user_id).where(members.c.campaign_id == game_id)
    elsewhere = select(members).where(
        members.c.user_id == people.c.user_id, members.c.campaign_id != game_id
    )
    await db.execute(delete(people).where(people.c.user_id.in_(theirs), ~elsewhere.exists()))
    await db.execute(delete(campaigns).where(campaigns.c.id == game_id))


def _people_named(seating: Seating) -> set[int]:
    handover = seating.handover
    return seating.people | {handover.to, handover.by} if handover else seating.people


async def _index_members(db: AsyncConnection, game: Game) -> None:
    indexed = await db.scalars(select(members.c.user_id).where(members.c.campaign_id == game.id))
    new = _people_named(game.seating) - set(indexed)
    if rows := [{"campaign_id": game.id, "user_id": user} for user in new]:
        await db.execute(insert(members), rows)


async def _game(row: Values) -> Game:
    if (size := len(row["state"]) + len(row["seating"])) > LARGE_SIZE:
        return await in_thread(lambda: _parsed(row, _large_campaign(row["id"], row["state"]), size))
    return _parsed(row, _campaign(row["id"], row["state"]), size)


def _parsed(row: Values, campaign: Campaign, size: int) -> Game:
    return Game(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        seed=row["seed"],
        revision=row["revision"],
        campaign=campaign,
        seating=Seating.model_validate_json(row["seating"]),
        ended=row["ended"],
        size=size,
    )


@lru_cache(maxsize=8)
def _campaign(_game_id: str, stored: str) -> Campaign:
    """A form is opened and then sent, so the same text is often read twice in a row."""
    return records.campaign_in(stored)


# One that is large can take tens of megabytes once it is parsed, so only the last is kept.
_large_campaign = lru_cache(maxsize=1)(_campaign.__wrapped__)


def _changes(game: Game, was: Game) -> dict[str, Any]:
    old = _columns(was)
    return _stored({name: new for name, new in _columns(game).items() if new != old[name]})


def _columns(game: Game) -> dict[str, Any]:
    return {
        "guild_id": game.guild_id,
        "channel_id": game.channel_id,
        "seed": game.seed,
        "revision": game.revision,
        "ended": game.ended,
        "wake_at": game.wake_at,
        "system": game.campaign.system,
        "system_version": game.campaign.system_version,
        "state": game.campaign,
        "seating": game.seating,
    }


def _stored(columns: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value.model_dump_json() if isinstance(value, Model) else value
        for name, value in columns.items()
    }
