import pytest
from sqlalchemy import make_url, text

from bot.store.database import Database, NotReady
from bot.store.postgres_url import connect_arguments
from engine.base.model import Refusal
from tests.bot.store.rows import keep, kept


def arguments(options):
    given = connect_arguments(make_url(f"postgresql://gm:hush@127.0.0.1/games?{options}"))
    return dict(make_url(given["dsn"]).query), given["ssl"], given["timeout"]


@pytest.mark.parametrize(
    ("options", "passed_on"),
    [
        ("sslmode=require&supa=base-pooler.x&pgbouncer=true", {"sslmode": "require"}),
        ("schema=public&connection_limit=1&pool_timeout=20", {}),
        ("schema=Games", {"search_path": '"Games"'}),
        ("options=endpoint%3Dep-one&channel_binding=prefer", {"options": "endpoint=ep-one"}),
        ("ssl=true", {"sslmode": "require"}),
        ("ssl=verify-full", {"sslmode": "verify-full"}),
        ("requiressl=1&gssencmode=disable", {"sslmode": "require"}),
        ("sslmode=no-verify", {"sslmode": "require"}),
    ],
)
def test_a_providers_options_are_put_in_the_drivers_words(options, passed_on):
    assert arguments(options) == (passed_on, None, 10)


@pytest.mark.parametrize(("given", "seconds"), [("15", 15), ("0", None)])
def test_connect_timeout_is_kept_to(given, seconds):
    assert arguments(f"connect_timeout={given}") == ({}, None, seconds)


@pytest.mark.parametrize(
    "options", ["sslmode=require&channel_binding=require", "sslaccept=strict", "sslrootcert=system"]
)
def test_a_demand_for_proof_of_the_server_has_its_certificate_verified(options):
    assert arguments(options)[1] is True


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("gssencmode=require", "gssencmode, a safeguard"),
        ("require_auth=scram-sha-256", "require_auth, a safeguard"),
        ("channel_binding=required", "channel_binding, a safeguard"),
        ("sslmod=require", "sslmod, a safeguard"),
        ("SSLMode=require", "SSLMode, a safeguard"),
        ("sslidentity=me.p12&sslpassword=hush", "sslidentity, a safeguard"),
        ("ssl=true&sslmode=disable", "ssl and sslmode disagree"),
        ("sslrootcert=system&ssl_min_protocol_version=TLSv1.3", "needs sslrootcert=FILE"),
        ("sslmode=verify-full&sslrootcert=lost.pem", "lost.pem, but there is no such file"),
        ("connect_timeout=soon", "whole number"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(options, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        arguments(options)
    assert "hush" not in str(refusal.value)


@pytest.mark.postgres
async def test_a_server_takes_a_url_full_of_other_drivers_options(database_url):
    options = "connect_timeout=15&channel_binding=prefer&keepalives=1&pgbouncer=true&schema=public"
    database = await Database.open(f"{database_url}?{options}")
    await keep(database, 1)
    async with database.write() as db:
        await db.execute(text('CREATE SCHEMA "Games"'))
    apart = await Database.open(f"{database_url}?schema=Games")
    assert (await kept(database), await kept(apart)) == ([1], [])
    await database.close()
    await apart.close()


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("options", "cause"),
    [("colour=red", "colour"), ("work_mem=lots", "work_mem"), ("schema=absent", "no schema")],
)
async def test_an_option_that_the_server_refuses_is_not_waited_out(database_url, options, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        await Database.open(f"{database_url}?{options}")
    assert refusal.type is not NotReady
