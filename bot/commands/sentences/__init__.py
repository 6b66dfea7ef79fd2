"""What people type in place of a shared command. The first sentence that leads to one counts.

The comment at each is a line that it fits. `[^\\W\\d_]` is any letter. The `<slots>` are listed in
`bot/framework/slots.py`, and the parts in capitals in `words.py` and `bot/framework/sentences.py`.
"""

from bot.commands.sentences import (
    dice,
    entering,
    fighters,
    gm,
    health,
    macros,
    map,
    party,
    sheets,
    turns,
    word_order,
)

_IN_ORDER = (health, fighters, entering, turns, map, sheets, macros, party, gm, dice, word_order)

SENTENCES = tuple(each for kind in _IN_ORDER for each in kind.SENTENCES)
