"""The real bot on a simulated Discord, driven as people drive it.

The `server` fixture is a guild with one channel, a GM who may manage channels, and the bot, which
holds only the permissions that its invite link asks for.

    async def test_an_order_gets_a_receipt(server):
        gm, ana = server.gm, server.person("ana")
        await gm.slash("campaign start", name="Saltmarsh", ruleset="etherole", sample=True)
        await gm.slash("gm assign", org="Lantern Guild", player=ana)
        targets = await ana.dm.last.press("Warfare")
        form = await targets.choose("Grey Company")
        receipt = await form.submit({"Strike at": "Territory", "Covert": True})
        assert "Grey Company" in receipt.text

Every action waits until the bot has nothing left to do, then returns its answer: a `Message` or a
`Modal`. Controls are found by label: the exact one, else the only one that contains it.

Commands
    await ana.slash("sheet", org="Red Hand")       in the server; `ana.dm.slash(...)` in her DM
    await ana.at(thread).slash("declare")          in another channel
    await gm.slash("campaign start", file=("a.toml", b"..."))        or a Path
    await ana.suggestions("sheet", "org", "Re")    the names that autocomplete offers

Messages
    .text  .raw                  the text, without escapes and bold; the Markdown as sent
    .buttons  .options  .files   labels; labels; bytes by file name
    "word" in message            looks in the text and in every control; `print` shows it all
    .more                        the further messages of the same answer
    await message.press("Resolve", by=gm)          `by` is needed on a channel's message
    await message.choose("Red Hand")               an option or a button; several options; people
    await message.press_id(other.custom_id("Pass"), by=bo)

    A menu of one option is drawn as a button, which `.options` and `choose` still take as a menu.
    A message is a snapshot, so pressing it twice is a double tap; `.now` is what it has become.
    Someone who cannot see a message presses a copy of it, as a stranger with its custom id would.

Modals
    .title  .text  .fields       `fields` holds what is filled in, by label
    .options("Strike at")
    await modal.submit({"Stake": 2, "Strike at": "Territory", "Covert": True})

    What is not named keeps its prefilled value. A box in a checkbox group goes by its own label.

Places
    server.channel.messages  ana.dm.messages  .last  .text       without ephemeral messages
    server.person("mod", manage_guild=True)  server.add_channel("war")  channel.add_thread("war")
    other = server.add_guild("Elsewhere"); there = other.admit(ana); other.remove(there)
    channel.deny("send_messages")  channel.deny()  channel.delete()       `deny()` lifts it
    secret = channel.add_thread("plots", only=[gm, ana]); secret.add_bot()      a private thread
    server.add_group(gm, ana)                      a group DM

    After `deny("view_channel")`, the bot sees no overwrite there but a denial for @everyone.

The world
    await asyncio.gather(one.press("Resolve"), two.press("Resolve"))      two people at once
    server.close_dms(ana)  server.open_dms(ana)  server.fail_sends(channel, status=503, times=2)
    server.refuse("POST /interactions/*", times=2)             any request, by its path
    await server.restart(hours=3)                  a new Bot and Database, after an outage
    await server.wait(days=1)  server.now          a sleep of a second or more ends only this way
    server.requests  server.bot  server.database

A test fails if an interaction goes unanswered, an answer is public outside the bot's DM, a task
dies, an error is logged, or the bot breaks a rule in `checks.py` or `clients.py`, such as leaving a
used menu unreset. To allow what a test provokes:

    with server.expecting("could not deliver"):    a regular expression, which must occur

`await camera.shoot(message_or_modal, path)` saves a picture at the width of a phone.
"""

from tests.harness.people import Channel, Guild, Person
from tests.harness.screens import Message, Modal
from tests.harness.server import Server, serve

__all__ = ["Channel", "Guild", "Message", "Modal", "Person", "Server", "serve"]
