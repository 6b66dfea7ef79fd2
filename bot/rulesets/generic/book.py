from bot.calls import Book

book = Book("bot.rulesets.generic")
say = book.say
