"""The harness, tried on a bot that does whatever each test tells it to."""

import asyncio
import io
import logging
from contextlib import asynccontextmanager

import discord
import pytest
from discord import app_commands, ui

from tests.harness import serve

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
)


class Puppet(discord.Client):
    """Hands every interaction to `script`."""

    def __init__(self):
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )

        @self.tree.command()
        async def go(
            interaction,
            word: str = "",
            who: discord.User | None = None,
            file: discord.Attachment | None = None,
        ):
            await self.script(interaction)

        @go.autocomplete("word")
        async def suggest(interaction, typed):
            return [app_commands.Choice(name=word, value=word) for word in self.words]

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if "custom_id" in interaction.data:
            await self.script(interaction)


@asynccontextmanager
async def launch():
    yield Puppet(), None


@pytest.fixture
async def server():
    async with serve(launch, PERMISSIONS) as server:
        yield server


def panel(text="**Iron Pact** holds 2\\*3"):
    buttons = [ui.Button(label=label, custom_id=label) for label in ("War", "Warfare", "Build")]
    shut = ui.Button(label="Sell", custom_id="sell", disabled=True)
    options = [discord.SelectOption(label=f"{hue} Hand", value=hue) for hue in ("Red", "Blue")]
    menu = ui.Select(custom_id="target", placeholder="Target", options=options)
    people = ui.UserSelect(custom_id="player")
    rows = ui.ActionRow(*buttons, shut), ui.ActionRow(menu), ui.ActionRow(people)
    return ui.LayoutView(timeout=None).add_item(ui.Container(ui.TextDisplay(text), *rows))


def form():
    assets = [
        discord.SelectOption(label="Wealth", value="w", default=True),
        discord.SelectOption(label="Territory", value="t"),
    ]
    flags = [
        discord.CheckboxGroupOption(label="Covert", value="covert"),
        discord.CheckboxGroupOption(label="Capture", value="capture", default=True),
    ]
    inputs = {
        "Stake": ui.TextInput(custom_id="stake", default="1"),
        "Asset": ui.Select(custom_id="asset", options=assets),
        "Options": ui.CheckboxGroup(custom_id="flags", options=flags, required=False, max_values=2),
    }
    modal = ui.Modal(title="Warfare", custom_id="form")
    for label, component in inputs.items():
        modal.add_item(ui.Label(text=label, component=component))
    return modal


async def say(interaction, text="Done"):
    await interaction.response.send_message(view=panel(text), ephemeral=True)


async def echo(interaction):
    """Show a panel, open the form, or say what was chosen or entered."""
    data = interaction.data
    if "components" in data:
        inputs = [label["component"] for label in data["components"]]
        await say(interaction, str([field.get("value", field.get("values")) for field in inputs]))
    elif data.get("custom_id") == "Build":
        await interaction.response.send_modal(form())
    elif "custom_id" in data:
        used = f"{interaction.user.name}: {data['custom_id']} {data.get('values', '')}"
        await interaction.response.edit_message(view=panel(used.strip()))
    else:
        await interaction.response.send_message(view=panel(), ephemeral=bool(interaction.guild))


def attempt(request):
    """A script that says how Discord took a request: "Done", or the code of its refusal."""

    async def script(interaction):
        try:
            await request(interaction)
        except discord.HTTPException as error:
            await say(interaction, str(error.code))
        else:
            await say(interaction)

    return script


async def run(server, script, **options):
    server.bot.script = script
    return await server.gm.slash("go", **options)


async def test_a_message_reads_as_it_is_shown(server):
    screen = await run(server, echo)
    assert screen.text == "Iron Pact holds 2*3"
    assert screen.raw == "**Iron Pact** holds 2\\*3"
    assert screen.buttons == ["War", "Warfare", "Build", "Sell"]
    assert "Blue Hand" in screen
    assert server.channel.messages == []


async def test_an_exact_label_wins_and_a_unique_part_will_do(server):
    screen = await run(server, echo)
    assert (await screen.press("War")).text == "gm: War"
    assert (await screen.press("fare")).text == "gm: Warfare"
    assert (await screen.choose("War")).text == "gm: War"
    assert (await screen.choose("Blue")).text == "gm: target ['Blue']"
    assert (await screen.choose(server.gm)).text == f"gm: player ['{server.gm.id}']"
    assert screen.text.startswith("Iron Pact")
    assert screen.now.text.startswith("gm: player")


@pytest.mark.parametrize(
    ("label", "complaint"), [("Wa", "2 buttons"), ("Spy", "No button"), ("Sell", "disabled")]
)
async def test_a_button_nobody_could_press_fails_with_the_screen(server, label, complaint):
    screen = await run(server, echo)
    with pytest.raises(AssertionError, match=f"(?s){complaint}.*Iron Pact"):
        await screen.press(label)


async def test_a_modal_keeps_what_is_prefilled_and_outlives_a_restart(server):
    modal = await (await run(server, echo)).press("Build")
    assert modal.fields == {"Stake": "1", "Asset": ["Wealth"], "Options": ["Capture"]}
    assert (await modal.submit()).text == "['1', ['w'], ['capture']]"
    before = server.bot
    await server.restart()
    assert before.is_closed()
    server.bot.script = echo
    changed = await modal.submit({"Stake": 3, "Asset": "Terr", "Covert": True, "Capture": False})
    assert changed.text == "['3', ['t'], ['covert']]"


