"""What Tiriel's commands take. Buttons are built from these classes too."""

from bot.arguments import (
    DICE,
    SWITCH,
    WORD,
    Arguments,
    Choice,
    Number,
    flag,
    modifiers,
    option,
    positional,
    required,
    words,
)
from bot.rulesets.tiriel.pace import Pace
from bot.rulesets.tiriel.state import ARMOUR, RANGE, SPEED, SQUARES, VALUE

PACE = Choice({"ruhig calm": Pace.CALM, "eilig hasty": Pace.HASTY, "voll full": Pace.FULL})


class AttackArgs(Arguments):
    attack = positional("angriff attack", VALUE)
    bonuses = modifiers()
    weapon = positional("waffe weapon", WORD)
    defence = option("abwehr defence defense", VALUE)
    defence_bonus = option("abwehrbonus defencebonus defensebonus", VALUE, 0)
    damage = option("schaden damage", DICE)
    armour = option("rs armour armor rüstung", ARMOUR)
    speed = option("tempo speed geschwindigkeit", SPEED)
    moved = option("bewegt moved gelaufen", SQUARES)
    distance = option("entfernung distance distanz", SQUARES)
    range = option("reichweite range", RANGE)
    behind = flag("rücken behind hinten")


class DefendArgs(Arguments):
    defence = positional("abwehr defence defense", VALUE)
    bonuses = modifiers()
    against = option("gegen against", Number(-99, 999))
    critical = flag("kritisch critical")
    damage = option("schaden damage", DICE)
    armour = option("rs armour armor rüstung", ARMOUR)


class TargetArgs(Arguments):
    enemy = words("wen whom")


class MoveArgs(Arguments):
    squares = positional("felder squares", SQUARES)
    pace = positional("gangart pace", PACE)


class DexterityArgs(Arguments):
    values = words("werte values")


class CriticalArgs(Arguments):
    disables = required("schaden damage", SWITCH)
