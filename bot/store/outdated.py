"""Finding and upgrading the campaigns that an older version of their ruleset saved."""

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, func, select, tuple_, update

from bot.store import records
from bot.store.progress import Progress, upgrading
from bot.store.tables import campaigns, journal
from engine.play.campaign import Campaign
from engine.play.upgrades import Upgrader, is_outdated

_SAVED_BY = campaigns.c.system, campaigns.c.system_version


def versions(db: Connection) -> list[tuple[str, int]]:
    """An index answers this, so an ordinary start reads no campaign. A newer one is refused."""
    saved = db.execute(select(*_SAVED_BY).distinct()).all()
    return [(system, version) for system, version in saved if is_outdated(system, version)]


def upgrade_all(db: Connection) -> None:
    if not (old := versions(db)):
        return
    outdated: ColumnElement[bool] = tuple_(*_SAVED_BY).in_(old)
    entries = select(func.count()).select_from(journal.join(campaigns)).where(outdated)
    progress = Progress(db.scalar(entries) or 0)
    for game_id in db.scalars(select(campaigns.c.id).where(outdated)).all():
        with upgrading(game_id):
            _upgrade(db, game_id, progress)


def _upgrade(db: Connection, game_id: str, progress: Progress) -> None:
    it, ours = campaigns.c.id == game_id, journal.c.campaign_id == game_id
    state = from_json(db.execute(select(campaigns.c.state).where(it)).scalar_one())
    upgrader = Upgrader(state)
    Campaign.model_validate(state)  # so that a faulty upgrade is never committed
    saved = {"state": to_json(state).decode(), "system_version": state["system_version"]}
    db.execute(update(campaigns).where(it).values(saved))
    newest_first = select(journal.c.revision).where(ours).order_by(journal.c.revision.desc())
    for revision in db.scalars(newest_first).all():
        row = ours, journal.c.revision == revision
        entry = records.as_json(db.execute(select(journal.c.record).where(*row)).scalar_one())
        upgrader.entry(entry)
        record = records.packed(entry)
        records.facts_in(record, state["system"])
        records.reversal_in(record)
        db.execute(update(journal).where(*row).values(record=record))
        progress.advance()
