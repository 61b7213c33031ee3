"""Handing a campaign to a new GM, once the old one has had time to object."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.base import clock
from bot.model.address import Address
from bot.model.game import HANDOVER, Game, new_seed
from bot.model.requests import ObjectToHandover
from bot.model.schedule import DAY, HOUR
from bot.model.seating import Handover
from bot.services import notifying, seats, undo
from bot.widgets.controls import Button, Style, buttons
from bot.widgets.markdown import date, mention
from bot.widgets.screen import Block, Colour, Line, screen, small, title
from engine.api.facts import GM, PUBLIC

NOTICE = 3 * DAY
NOTICE_AFTER_OUTAGE = DAY


async def take_over(game: Game, _: AsyncConnection, due: int) -> None:
    if not (asked := game.seating.handover):
        return
    if game.seating.gms and clock.now() > due + HOUR:
        # The bot was down, so an objection could not have been heard.
        give_notice(game, asked, NOTICE_AFTER_OUTAGE)
    else:
        await game.compute(hand_over, game, asked.to)


def hand_over(game: Game, to: int) -> None:
    seating = game.seating.without_drafts(
        lambda draft: draft.user != to and draft.seat not in game.orgs_of(draft.user)
    )
    game.seating = seating.but(gms=(to,))
    game.drop_handover()
    for org in seating.homes:  # the old GM may still be able to read them
        game.seating = game.seating.with_home(org, None)
    game.seed = new_seed()
    notifying.announce(game, "A new GM", f"{mention(to)} now runs {game.campaign.name}.")
    for gm in seating.gms:
        if gm != to:
            seats.farewell(game, gm, "You are no longer a GM: the campaign was handed over.")
    if game.campaign.locked and not game.ended:  # the dice that were kept are gone
        undo.unlock(game)
    lines = ["You are now the GM."]
    if seating.homes:
        lines.append("Every org gets DMs until you set its channel again with /gm home.")
    notifying.appoint(game, to, *lines)


def give_notice(game: Game, asked: Handover, wait: int = NOTICE) -> None:
    due = clock.now() + wait
    game.seating = game.seating.but(handover=asked).with_alarm(HANDOVER, due)
    blocks: list[Block] = [
        title("A handover"),
        small(game.campaign.name),
        Line(f"{mention(asked.by)} named {mention(asked.to)} as the only GM."),
        Line(f"They will see every secret from {date(due)}, unless a GM objects."),
        *buttons(Button("Object", Address(game.id, GM, ObjectToHandover()), Style.DANGER)),
    ]
    notifying.write(game, PUBLIC, None, [screen(Colour.PUBLIC, *blocks)])
    for gm in game.seating.gms:
        notifying.write(game, GM, gm, [screen(Colour.PRIVATE, *blocks)])
