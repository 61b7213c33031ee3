"""The outbox's rows: messages that are committed and not yet delivered."""

import json
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.game import Game
from bot.model.messages import Problem, Queued
from bot.model.seating import Seating
from bot.store import direct, games
from bot.store.database import Database
from bot.store.tables import campaigns, deliveries, outbox, people

_NEEDS_THE_GM = [each.name for each in Problem if each.holds and each is not Problem.UNREACHABLE]
_QUEUE = insert(outbox)
_WAITING = select(outbox).where(outbox.c.campaign_id == bindparam("game")).order_by(outbox.c.id)
_LISTED = outbox.c.id.in_(bindparam("messages", expanding=True))
_MARK_UNSURE = update(outbox).where(_LISTED).values(unsure=True)
_REMOVE = delete(outbox).where(_LISTED)
_DESTINATION = (
    select(
        campaigns.c.revision, campaigns.c.channel_id, campaigns.c.seating, people.c.dm_channel_id
    )
    .select_from(outbox.join(campaigns).outerjoin(people, people.c.user_id == outbox.c.user_id))
    .where(outbox.c.id == bindparam("message"))
)


async def queue(db: AsyncConnection, game: Game, now: int) -> None:
    if game.outgoing:
        await direct.write(db, _QUEUE, await game.compute(_rows, game, now))


def _rows(game: Game, now: int) -> list[dict[str, Any]]:
    return [
        {
            "campaign_id": game.id,
            "revision": game.revision,
            "seat": queued.seat,
            "user_id": queued.user,
            "components": json.dumps(queued.components, ensure_ascii=False),
            "nonce": secrets.token_hex(12),
            "queued_at": now,
            "unsure": False,
            "journaled": bool(game.entries) and not queued.lasting,
            "notification": queued.notification,
        }
        for queued in game.outgoing
    ]


async def waiting(db: AsyncConnection, game_id: str) -> list[Queued]:
    return [Queued(*row) for row in await db.execute(_WAITING, {"game": game_id})]


@asynccontextmanager
async def claim(database: Database, game_id: str) -> AsyncIterator[bool]:
    """Yields, without waiting, whether we got the sole right to send. A dead process loses it."""
    if not database.shared:
        yield True
        return
    row = deliveries.c.campaign_id == game_id
    async with database.hold() as db:
        new = postgresql.insert(deliveries).values(campaign_id=game_id)
        await db.execute(new.on_conflict_do_nothing())
        await db.commit()
        if not await db.scalar(select(deliveries).where(row).with_for_update(skip_locked=True)):
            yield False
            return
        yield True
        await db.execute(delete(deliveries).where(row))
        await db.commit()


async def start_sending(db: AsyncConnection, game_id: str) -> list[Queued]:
    """Returns the queue as it was, and marks it all as unsure in case the sender dies."""
    queue = await waiting(db, game_id)
    if fresh := [each.id for each in queue if not each.unsure]:
        await db.execute(_MARK_UNSURE, {"messages": fresh})
    return queue


async def destination(
    db: AsyncConnection, queued: Queued, known: Game | None
) -> tuple[Game | None, int | None]:
    """A message's game as it is seated now, and its person's DM. Neither, if it was cancelled.

    The world of a game that is already `known` is read again only if its revision has moved.
    """
    if not (row := (await db.execute(_DESTINATION, {"message": queued.id})).first()):
        return None, None
    if known is None or known.revision != row.revision:
        return await games.load(db, queued.campaign_id), row.dm_channel_id
    seating = Seating.model_validate_json(row.seating)
    return replace(known, channel_id=row.channel_id, seating=seating), row.dm_channel_id


async def unfinished(db: AsyncConnection, before: int | None = None) -> list[str]:
    """The campaigns with a message that could go without the GM's help, oldest first."""
    ahead = outbox.alias()
    held_up = select(ahead).where(
        ahead.c.campaign_id == outbox.c.campaign_id,
        ahead.c.seat == outbox.c.seat,
        ahead.c.user_id.is_not_distinct_from(outbox.c.user_id),
        ahead.c.problem.in_(_NEEDS_THE_GM),
    )
    could_go = or_(outbox.c.problem.is_(None), outbox.c.problem == Problem.UNREACHABLE.name)
    query = select(outbox.c.campaign_id).where(could_go, ~held_up.exists())
    if before is not None:
        query = query.where(outbox.c.queued_at <= before)
    query = query.group_by(outbox.c.campaign_id).order_by(func.min(outbox.c.id))
    return list(await db.scalars(query))


async def mark(db: AsyncConnection, queued: Queued, problem: str, *, unsure: bool) -> None:
    await db.execute(
        update(outbox).where(outbox.c.id == queued.id).values(problem=problem, unsure=unsure)
    )


async def clear_problems(db: AsyncConnection, game_id: str) -> None:
    await db.execute(update(outbox).where(outbox.c.campaign_id == game_id).values(problem=None))


async def remove(db: AsyncConnection, *batch: Queued) -> None:
    await db.execute(_REMOVE, {"messages": [queued.id for queued in batch]})


async def drop_for(db: AsyncConnection, game_id: str, users: set[int]) -> None:
    await db.execute(
        delete(outbox).where(outbox.c.campaign_id == game_id, outbox.c.user_id.in_(users))
    )


async def forget_dm_channel(db: AsyncConnection, user: int) -> None:
    await db.execute(delete(people).where(people.c.user_id == user))


async def keep_dm_channel(db: AsyncConnection, user: int, channel_id: int) -> None:
    """Two campaigns may open one person's DM at the same moment."""
    dialect = postgresql if db.dialect.name == "postgresql" else sqlite
    channel = {"dm_channel_id": channel_id}
    new = dialect.insert(people).values(user_id=user, **channel)
    await db.execute(new.on_conflict_do_update(index_elements=["user_id"], set_=channel))
