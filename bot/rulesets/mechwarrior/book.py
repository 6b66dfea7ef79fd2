from bot.calls import Book

book = Book("bot.rulesets.mechwarrior")
say = book.say
