"""Sentences about the GM's settings and tables."""

from bot.framework.sentences import DICE, likely, sure

_TABLE = r"(?:neu|add|new) (?P<name>\w+)"

SENTENCES = (
    sure("gm", r"deutsch|englisch|english|german", "gm language {text}"),
    sure(  # /gm geheim 1w20
        "gm",
        r"(?:geheim|secret|verdeckt|roll|würfeln) (?P<dice>" + DICE + ".*)",
        "roll geheim {dice}",
    ),
    # /gm table erstellen Wetter Sonne Regen
    sure("gm table", r"(?:erstellen?|anlegen|create|neue)(?P<rest> .+)", "gm table add{rest}"),
    # These two quote the entries, one at a time.
    sure(  # /gm table neu Wetter: Sonne, leichter Regen
        "gm table",
        rf'{_TABLE}:?(?P<done>(?: "[^"]+")*) (?P<entry>[^,:"]+), (?P<rest>[^:"]+)',
        'gm table add {name}{done} "{entry}" {rest},',
    ),
    sure(  # /gm table add Wetter "Sonne" leichter Regen,
        "gm table",
        rf'{_TABLE}(?P<done>(?: "[^"]+")+) (?P<entry>[^,:"]+),+',
        'gm table add {name}{done} "{entry}"',
    ),
    # /gm werden
    likely("gm", r"(?:ich|me|claim|werden|become)(?: .*)?", "help gm role", "fight start"),
)
