"""What `/gm table` takes."""

from bot.arguments import DICE, WORD, Arguments, Choice, leftovers, modifiers, option, positional

OPERATION = Choice(
    {
        "liste list": "list",
        "export download herunterladen zeigen show": "download",
        "import upload hochladen": "upload",
        "neu add new": "add",
        "standard reset default zurücksetzen": "reset",
        "löschen delete": "delete",
        "würfeln roll": "roll",
    }
)


class TableArguments(Arguments):
    operation = positional("aktion action", OPERATION)
    table = positional("tabelle table", WORD)
    table_dice = option("mit with würfel", DICE)
    table_modifiers = modifiers()
    entries = leftovers("einträge entries")
