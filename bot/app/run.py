"""The bot as a process: it logs in, serves until a signal comes, and closes what it opened."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.app.client import PERMISSIONS, Bot
from bot.app.settings import HOW_TO_GET_A_TOKEN, Settings
from bot.base.outage import Unavailable
from bot.store.database import Database, NotReady
from engine.base.model import Refusal

log = logging.getLogger(__name__)

LOGIN_TIMEOUT = 30
"""Seconds to wait for Discord to accept a token."""

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_AUTHENTICATION_FAILED = 4004
_WRONG_SHARDS = (4010, 4011)
_RECONNECTING = ("Attempting a reconnect", "Failed to connect")
_TRY_LATER = "See https://discordstatus.com, and try again in a few minutes."
_WRONG_TOKEN = (
    "Discord does not accept this DISCORD_TOKEN. It may have been reset, or be the application's "
    f"client secret or public key.\n\n{HOW_TO_GET_A_TOKEN}"
)
# OpenSSL's codes for a chain with no trusted root. A wrong clock or a Wi-Fi login page may pass.
_UNKNOWN_ROOT = (2, 18, 19, 20, 21)
_INSTALL_ROOTS = (
    "Python has no root certificate that vouches for it.\n"
    "- On macOS, open Applications, then the Python folder, and run Install Certificates.command.\n"
    "- On Linux, install the ca-certificates package.\n"
    "- Behind a proxy that inspects traffic, set SSL_CERT_FILE in the environment to the file "
    "that holds its root certificate."
)


class Unreachable(Exception):
    """Discord or the database did not answer, or could not serve us. Trying later may work."""


class TokenHider(logging.Formatter):
    """Libraries put requests, with their headers, into some of their errors."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _briefly_on_reconnect(record: logging.LogRecord) -> bool:
    """A dropped connection is no bug, so its cause is given without a traceback."""
    if record.exc_info and record.getMessage().startswith(_RECONNECTING):
        cause = str(record.exc_info[1]) or "it timed out"
        record.msg = f"Cannot reach Discord's gateway: {cause}. {record.getMessage()}"
        record.args = record.exc_info = None
    return True


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TokenHider(token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord.shard").addFilter(_briefly_on_reconnect)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


def run_bot(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value()
    start_logging(token)
    gc.freeze()  # or each full collection goes through the libraries, while everyone waits
    gc.set_threshold(20_000)  # the default would collect several times in each request
    sys.setswitchinterval(0.001)  # the loop waits this long for a busy thread, after every I/O
    asyncio.run(_serve(token, settings))


async def _serve(token: str, settings: Settings) -> None:
    stop = stop_signal()
    with explained():
        database = await Database.open(settings.database_url)
    async with database, Bot(database, settings.shard_count, settings.shard_ids) as bot:
        session = asyncio.create_task(_connect(bot, token))
        await asyncio.wait([session, stop], return_when=asyncio.FIRST_COMPLETED)
        if session.done():
            session.result()  # raises whatever ended it
            return
        log.info("Stopping once the work in hand is done.")
        session.cancel()
        # Disconnect first, or people who keep playing would keep adding to that work.
        await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))


def stop_signal() -> asyncio.Task[bool]:
    """Ends at the first Ctrl-C or SIGTERM. A second one kills the process."""
    loop = asyncio.get_running_loop()
    signalled = asyncio.Event()

    def stop(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(signalled.set)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)  # Windows has no loop.add_signal_handler
    return asyncio.create_task(signalled.wait())


async def _connect(bot: Bot, token: str) -> None:
    with explained():
        await bot.login(token)
        print(f"Logged in as {bot.user}. Ctrl-C stops the bot. {invitation(bot)}", flush=True)
        await bot.connect()


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """It opens no gateway, so it spends none of the day's logins and disturbs no running bot."""
    start_logging(token)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained():
            async with asyncio.timeout(LOGIN_TIMEOUT):
                await client.login(token)
            yield client


def invitation(client: discord.Client) -> str:
    assert client.application_id is not None
    link = discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
    return f"To add it to a server, open:\n{link}"


@contextmanager
def explained() -> Iterator[None]:
    """Sorts failures into those that a person must mend, and those that may pass."""
    try:
        yield
    except NotReady as error:
        raise Unreachable(str(error)) from None
    except Unavailable as error:
        raise Unreachable(f"Cannot use the database: {error}.") from None
    except discord.LoginFailure:
        raise Refusal(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise Refusal(_WRONG_TOKEN) from None
        if error.code in _WRONG_SHARDS:
            raise Refusal(
                "Discord does not accept these shards. Raise SHARD_COUNT, or unset it and "
                "SHARD_IDS to let Discord choose."
            ) from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except discord.GatewayNotFound:
        raise Unreachable(f"Discord did not say where its gateway is.\n{_TRY_LATER}") from None
    except discord.HTTPException as error:
        if error.status == HTTPStatus.UNAUTHORIZED:
            raise Refusal(_WRONG_TOKEN) from None
        raise Unreachable(
            f"Discord answered with status {error.status}: {error.text[:300]}\n{_TRY_LATER}"
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = error.certificate_error
        problem = f"Cannot verify the certificate of {error.host}: {cause}"
        if getattr(cause, "verify_code", None) in _UNKNOWN_ROOT:
            raise Refusal(f"{problem}\n{_INSTALL_ROOTS}") from None
        raise Unreachable(f"{problem}\nCheck this machine's clock and connection.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unreachable(
            f"Cannot reach Discord: {str(error) or 'it timed out'}\n"
            "Check this machine's connection and firewall, then try again."
        ) from None
