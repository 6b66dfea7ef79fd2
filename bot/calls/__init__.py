"""How a command is declared, and what it is handed when it runs."""

from bot.calls.book import Book
from bot.calls.call import Call
from bot.calls.command import Access, Forecast

__all__ = ["Access", "Book", "Call", "Forecast"]
