"""`orgturn check`: whether the bot could run here, and if not, what to mend. It changes nothing."""

import asyncio
from collections.abc import Callable, Coroutine
from textwrap import indent

import discord

from bot.app.application import verify
from bot.app.run import Unreachable, explained, invitation, logged_in
from bot.app.settings import ENV_FILE, Login, Sharding, Storage
from bot.store.application import Owner
from bot.store.checkup import examine
from engine.base.model import Refusal


def check_setup() -> int:
    """The exit status is `orgturn run`'s: 2 if a person must mend something, 1 if it may pass."""
    status, owner = 0, Owner()
    said: set[str] = set()

    async def database() -> str:
        nonlocal owner
        with explained():
            words, owner = await examine(Storage.load().database_url)
        return words

    tests: dict[str, Callable[[], Coroutine[None, None, str]]] = {
        "Settings": _settings,
        "Database": database,
        "Token": lambda: _token(owner),
    }
    for title, test in tests.items():
        try:
            verdict, words = "ok", asyncio.run(test())
        except (Refusal, Unreachable) as problem:
            status = max(status, 2 if isinstance(problem, Refusal) else 1)
            verdict, words = "PROBLEM", str(problem)
        if words in said:  # one bad setting fails the later tests in the same words
            verdict, words = "not tested", "Mend the settings first."
        said.add(words)
        print(f"{title}: {verdict}\n{indent(words, '  ')}", flush=True)
    print(
        "\nNot ready. Check again once that is mended." if status else "\nReady for `orgturn run`."
    )
    return status


async def _settings() -> str:
    Sharding.load()
    if ENV_FILE.is_file():
        return f"From the environment, then {ENV_FILE.absolute()}."
    return f"From the environment alone: there is no {ENV_FILE.absolute()}."


async def _token(owner: Owner) -> str:
    async with logged_in(Login.load().discord_token.get_secret_value()) as client:
        await verify(client, owner)
    assert client.application
    if fixes := _portal_fixes(client.application):
        raise Refusal("\n".join([f"It is {client.user}'s, but in the Developer Portal:", *fixes]))
    return f"It is {client.user}'s. {invitation(client)}"


def _portal_fixes(application: discord.AppInfo) -> list[str]:
    fixes = []
    if application.interactions_endpoint_url:
        fixes.append(
            "- On General Information, clear Interactions Endpoint URL. Commands go there, and "
            "never reach the bot."
        )
    if application.bot_require_code_grant:
        fixes.append("- On Bot, turn off Requires OAuth2 Code Grant, or nobody can invite the bot.")
    return fixes
