"""The floor: a bare discord.py bot that makes one SQLAlchemy Core commit and one reply.

It runs as a script, and imports nothing of orgturn's. Its commits are as durable as orgturn's.
"""

import os

import discord
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

notes = sa.Table("notes", sa.MetaData(), sa.Column("user_id", sa.BigInteger))
engine = create_async_engine(os.environ["DATABASE_URL"].replace("sqlite:", "sqlite+aiosqlite:", 1))
client = discord.Client(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)
tree = discord.app_commands.CommandTree(
    client,
    allowed_installs=discord.app_commands.AppInstallationType(guild=True),
    allowed_contexts=discord.app_commands.AppCommandContext(guild=True, dm_channel=True),
)


@sa.event.listens_for(engine.sync_engine, "connect")
def configure(connection, _):
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


@client.event
async def setup_hook():
    async with engine.begin() as db:
        await db.run_sync(notes.create)
    await tree.sync()


@tree.command(description="Show the buttons.")
async def panel(interaction: discord.Interaction):
    view = discord.ui.View()
    for label in "File", "Resolve":
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    await interaction.response.send_message("Choose.", view=view, ephemeral=True)


@client.event
async def on_interaction(interaction):
    pressed = interaction.data.get("custom_id")
    if pressed == "File":
        modal = discord.ui.Modal(title="Order", custom_id="Send")
        modal.add_item(discord.ui.Label(text="Narration", component=discord.ui.TextInput()))
        modal.stop()
        await interaction.response.send_modal(modal)
    elif pressed:
        async with engine.begin() as db:
            await db.execute(sa.insert(notes), {"user_id": interaction.user.id})
        await interaction.response.send_message("Saved.", ephemeral=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
