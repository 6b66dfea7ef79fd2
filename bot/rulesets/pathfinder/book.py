from bot.calls import Book

book = Book("bot.rulesets.pathfinder")
say = book.say
