from bot.calls import Book

book = Book("bot.rulesets.dsa")
say = book.say
