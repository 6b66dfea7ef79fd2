"""Collect the books of the shared commands and of every game."""

import pkgutil
from functools import cache
from importlib import import_module

from bot.framework import Book
from bot.framework.registry import Registry
from bot.rulesets import FOLDERS


@cache
def load_registry() -> Registry:
    packages = ["bot.commands", *(f"bot.rulesets.{folder}" for folder in FOLDERS)]
    return Registry([_open_book(package) for package in packages])


def _open_book(package: str) -> Book:
    """Declarations stand beside the code they belong to, so every module is imported."""
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
    book: Book = import_module(f"{package}.book").book
    return book
