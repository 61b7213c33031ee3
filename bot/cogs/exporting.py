"""/gm export."""

import re
from collections.abc import Sequence

from bot.cogs.gm import gm
from bot.export import readable
from bot.export.format import Export, pack
from bot.model.game import Game
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.routing.rate_limit import off_loop
from bot.screens.frame import header, way_home
from bot.store import journal, ratings, records
from bot.widgets.screen import Attachment, Block, Button, Colour, Line, buttons, screen, small
from engine.api.facts import GM, PUBLIC, Seat
from engine.base.model import Refusal
from engine.play.campaign import Campaign

_SECRET = "🔒 It holds secrets. Keep it from the players."


@gm.command()
async def export(interaction: Interaction) -> None:
    """Download the whole campaign, its chronicle or its ratings."""
    await gm_command(interaction, lambda game: gm_meaning(game, "export"))


@route("export", Seats.GM)
async def whole(visit: Visit) -> Reply:
    game = await visit.game()
    async with visit.coordinator.database.read() as db:
        rows = await records.journal_of(db, game.id)
    if (await visit.game()).revision != game.revision:
        raise Refusal("The campaign moved on just then. Use /gm export again.")
    try:
        data = await off_loop(pack, Export(game.campaign, rows))
    except Refusal as refusal:
        return _offer(visit, game, Line(f"⚠️ {refusal}"))
    return _offer(
        visit,
        game,
        Line("The whole campaign. Give it to /campaign start as the file, on any server."),
        small(_SECRET),
        Attachment(_file_name(game, ".jsonl.gz"), data),
    )


@route("chronicle", Seats.GM)
async def chronicle(visit: Visit) -> Reply:
    game, public = await visit.game(), visit.address.arg(0) == PUBLIC
    return _offer(
        visit,
        game,
        Line(
            "What everyone knows, turn by turn." if public else "All that happened, turn by turn."
        ),
        small("Safe to share." if public else _SECRET),
        *await chronicle_file(visit, game, PUBLIC if public else GM),
    )


@route("ratings", Seats.GM)
async def ratings_by_turn(visit: Visit) -> Reply:
    game = await visit.game()
    async with visit.coordinator.database.read() as db:
        saves = await ratings.saves(db, game.id)
    parts = await off_loop(readable.ratings, map(Campaign.model_validate_json, saves))
    return _offer(
        visit,
        game,
        Line("Every org's ratings, turn by turn, for a spreadsheet."),
        small(_SECRET),
        *_part(visit, _file_name(game, "-ratings"), ".csv", parts),
    )


async def chronicle_file(visit: Visit, game: Game, seat: Seat) -> list[Block]:
    async with visit.coordinator.database.read() as db:
        told = await journal.told(db, game.id, 1, game.campaign.world.turn)
    known_to = "the GM" if seat == GM else "everyone"
    parts = await off_loop(
        lambda: readable.chronicle(game.campaign, journal.as_chapters(told, seat), known_to)
    )
    return _part(visit, _file_name(game, f"-chronicle-{seat}"), ".md", parts)


def _part(visit: Visit, name: str, suffix: str, parts: Sequence[bytes]) -> list[Block]:
    """The part that the address's second argument asks for, with buttons for its neighbours."""
    if len(parts) == 1:
        return [Attachment(name + suffix, parts[0])]
    here = visit.address
    at = min(here.number(1), len(parts) - 1)
    return [
        Line(f"Part {at + 1} of {len(parts)}. The whole is too large for one file in Discord."),
        Attachment(f"{name}-part-{at + 1}{suffix}", parts[at]),
        *buttons(
            *(
                Button(f"Part {other + 1}", here.to(here.verb, here.arg(0) or "part", other))
                for other in (at - 1, at + 1)
                if 0 <= other < len(parts)
            )
        ),
    ]


def _offer(visit: Visit, game: Game, *blocks: Block) -> Reply:
    to = visit.address.to
    return screen(
        Colour.PANEL,
        *header(game, "Export"),
        *blocks,
        *buttons(
            Button("Whole campaign", to("export")),
            Button("Public chronicle", to("chronicle", PUBLIC)),
            Button("GM's chronicle", to("chronicle", GM)),
            Button("Ratings", to("ratings")),
            *way_home(game, GM),
        ),
    )


def _file_name(game: Game, ending: str) -> str:
    """Discord rewrites any other character, and then cannot find the file by its name."""
    words = re.findall("[a-z0-9]+", game.campaign.name.lower()) or ["campaign"]
    return f"{'-'.join(words)}-turn-{game.campaign.world.turn}{ending}"
