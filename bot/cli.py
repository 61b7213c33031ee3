"""The `orgturn` command. Each subcommand imports what it needs, so most never load Discord."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.terminal.commands import demo, forecast, play, refusals
from engine.base.model import Refusal

TRY_EXTRA = ("simcord", "linkify_it", "regex")
_NO_TRY_EXTRA = (
    "`orgturn try` needs the try extra. In orgturn's folder, install it with: "
    f'{sys.executable} -m pip install -c constraints.txt -e ".[try]"'
)

app = typer.Typer(
    help="Runs the organization turn of a tabletop campaign.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can show locals, which hold the token and orders
)


@app.command("try")
def try_(
    ruleset: Annotated[str | None, typer.Argument(help="Whose sample campaign to play.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, or only print its address.")] = True,
) -> None:
    """Play a sample campaign in the browser, on a simulated Discord. Needs no token."""
    with refusals():
        if not all(map(find_spec, TRY_EXTRA)):
            raise Refusal(_NO_TRY_EXTRA)
        from bot.tryout.session import try_out

        try_out(ruleset, browser=browser)


@app.command()
def run() -> None:
    """Run the bot. Reads DISCORD_TOKEN from the environment or .env."""
    from bot.app.run import run_bot
    from bot.app.settings import Settings

    with _exit_status():
        run_bot(Settings.load())


@app.command()
def move(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Hand every campaign to another Discord application: the one whose token is now set."""
    from bot.app.change_application import move_campaigns
    from bot.app.settings import Settings

    with _exit_status():
        move_campaigns(Settings.load(), lambda question: yes or typer.confirm(question, abort=True))


@contextmanager
def _exit_status() -> Iterator[None]:
    from bot.app.run import Unreachable

    try:
        yield
    except (Refusal, Unreachable) as problem:
        typer.echo(problem, err=True)
        # A supervisor can tell what a person must mend (2) from what may pass (1).
        raise typer.Exit(2 if isinstance(problem, Refusal) else 1) from None


@app.command()
def check() -> None:
    """Test the settings, the database and the token, and say what to mend. It changes nothing."""
    from bot.app.check import check_setup

    raise typer.Exit(check_setup())


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file. By default, a dated one beside the database.")
    ] = None,
) -> None:
    """Copy the SQLite database. It is safe while the bot runs."""
    from bot.app.settings import Storage
    from bot.store import files

    try:
        if not (database := Storage.load().database_file):
            raise Refusal(
                "The database is PostgreSQL. Back it up with pg_dump, which is safe while the bot "
                "runs:\n  pg_dump --format=custom --file=orgturn.dump YOUR_DATABASE_URL"
            )
        files.back_up(database, file := file or files.dated(database, "backup"))
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(2) from None
    typer.echo(f"Saved {file}. It holds every secret order, so keep it private.")


app.command()(demo)
app.command()(play)
app.command()(forecast)
