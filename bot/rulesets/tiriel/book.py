from bot.calls import Book

book = Book("bot.rulesets.tiriel")
say = book.say
