"""What the commands take that play a turn in any game. Their buttons are built from these."""

from bot.arguments import SWITCH, Arguments, flag, modifiers, positional, words


class NextTurn(Arguments):
    """What `/fight next` takes."""


class EndFight(Arguments):
    """What `/fight end` takes."""


class UsualAttack(Arguments):
    enemy = words("gegen against")


class ShowOptions(Arguments):
    enemy = words("gegen against")
    option_modifiers = modifiers()


class Continue(Arguments):
    passes = flag("verzichten pass fertig done")


class Automate(Arguments):
    state = positional("zustand state", SWITCH, help="auto_state")
    fighters = words("wer who", help="auto_fighters")
