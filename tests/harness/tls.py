"""A certificate for a server on loopback, which no machine trusts."""

import shutil
import subprocess

import pytest


def self_signed(folder):
    """One file, with the key and the certificate."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    command = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 1 "
        "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1 -keyout -"
    )
    file = folder / "self-signed.pem"
    file.write_bytes(subprocess.run(command.split(), capture_output=True, check=True).stdout)
    return file
