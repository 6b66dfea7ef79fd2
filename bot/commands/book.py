from bot.calls import Book

book = Book("bot.commands")
say = book.say
