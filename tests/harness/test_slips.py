"""The harness fails a test whose bot breaks one of Discord's rules."""

import asyncio
import io
import logging

import discord
import pytest

from tests.harness import serve
from tests.harness.puppet import PERMISSIONS, echo, form, launch, panel, run, say


@pytest.fixture
async def server():
    async with serve(launch, PERMISSIONS) as server:
        yield server


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (lambda i: asyncio.sleep(0), "unanswered"),
        (lambda i: i.response.defer(ephemeral=True), "unanswered"),
        (lambda i: i.response.send_message("Secret"), "whole channel"),
    ],
)
async def test_no_answer_or_a_public_one_fails(server, script, complaint):
    screen = await run(server, echo)
    with pytest.raises(AssertionError, match=complaint):
        await run(server, script)
    with pytest.raises(AssertionError, match=complaint):
        await screen.press("War")


@pytest.mark.parametrize("script", [say, lambda i: i.response.send_modal(form())])
async def test_a_menu_that_is_not_reset_fails(server, script):
    async def reset(interaction):
        await script(interaction)
        none = discord.AllowedMentions.none()
        await interaction.followup.edit_message(interaction.message.id, allowed_mentions=none)

    screen = await run(server, echo)
    server.bot.script = reset
    await screen.choose("Red")
    server.bot.script = script
    await screen.press("War")
    with pytest.raises(AssertionError, match="not reset"):
        await screen.choose("Red")


async def test_an_answer_must_allow_the_mentions_that_it_shows(server):
    def name(interaction):
        allowed = discord.AllowedMentions(users=[interaction.user])
        view = panel(interaction.user.mention)
        return interaction.response.send_message(
            view=view, allowed_mentions=allowed, ephemeral=True
        )

    assert (await run(server, name)).text == server.gm.mention
    with pytest.raises(AssertionError, match="unknown-user"):
        await run(server, lambda i: say(i, i.user.mention))


def post(interaction, components):
    """Send past discord.py's own checks."""
    route = discord.http.Route("POST", f"/channels/{interaction.channel_id}/messages")
    body = {"flags": 1 << 15, "components": components, "allowed_mentions": {"parse": []}}
    return interaction.client.http.request(route, json=body)


def upload(size):
    return discord.File(io.BytesIO(bytes(size)), "export.zip")


def sync(interaction, commands):
    return interaction.client.http.bulk_upsert_global_commands(interaction.application_id, commands)


async def edit(interaction):
    message = await interaction.channel.send(view=panel(), silent=True)
    await message.edit(view=panel("@everyone"))


async def log_error(interaction):
    logging.getLogger("bot").error("It broke")


async def orphan(interaction):
    interaction.extras["task"] = asyncio.create_task(interaction.client.fetch_channel(1))
    await asyncio.wait([interaction.extras["task"]])


OPTION = {"type": 3, "name": "a", "description": "b"}
COMMAND = {"name": "a", "description": "b", "integration_types": [0], "contexts": [0, 1]}
WORDY = OPTION | {"choices": [{"name": "c" * 100, "value": "d" * 100}] * 25}


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (log_error, "It broke"),
        (orphan, "A task died"),
        (edit, "allowed_mentions is None"),
        (lambda i: i.channel.send("Hi", allowed_mentions=discord.AllowedMentions.all()), "ping"),
        (lambda i: i.channel.send("Hi", nonce="n" * 26), "26 characters in a nonce"),
        (lambda i: i.channel.send(view=panel()), "buzz with no text"),
        (lambda i: i.channel.send(file=upload(1)), "Attach Files"),
        (lambda i: i.user.send(file=upload(10 * 2**20 + 1)), "bytes in a file"),
        (lambda i: post(i, [{"type": 10, "content": "a"}] * 41), "40 components"),
        (lambda i: post(i, [{"type": 10, "content": "a" * 2001}] * 2), "4000-character"),
        (lambda i: sync(i, [OPTION | {"options": [OPTION] * 26}]), "26 options"),
        (lambda i: sync(i, [OPTION | {"options": [WORDY] * 2}]), "allows 8000"),
        (lambda i: sync(i, [COMMAND | {"integration_types": None}]), "group DM"),
        (lambda i: sync(i, [COMMAND | {"contexts": None}]), "group DM"),
        (lambda i: sync(i, [COMMAND | {"contexts": [0, 2]}]), "group DM"),
    ],
)
async def test_a_slip_fails_even_if_the_bot_hides_it(server, slip, complaint):
    async def hide(interaction):
        await say(interaction)
        await asyncio.gather(slip(interaction), return_exceptions=True)

    with pytest.raises(AssertionError, match=complaint):
        await run(server, hide)


@pytest.mark.parametrize(("words", "complaint"), [(["a"] * 26, "26"), (["a" * 101], "101")])
async def test_autocomplete_is_held_to_its_limits(server, words, complaint):
    server.bot.words = ["a" * 100] * 25
    assert await server.gm.suggestions("go", "word") == server.bot.words
    server.bot.words = words
    with pytest.raises(AssertionError, match=f"{complaint} .*autocomplete"):
        await server.gm.suggestions("go", "word")


async def test_an_expected_error_must_come(server):
    async def fail_late(interaction):
        await say(interaction)
        raise ValueError("Too late")

    with server.expecting("Too late"):
        await run(server, fail_late)
    with pytest.raises(AssertionError, match="none came"), server.expecting("Too late"):
        await run(server, say)


async def test_an_error_after_the_last_action_still_fails():
    with pytest.raises(AssertionError, match="It broke"):
        async with serve(launch, PERMISSIONS):
            await log_error(None)
