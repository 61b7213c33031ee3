"""`orgturn run`, as a real process against a Discord on loopback."""

import logging
import re
import signal
import ssl
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from bot.app.client import PERMISSIONS
from bot.app.run import TokenHider
from tests.harness.loopback import RESET, TOKEN
from tests.harness.tls import self_signed


async def ending(process, status):
    """All that the process printed, which is never a traceback or a token."""
    assert await process.wait() == status, process.log
    assert "Traceback" not in process.log
    assert "loopback.token" not in process.log
    return process.log


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child these signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_the_invite_link_and_a_signal_closes_it(discord, tmp_path, stop):
    process = await discord.start()
    await discord.gm.slash("help")
    socket = discord.gateway.sessions[0].socket
    process.signal(stop)
    printed = await ending(process, 0)
    assert dict(URL(re.search(r"https://\S+", printed)[0]).query) == {
        "client_id": str(discord.application_id),
        "scope": "bot applications.commands",
        "permissions": str(PERMISSIONS.value),
    }
    assert not re.search("WARNING|ERROR|Warning", printed)
    assert socket.close_code == 1000
    assert {file.name for file in tmp_path.iterdir()} <= {"orgturn.db"}, "the log was folded in"


@pytest.mark.parametrize(
    ("token", "cause"), [("", "is not set"), ("wrong.loopback.token", "does not accept")]
)
async def test_no_token_or_a_wrong_one_says_how_to_get_one(discord, token, cause):
    printed = await ending(await discord.spawn("run", DISCORD_TOKEN=token), 2)
    assert cause in printed
    assert "Reset Token" in printed


async def test_a_token_that_is_reset_meanwhile_says_so(discord):
    process = await discord.start()
    await discord.gateway.sessions[0].socket.close(code=4004)
    assert "It may have been reset" in await ending(process, 2)


async def test_too_few_shards_is_for_a_person_to_mend(discord):
    process = await discord.start()
    await discord.gateway.sessions[0].socket.close(code=4011)
    assert "Raise SHARD_COUNT" in await ending(process, 2)


async def test_no_network_says_so(discord):
    discord.fail(".*", status=RESET, times=None)
    assert "Cannot reach Discord" in await ending(await discord.spawn("run"), 1)


async def test_a_firewall_that_blocks_only_the_gateway_says_so_and_is_tried_again(discord):
    discord.gateway.is_up = False
    process = await discord.spawn("run")
    await discord.until(lambda: "Cannot reach Discord" in process.log)
    process.signal(signal.SIGTERM)
    assert "Retrying" in await ending(process, 0)


async def test_an_outage_at_discord_says_so(discord):
    discord.fail(".*", status=503, times=None)
    assert "status 503" in await ending(await discord.spawn("run"), 1)


async def test_an_outage_that_begins_after_the_login_says_so(discord):
    discord.fail("GET /gateway/bot", status=503, times=None)
    assert "try again" in await ending(await discord.spawn("run"), 1)


async def test_commands_that_discord_refuses_are_named_and_not_sent_again(discord, monkeypatch):
    answer = discord.api._answer
    fault = {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Too long."}]}
    body = {"code": 50035, "message": "Invalid Form Body", "errors": {"0": {"description": fault}}}
    monkeypatch.setattr(
        discord.api,
        "_answer",
        lambda request, *rest: (400, body) if request.method == "PUT" else answer(request, *rest),
    )
    printed = await ending(await discord.spawn("run"), 2)
    assert "status 400 and code 50035" in printed
    assert "0.description: Too long." in printed


@pytest.mark.parametrize(
    ("status", "code", "exit_status"), [(403, 50001, 2), (503, 0, 1), (400, 30034, 1)]
)
async def test_only_a_lasting_refusal_of_the_commands_needs_a_person(
    discord, status, code, exit_status
):
    discord.fail("PUT .*/commands", status=status, code=code, times=None)
    assert f"status {status}" in await ending(await discord.spawn("run"), exit_status)


@pytest.mark.parametrize("command", ["run", "check"])
async def test_a_missing_root_certificate_is_told_with_its_cure(discord, tmp_path, command):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(self_signed(tmp_path))
    untrusted = TestServer(web.Application(), host="127.0.0.1")
    await untrusted.start_server(ssl=context)
    script = tmp_path / "over_tls.py"
    script.write_text(
        "import discord\nfrom bot.cli import app\n"
        f"discord.http.Route.BASE = 'https://127.0.0.1:{untrusted.port}'\napp()"
    )
    async with untrusted:
        printed = await ending(await discord.spawn(command, script=script), 2)
    assert "Install Certificates.command" in printed


async def test_a_file_that_is_no_database_is_named_and_left_alone(discord, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The Iron Pact owes us. " * 50)
    process = await discord.spawn("run", DATABASE_URL="sqlite:///notes.txt")
    assert "notes.txt" in await ending(process, 2)
    assert notes.read_text() == "The Iron Pact owes us. " * 50


def test_an_error_that_quotes_the_token_is_logged_without_it():
    error = ValueError(f"Authorization: Bot {TOKEN}")
    record = logging.makeLogRecord({"msg": TOKEN, "exc_info": (ValueError, error, None)})
    line = TokenHider(TOKEN).format(record)
    assert "Authorization: Bot [token]" in line
    assert TOKEN not in line
