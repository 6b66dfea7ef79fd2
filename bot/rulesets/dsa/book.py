from bot.framework import Book

book = Book("bot.rulesets.dsa")
say = book.say
