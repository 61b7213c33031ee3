"""/gm end: archiving a campaign, publishing its secrets, and deleting it."""

from bot.cogs.exporting import chronicle_file
from bot.cogs.gm import gm
from bot.model.address import Address
from bot.model.game import Game
from bot.routing.commands import gm_command, gm_meaning
from bot.routing.context import Interaction, Reply, Seats, Visit, route
from bot.screens import report
from bot.screens.frame import confirm, done, header, way_home
from bot.services import deadlines, ending, notifying
from bot.services.coordinator import NoSeat
from bot.store import journal
from bot.widgets.screen import (
    Button,
    Colour,
    Line,
    Option,
    Style,
    buttons,
    menu,
    paged,
    screen,
    small,
    title,
)
from engine.api.facts import GM, PUBLIC
from engine.base.model import Refusal
from engine.base.text import bold

_WAYS = {
    "archive": (
        "Archive",
        "Frees the channel. Secrets stay secret.",
        "The clock stops, the channel is freed, and nothing more can change. "
        "Everyone can still read what they knew, and you can still export.",
    ),
    "reveal": (
        "Publish all secrets",
        "Archives it, with an epilogue in the channel.",
        "It is archived, and everyone in the channel can read the GM's chronicle: "
        "every secret deed and every private ruling.",
    ),
    "delete": (
        "Delete",
        "Erases it for good.",
        "Its orgs, orders and history are erased, and its players are told. "
        "Messages already sent stay in Discord. Export it first if you may want it back.",
    ),
}


@gm.command()
async def end(interaction: Interaction) -> None:
    """Archive the campaign, publish its secrets, or delete it."""
    await gm_command(interaction, lambda game: gm_meaning(game, "end"))


@route("end", Seats.GM)
async def ask(visit: Visit) -> Reply:
    game, to, way = await visit.game(), visit.address.to, visit.address.arg(0)
    if way not in _WAYS:
        options = [Option(_WAYS[way][0], to("end", way), _WAYS[way][1]) for way in _open(game)]
        return screen(
            Colour.PANEL,
            *header(game, "End the campaign"),
            Line("It is already archived." if game.ended else "You will be asked to confirm."),
            *menu("Choose how…", options),
            *buttons(Button("Export", to("export")), *way_home(game, GM)),
        )
    label, _, warning = _WAYS[way]
    lines = [warning, bold("This cannot be undone.")]
    return confirm(game, f"{label}?", lines, label, to("ended", way))


@route("ended", Seats.GM)
async def confirmed(visit: Visit) -> Reply:
    way = visit.address.arg(0)
    async with visit.change() as (game, db):
        if way not in _open(game):
            raise Refusal("That is already done.")
        if way == "delete":
            await ending.delete(game, db, by=visit.user)
            return done(f"{bold(game.campaign.name)} is deleted.")
        deadlines.pause(game)
        game.seating = game.seating.but(alarms={}, drafts=(), handover=None)
        game.ended = "revealed" if way == "reveal" else "archived"
        _announce(game)
    return done(
        f"{bold(game.campaign.name)} is archived.",
        "/history and /gm export still work, here or in your DM with the bot.",
    )


@route("epilogue", Seats.ANY)
async def epilogue(visit: Visit) -> Reply:
    game, to = await visit.game(), visit.address.to
    if game.ended != "revealed":
        raise NoSeat
    if visit.address.arg(0) == "file":
        file = await chronicle_file(visit, game, GM)
        return screen(Colour.PUBLIC, *file, *buttons(Button("Read it here", to("epilogue"))))
    last = game.campaign.world.turn
    turn = min(visit.address.number(0) or 1, last)
    async with visit.coordinator.database.read() as db:
        found = await journal.chapters(db, game.id, GM, turn, turn)
    facts = [
        fact.but(prompt=None, lines=fact.lines if fact.public else _marked(fact.lines))
        for chapter in found
        for fact in chapter.facts
    ]
    head = [title(found[0].title if found else f"Turn {turn}"), small(game.campaign.name)]
    foot = buttons(
        Button("‹ Earlier", to("epilogue", turn - 1), disabled=turn == 1),
        Button("Later ›", to("epilogue", turn + 1), disabled=turn == last),
        Button("Download", to("epilogue", "file")),
    )
    groups = report.results(game, PUBLIC, facts, details=True) or [[Line("Nothing is recorded.")]]
    return paged(Colour.PUBLIC, head, groups, foot, visit.address.number(1), to("epilogue", turn))


def _marked(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"🔓 {line}" if number == 0 else line for number, line in enumerate(lines))


def _open(game: Game) -> list[str]:
    taken = {None: 0, "archived": 1, "revealed": 2}[game.ended]
    return list(_WAYS)[taken:]


def _announce(game: Game) -> None:
    name = game.campaign.name
    if game.ended == "archived":
        notifying.announce(game, f"{name} has ended", "/history still has what you knew.")
        return
    read = Button("Read the epilogue", Address("epilogue", game.id, PUBLIC), Style.PRIMARY)
    news = Line("The campaign has ended, and its GM has published every secret.")
    notifying.write(
        game,
        PUBLIC,
        None,
        [screen(Colour.PUBLIC, title(f"{name}: epilogue"), news, *buttons(read))],
    )
