"""A real PgBouncer on loopback, in front of the tests' PostgreSQL."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


@asynccontextmanager
async def pooled(database_url, *, certificate=None, server_port=None, **settings):
    """The database's URL by way of the pooler. `certificate` is the one that it offers for TLS."""
    url = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        settings |= {"auth_type": "scram-sha-256", "auth_file": "users"}
        if certificate:
            shutil.copy(certificate, folder / "tls.pem")
            settings |= {"client_tls_key_file": "tls.pem", "client_tls_cert_file": "tls.pem"}
            settings |= {"client_tls_sslmode": "require"}
        server = f"host={url.host} port={server_port or url.port or 5432}"
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{url.database} = {server}\n[pgbouncer]\n"
            + "".join(f"{key} = {value}\n" for key, value in settings.items())
        )
        if user:
            shutil.chown(folder, user)
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, "--quiet", "pgbouncer.ini", cwd=folder, user=user
        )
        try:
            async with asyncio.timeout(10):
                await _listening(port)
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def _listening(port):
    while True:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        await asyncio.sleep(0.02)
