from bot.framework import Book

book = Book("bot.commands")
say = book.say
