"""A bot that does whatever a test of the harness tells it to."""

from contextlib import asynccontextmanager

import discord
from discord import app_commands, ui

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
