from bot.framework import Book

book = Book("bot.rulesets.tiriel")
say = book.say
