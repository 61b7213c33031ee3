"""The changes that are journaled, made to a game that the coordinator has locked."""

from bot import mail, schedule
from bot.game import Entry, EntryKind, Game
from bot.table import Draft, Player, Table
from bot.ui.markdown import mention
from bot.ui.spot import Spot
from engine import orders, turns
from engine.campaign import Campaign, Change
from engine.facts import OrgId, Seat


def new_game(founded: Change, *, guild_id: int, channel_id: int, gm: int) -> Game:
    game = Game.new(founded.campaign, guild_id, channel_id, Table(gms=(gm,)))
    record(game, "start", founded)
    mail.announce(
        game,
        game.campaign.name,
        f"A campaign of {game.campaign.ruleset.title} begins, run by {mention(gm)}.",
        "Results will appear here. Players give their orders by DM, or with /declare.",
    )
    return game


def resolve(game: Game) -> None:
    played = game.campaign
    change = turns.resolve(game.campaign, game.dice)
    game.table = game.table.but(awaited=())
    record(game, "resolve", change)
    lapsed = [draft for draft in game.table.drafts if _has_lapsed(draft, played, game.campaign)]
    game.table = game.table.but(drafts=tuple(d for d in game.table.drafts if d not in lapsed))
    stopped = schedule.move_on(game, played)
    mail.reports(game, change.facts, played.now, lapsed)
    if stopped:
        # The channel is not told why: only the GM sees who has filed.
        mail.announce(game, "Paused", "There is no deadline until the GM starts the clock again.")
        why = f"⏸️ No player has filed for {schedule.SILENT_TURNS} turns, so the clock is paused."
        mail.tell_gms(game, why, "/gm resume starts it again.")


def enact(game: Game, change: Change, *, user: int, seat: Seat, once: str) -> None:
    record(game, "act", change, once or None)
    mail.news(game, change.facts, told=(user, seat))


def seat(game: Game, user: int, org: OrgId) -> None:
    if user not in game.holders(org):
        game.table = game.table.but(
            players=(*game.table.players, Player(user=user, org=org)),
            awaited=tuple(each for each in game.table.awaited if each != org),
        )
        _pilot_the_unseated(game)
    mail.welcome(game, org, user)


def unseat(game: Game, user: int, org: OrgId) -> None:
    """The org keeps the orders that they filed."""
    table, heir_of = game.table, game.campaign.world.heir_of
    game.table = table.but(
        players=tuple(
            p for p in table.players if p.user != user or org not in (p.org, heir_of(p.org))
        ),
        drafts=tuple(draft for draft in table.drafts if (draft.user, draft.seat) != (user, org)),
    )
    _pilot_the_unseated(game)
    schedule.watch(game)


def record(game: Game, kind: EntryKind, change: Change, once: str | None = None) -> None:
    before, game.campaign = game.campaign, change.campaign
    _pilot_the_unseated(game)
    game.revision += 1
    game.entries.append(Entry(game.revision, kind, before, game.campaign, change.facts, once))


def _has_lapsed(draft: Draft, played: Campaign, now: Campaign) -> bool:
    """An order's draft lasts as long as a filed order would have waited."""
    spot = Spot(*draft.form)
    if not spot.is_order:
        return False
    if now.world.turn != played.world.turn or draft.seat not in played.world.orgs:
        return True
    return all(slot.due for slot in orders.slots(played, draft.seat) if slot.key == spot.slot)


def _pilot_the_unseated(game: Game) -> None:
    unseated = [
        org
        for org in game.campaign.world.orgs
        if not game.holders(org) and org not in game.table.awaited
    ]
    game.campaign = orders.set_piloted(game.campaign, unseated, game.dice)
