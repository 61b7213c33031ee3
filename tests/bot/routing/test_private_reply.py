"""Answers as people's own apps show them: menus, names, group DMs and private threads."""

import pytest

from bot.model import requests
from bot.model.address import Address
from bot.widgets.components import MENU, components
from bot.widgets.controls import Option, menu
from bot.widgets.screen import Colour, screen
from tests.bot.border import SCENARIO, begin, resolve, saved


def edits_of(server, message):
    return [
        request.json
        for request in server.requests
        if request.method == "PATCH" and request.path.endswith(f"/messages/{message.id}")
    ]


@pytest.fixture(params=["a message", "an answer in a DM", "an ephemeral answer"])
async def panel(server, request):
    _, ana, *_ = await begin(server)
    if request.param == "a message":
        return ana.dm.last
    return await (ana.dm if "DM" in request.param else ana).slash("declare")


async def test_a_menu_that_opens_a_form_is_reset_and_its_message_is_as_it_was(server, panel):
    before = len(edits_of(server, panel))
    assert (await panel.choose("Sell Territory")).fields
    assert len(edits_of(server, panel)) == before + 1
    assert panel.now.components == panel.components
    assert panel.now.source.flags == panel.source.flags


async def test_a_menu_is_reset_after_a_refusal(server, panel):
    before = len(edits_of(server, panel))
    assert "no longer does anything" in await panel.press_id(MENU, values=["gone"])
    assert len(edits_of(server, panel)) == before + 1
    assert panel.now.components == panel.components


async def test_a_button_edits_nothing_but_its_answer(server, panel):
    before = len(server.requests)
    await panel.press("Sheet")
    assert not [request for request in server.requests[before:] if request.method == "PATCH"]


async def test_a_reset_that_fails_costs_nobody_their_form(server, panel):
    server.refuse("PATCH *", status=404, code=10008)
    with server.expecting("resetting a menu: status 404"), server.expecting("not reset"):
        form = await panel.choose("Sell Territory")
    assert form.title == "Sell Territory"


def drawn(*rows):
    (card,) = components(screen(Colour.PANEL, *rows))
    return [row["components"][0] for row in card["components"]]


def test_a_menu_of_one_option_is_a_button_that_says_what_it_does():
    to = Address("game", "iron", requests.Sheet(org="org_2"))
    (button,) = drawn(*menu("Look at another org…", [Option("Red Hand", to)]))
    assert (button["label"], button["custom_id"]) == ("Look at another org: Red Hand", str(to))


def test_a_menu_that_sends_its_values_to_one_address_stays_a_menu():
    (kept,) = drawn(
        *menu("Choose…", [Option("Wealth", "wealth")], Address(request=requests.EditPart()))
    )
    assert [option["value"] for option in kept["options"]] == ["wealth"]


async def test_the_people_whom_an_answer_names_are_sent_with_it(server):
    gm, ana, *_ = await begin(server)
    assert ana.mention in await gm.slash("gm status")
    assert ana.id in server.requests[-1].message["allowed_mentions"]["users"]


async def test_only_the_bots_own_dm_gets_an_answer_that_stays(server):
    gm, ana, *_ = await begin(server)
    status = await gm.at(server.add_group(gm, ana)).slash("gm status")
    assert "Iron Pact" in status
    assert status.ephemeral
    assert (await status.press("Settings")).ephemeral
    assert not (await gm.dm.slash("gm status")).ephemeral


def synced(server):
    (sync,) = (request for request in server.requests if request.path.endswith("/commands"))
    return {each["name"]: (each["integration_types"], each["contexts"]) for each in sync.json}


async def test_commands_are_installed_to_servers_and_work_there_and_in_the_bots_dm(server):
    commands = synced(server)
    del commands["campaign"]
    assert {"gm", "declare"} <= commands.keys()
    assert all(reach == ([0], [0, 1]) for reach in commands.values())


async def test_a_campaign_is_started_only_in_a_server(server):
    assert synced(server)["campaign"] == ([0], [0])


async def test_a_campaign_starts_in_a_private_thread_only_once_the_bot_is_in_it(server):
    thread = server.channel.add_thread("plots", only=[server.gm])
    there = server.gm.at(thread)
    assert "@mentioning" in await there.slash("campaign start", name="Border", file=SCENARIO)
    thread.add_bot()
    await server.restart()
    await there.slash("campaign start", name="Border", file=SCENARIO)
    await resolve(there)
    assert "Border" in thread.text


async def test_a_campaign_does_not_move_to_a_private_thread_without_the_bot(server):
    gm, *_ = await begin(server)
    thread = server.channel.add_thread("plots", only=[gm])
    assert "@mentioning" in await gm.at(thread).slash("gm move")
    assert await saved(server)
