"""How a command is declared, and what it is handed when it runs."""

from bot.framework.book import Book
from bot.framework.command import Access, Check
from bot.framework.context import CommandContext

__all__ = ["Access", "Book", "Check", "CommandContext"]
