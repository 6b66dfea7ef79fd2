from bot.framework import Book

book = Book("bot.rulesets.pathfinder")
say = book.say
