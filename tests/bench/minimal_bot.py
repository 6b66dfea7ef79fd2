"""The least that a bot which keeps state can do: one durable commit, and a fixed reply."""

import os
import sqlite3
import sys

import discord

db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA journal_mode = WAL")
db.execute("PRAGMA synchronous = FULL")
db.execute("CREATE TABLE IF NOT EXISTS log (request INTEGER PRIMARY KEY, text TEXT)")

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def at(interaction: discord.Interaction, text: str):
    with db:
        db.execute("INSERT INTO log VALUES (?, ?)", (interaction.id, text))
    await interaction.response.send_message("Treffer")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
