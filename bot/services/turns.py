"""Resolving a turn or making an act, in a game that the coordinator has locked."""

from bot.model.game import Entry, EntryKind, Game
from bot.model.requests import FormRef
from bot.model.seating import Draft, Seating
from bot.services import deadlines, holding, notifying, reporting
from bot.widgets.markdown import mention
from engine.api.facts import Seat
from engine.base.model import Refusal
from engine.play import autopilot, orders, turns
from engine.play.campaign import Campaign, Change
from engine.play.filed import slot_key


def new_game(founded: Change, *, guild_id: int, channel_id: int, gm: int) -> Game:
    game = Game.new(founded.campaign, guild_id, channel_id, Seating(gms=(gm,)))
    record(game, "start", founded)
    notifying.announce(
        game,
        game.campaign.name,
        f"A campaign of {game.campaign.ruleset.title} begins, run by {mention(gm)}.",
        "Results will appear here. Players give their orders by DM, or with /declare.",
    )
    return game


def check_has_orgs(game: Game) -> None:
    if not game.campaign.world.orgs:
        raise Refusal("There are no orgs yet. Add one first.")


def resolve(game: Game, *, by_the_clock: bool = False) -> None:
    if game.seating.held:
        raise holding.StillHeld
    played, schedule = game.campaign, game.seating.schedule
    change = turns.resolve(played, game.dice)
    game.seating = game.seating.but(awaited=())
    record(game, "resolve", change)
    lapsed = [draft for draft in game.seating.drafts if _has_lapsed(draft, played, game.campaign)]
    game.seating = game.seating.without_drafts(lambda draft: draft in lapsed)
    stopped = deadlines.after_resolve(game, played)
    if by_the_clock and schedule and schedule.holds:
        holding.begin(game, change.facts, played, schedule.when.notice)
    reporting.send(game, change.facts, played, lapsed)
    if stopped:
        # The channel is not told why: only the GM sees who has filed.
        notifying.announce(
            game, "Paused", "There is no deadline until the GM starts the clock again."
        )
        why = f"⏸️ No player has filed for {deadlines.SILENT_TURNS} turns, so the clock is paused."
        notifying.tell_gms(game, why, "/gm resume starts it again.")


def enact(game: Game, change: Change, *, user: int, seat: Seat, once: str) -> None:
    change = holding.joining(change) if game.seating.held else change
    record(game, "act", change, once or None)
    notifying.news(game, change.facts, told=(user, seat))
    holding.watch(game)


def record(game: Game, kind: EntryKind, change: Change, once: str | None = None) -> None:
    before, game.campaign = game.campaign, change.campaign
    pilot_the_unseated(game)
    game.revision += 1
    game.entries.append(Entry(game.revision, kind, before, game.campaign, change.facts, once))


def _has_lapsed(draft: Draft, played: Campaign, now: Campaign) -> bool:
    """An order's draft lasts as long as a filed order would have waited."""
    ref = FormRef(slot=draft.form[0])
    if not ref.is_order:
        return False
    if now.world.turn != played.world.turn or draft.seat not in played.world.orgs:
        return True
    key = slot_key(ref.slot)
    return all(slot.due for slot in orders.slots(played, draft.seat) if slot.key == key)


def pilot_the_unseated(game: Game) -> None:
    unseated = [
        org
        for org in game.campaign.world.orgs
        if not game.holders(org) and org not in game.seating.awaited
    ]
    game.campaign = autopilot.set_piloted(game.campaign, unseated, game.dice)
