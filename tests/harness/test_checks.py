"""The rules for mail that real clients keep and the simulator does not."""

import pytest

from tests.harness.checks import Request, breaches

SILENT = 1 << 12
CARD = [{"type": 10, "content": "News"}]
NAMES = [{"type": 10, "content": "Run by <@7>"}]


def send(allowed=None, **message):
    mentions = {"allowed_mentions": {"parse": []} | (allowed or {})}
    return Request("POST", "/channels/1/messages", message | mentions, [])


def edit(allowed=None, **message):
    return Request("PATCH", "/channels/1/messages/2", send(allowed, **message).json, [])


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        (send(components=CARD), "no text"),
        (edit(components=NAMES), "unknown-user"),
        (send(components=NAMES, flags=SILENT), "unknown-user"),
        (send({"users": [7]}, components=NAMES, flags=SILENT), "would be pinged"),
        (send({"roles": [5]}, content="News for <@&5> "), "could be pinged"),
        (send({"roles": [5, 6]}, content="<@&5> <@&6> News"), "['6'] could be pinged"),
    ],
)
def test_mail_that_would_be_blank_or_nameless_or_ping_is_a_breach(request_, complaint):
    (breach,) = breaches(request_)
    assert complaint in breach


@pytest.mark.parametrize(
    "request_",
    [
        send(content=r"A name like \<@7\> is only text"),
        send({"roles": [5]}, content="<@&5> News"),
        send(components=CARD, flags=SILENT),
        edit({"users": [7]}, components=NAMES),
    ],
)
def test_a_line_of_text_a_silent_page_and_a_name_in_an_edit_pass(request_):
    assert list(breaches(request_)) == []
