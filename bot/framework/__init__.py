"""How commands and games are declared, and what a command is handed when it runs."""

from bot.framework.commands import command
from bot.framework.context import CommandContext
from bot.framework.plugin import Plugin
from bot.framework.rights import Role

__all__ = ["CommandContext", "Plugin", "Role", "command"]
