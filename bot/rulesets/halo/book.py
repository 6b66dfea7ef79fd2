from bot.calls import Book

book = Book("bot.rulesets.halo")
say = book.say
