from bot.framework import Book

book = Book("bot.rulesets.halo")
say = book.say
