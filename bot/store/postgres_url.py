"""Translates the options in a PostgreSQL URL, as libpq and providers write them, for asyncpg.

asyncpg sends any option that it does not know to the server, as a setting.
"""

import logging
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from engine.base.model import Refusal

log = logging.getLogger(__name__)

CONNECT_TIMEOUT = 10

_FOR_OTHER_DRIVERS = {
    # libpq
    *("client_encoding", "fallback_application_name", "load_balance_hosts", "tcp_user_timeout"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("sslcompression", "sslsni"),
    # Prisma, Supabase, node-postgres and SQLAlchemy
    *("connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size"),
    *("max_connection_lifetime", "max_idle_connection_lifetime", "pgbouncer", "pool", "pool_mode"),
    *("supa", "workaround", "uselibpqcompat", "prepared_statement_cache_size"),
}
_DEMANDS_NOTHING = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "requiressl": ("0",),
    "sslaccept": ("accept_invalid_certs",),
    "sslcertmode": ("allow",),
}
# asyncpg has no channel binding. Checking the certificate also proves who the server is.
_DEMANDS_PROOF = {"channel_binding": "require", "sslaccept": "strict"}
_SSLMODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_TLS_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
_TLS_DETAILS = {*_TLS_FILES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version"}
_ABOUT_SECURITY = ("ssl", "tls", "gss", "require", "channel")
_HONOURED = {*_TLS_DETAILS, "sslmode", "sslnegotiation", "gsslib"}


def connect_arguments(url: URL) -> dict[str, Any]:
    """For `asyncpg.connect`. A safeguard that it cannot give is refused, never left out."""
    options = {
        name: values[-1]
        for name, values in url.normalized_query.items()
        if name not in _FOR_OTHER_DRIVERS and values[-1] not in _DEMANDS_NOTHING.get(name, ())
    }
    timeout = options.pop("connect_timeout", str(CONNECT_TIMEOUT))
    if not timeout.isdecimal():
        raise Refusal("In DATABASE_URL, connect_timeout must be a whole number of seconds.")
    if (schema := options.pop("schema", "public")) != "public":
        options["search_path"] = '"{}"'.format(schema.replace('"', '""'))
    _settle_sslmode(options)
    system_roots = _take_system_roots(options)
    _refuse_what_would_be_lost(options)
    dsn = url.set(drivername="postgresql", query=options).render_as_string(hide_password=False)
    return {"dsn": dsn, "timeout": int(timeout) or None, "ssl": system_roots or None}


def _settle_sslmode(options: dict[str, str]) -> None:
    names = [name for name in ("ssl", "requiressl", "sslmode") if name in options]
    modes = {_SSLMODES.get(mode, mode) for mode in map(options.pop, names)}
    if len(modes) > 1:
        raise Refusal(f"In DATABASE_URL, {' and '.join(names)} disagree. Keep only sslmode.")
    if modes:
        options["sslmode"] = modes.pop()
    for name, value in _DEMANDS_PROOF.items():
        if options.get(name) == value:
            del options[name]
            options["sslmode"] = "verify-full"
            options.setdefault("sslrootcert", "system")
            log.info("For %s=%s, the database's certificate is verified instead.", name, value)


def _take_system_roots(options: dict[str, str]) -> bool:
    """Whether to verify the server by the certificates that this machine trusts."""
    if options.get("sslrootcert") != "system":
        return False
    del options["sslrootcert"]
    if unused := _TLS_DETAILS.intersection(options):
        raise Refusal(
            f"DATABASE_URL has {min(unused)}, so it also needs sslrootcert=FILE, naming the "
            "root certificate of the database's provider."
        )
    return True


def _refuse_what_would_be_lost(options: dict[str, str]) -> None:
    """A pooler may ignore a setting that it does not know, so this is not left to the server."""
    for name, value in options.items():
        if name.lower().startswith(_ABOUT_SECURITY) and name not in _HONOURED:
            raise Refusal(
                f"DATABASE_URL has {name}, a safeguard that orgturn's PostgreSQL driver cannot "
                "give as written. Check its spelling, or use sslmode=verify-full in its place."
            )
        if name in _TLS_FILES and not Path(value).is_file():
            raise Refusal(f"In DATABASE_URL, {name} names {value}, but there is no such file.")
