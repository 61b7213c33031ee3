"""What the log says of a request that Discord refused."""

from types import SimpleNamespace

import discord

from bot.base.faults import log_fault

SECRET = "the bridge at dawn"


def logged(caplog, status, body):
    log_fault("sending", discord.HTTPException(SimpleNamespace(status=status, reason=""), body))
    return caplog.messages[-1].strip()


def test_a_refusal_is_logged_by_its_status_code_and_fields_but_not_their_values(caplog):
    wrong = {"_errors": [{"code": "BAD", "message": f'Value "{SECRET}" is not valid.'}]}
    errors = {"components": {"0": {"content": wrong}}, "nonce": wrong}
    assert logged(caplog, 400, {"code": 50035, "message": SECRET, "errors": errors}) == (
        "HTTPException while sending: status 400, code 50035, in components.0.content, nonce"
    )


def test_a_refusal_that_is_not_json_is_logged_by_its_status(caplog):
    assert logged(caplog, 503, SECRET) == "HTTPException while sending: status 503, code 0"
