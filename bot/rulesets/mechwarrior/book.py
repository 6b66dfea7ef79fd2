from bot.framework import Book

book = Book("bot.rulesets.mechwarrior")
say = book.say
