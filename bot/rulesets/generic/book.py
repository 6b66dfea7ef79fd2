from bot.framework import Book

book = Book("bot.rulesets.generic")
say = book.say