async def test_a_stranger_presses_a_copy_of_a_private_message(server):
    server.bot.script = echo
    ana, bo = server.person("ana"), server.person("bo")
    for screen in (await ana.slash("go"), await ana.dm.slash("go")):
        assert (await screen.press("War", by=bo)).text == "bo: War"
        assert screen.now.text == screen.text
        assert (await screen.press_id("forged")).text == "ana: forged"


async def test_commands_carry_their_place_people_and_files(server):
    async def report(interaction):
        given = interaction.namespace
        content = (await given.file.read()).decode()
        await say(interaction, f"{interaction.channel_id} {given.who.name} {content}")

    server.bot.script = report
    other = server.add_guild("Elsewhere")
    ana = other.admit(server.person("ana"))
    for place in (other.add_channel("war"), other.channel.add_thread("plots")):
        screen = await ana.at(place).slash("go", who=other.gm, file=("a.toml", b"text"))
        assert screen.text == f"{place.id} gm text"


async def test_two_people_act_at_once(server):
    both = asyncio.Barrier(2)

    async def meet(interaction):
        await both.wait()
        await say(interaction, interaction.user.name)

    server.bot.script = meet
    screens = await asyncio.gather(server.gm.slash("go"), server.person("ana").slash("go"))
    assert [screen.text for screen in screens] == ["gm", "ana"]


async def test_time_passes_only_when_told_to(server):
    async def remind(interaction):
        await say(interaction)
        await asyncio.sleep(2)
        await interaction.channel.send(view=panel(str(discord.utils.utcnow())), silent=True)

    await run(server, remind)
    await server.wait(seconds=1)
    assert server.channel.messages == []
    await server.wait(seconds=1)
    assert server.channel.last.text == str(server.now)
    before = server.now
    await server.restart(days=3)
    assert (server.now - before).days == 3


async def test_closed_dms_refuse_as_discord_does(server):
    write = attempt(lambda i: i.user.send(view=panel("Hello"), silent=True))
    server.close_dms(server.gm)
    assert (await run(server, write)).text == "50007"
    server.open_dms(server.gm)
    await run(server, write)
    assert server.gm.dm.text == "Hello"


async def test_a_denied_permission_is_missing_until_it_is_lifted(server):
    def tell(interaction):
        return say(interaction, str(interaction.app_permissions == PERMISSIONS))

    server.channel.deny("send_messages")
    assert (await run(server, tell)).text == "False"
    server.channel.deny()
    assert (await run(server, tell)).text == "True"


async def test_a_channel_that_the_bot_cannot_view_seems_closed_to_everyone(server):
    async def can_read(interaction):
        member = await interaction.guild.fetch_member(ana.id)
        seen = interaction.guild.get_channel(war.id)
        await say(interaction, str(seen.permissions_for(member).view_channel))

    ana, war = server.person("ana"), server.add_channel("war")
    war.deny("view_channel")
    assert (await run(server, can_read)).text == "False"
    await server.restart()
    assert (await run(server, can_read)).text == "False"
    war.deny()
    assert (await run(server, can_read)).text == "True"


async def test_someone_who_has_left_is_an_unknown_member(server):
    ana = server.person("ana")
    fetch = attempt(lambda i: i.guild.fetch_member(ana.id))
    assert (await run(server, fetch)).text == "Done"
    server.remove(ana)
    assert (await run(server, fetch)).text == "10007"


async def test_the_bot_cannot_post_in_a_private_thread_until_it_is_added(server):
    thread = server.channel.add_thread("plots", only=[server.gm])
    server.bot.script = attempt(lambda i: i.channel.send("Hello"))
    assert (await server.gm.at(thread).slash("go")).text == "50001"
    assert server.bot.get_channel(thread.id) is None
    thread.add_bot()
    assert (await server.gm.at(thread).slash("go")).text == "Done"
    assert server.bot.get_channel(thread.id).is_private()


async def test_an_answer_that_a_group_dm_can_read_fails(server):
    group = server.gm.at(server.add_group(server.gm, server.person("ana")))
    server.bot.script = lambda i: say(i, str(i.context.private_channel))
    assert (await group.slash("go")).text == "True"
    server.bot.script = echo
    with pytest.raises(AssertionError, match="whole channel"):
        await group.slash("go")


async def test_a_silent_classic_message_can_be_edited_into_components(server):
    async def notify(interaction):
        await say(interaction)
        message = await interaction.user.send("News", silent=True)
        none = discord.AllowedMentions.none()
        await message.edit(content=None, view=panel("Report"), allowed_mentions=none)

    await run(server, notify)
    assert server.gm.dm.text == "Report"
    flags = discord.MessageFlags(suppress_notifications=True, components_v2=True)
    assert server.gm.dm.last.source.flags == flags.value


async def test_a_deferred_answer_is_the_messages_that_follow(server):
    async def slowly(interaction):
        await interaction.response.defer(ephemeral=True)
        for text in ("One", "Two"):
            await interaction.followup.send(view=panel(text), ephemeral=True)

    screen = await run(server, slowly)
    for answer in (screen, await screen.press("War")):
        assert [answer.text, *(more.text for more in answer.more)] == ["One", "Two"]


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
