"""The harness plays people, and behaves as Discord does."""

import asyncio

import discord
import pytest

from tests.harness import serve
from tests.harness.puppet import PERMISSIONS, attempt, echo, launch, panel, run, say


@pytest.fixture
async def server():
    async with serve(launch, PERMISSIONS) as server:
        yield server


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
