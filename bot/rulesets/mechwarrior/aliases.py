"""The other names of MechWarrior's commands, and the sentences that stand for them."""

from bot.framework.aliases import ATTACK, CHECK, DEFEND, SHOOT, Aliases
from bot.framework.sentences import AMOUNT, DAMAGE, GETS, REST, ROLL, likely, sure

_LOCATIONS = {
    "la": r"linke[mnr] arm|left arm",
    "ra": r"rechte[mnr] arm|right arm",
    "ll": r"linke[mns]? bein|left leg",
    "rl": r"rechte[mns]? bein|right leg",
    "lt": r"linke[mnr] torso|left torso",
    "rt": r"rechte[mnr] torso|right torso",
    "ct": r"(?:mittlere|zentrale)[mnr] torso|torso mitte|cent(?:er|re) torso",
}
_HARM = rf"(?:<who> )?(?:{GETS} )?{AMOUNT} {DAMAGE}"
_ON = r"(?:(?:am|im|ins|ans|auf|an|in|to|on) )?(?:(?:den|das|the) )?"

_SENTENCES = (
    *(
        sure(
            "mech, fight",
            rf"{_HARM} {_ON}(?:{words})",
            f"fight hit {{who}} {{amount}} zone:{location}",
        )
        for location, words in _LOCATIONS.items()
    ),
    *(
        sure(
            "fight hit",
            rf"(?P<rest>.*[0-9]) {_ON}(?:{words})",
            f"fight hit {{rest}} zone:{location}",
        )
        for location, words in _LOCATIONS.items()
    ),
    *(
        sure(
            "mech repair",
            rf"(?P<unit>(?:.+? )??)(?:nur |only )?{_ON}(?:{words})",
            f"mech repair {{unit}}{location}",
        )
        for location, words in _LOCATIONS.items()
    ),
    sure(
        "mech",
        rf"{_HARM} {_ON}(?P<zone>kopf|head|[lr][atl]|ct)",
        "fight hit {who} {amount} zone:{zone}",
    ),
    sure("mech", rf"alpha(?:[ -]?(?:strike|schlag))?{REST}", "mech fire all{rest}"),
    sure(
        "mech, mech fire",
        rf"(?P<before>(?:.* )?)(?:alle[nr]? waffen|all weapons|everything|allem){REST}",
        "mech fire {before}all{rest}",
    ),
    sure("mech", r"\+?(?P<amount>[0-9]+) ?(?:heat|hitze|wärme)", "mech heat +{amount}"),
    sure(
        "mech",
        rf"(?:mit )?(?:de[mnr] )?(?:[0-9]+ ?x? )?<known>{REST}",
        "mech fire {text}",
        "mech fire",
    ),
    sure(
        "mech, mech fire",
        r"(?P<before>(?:.* )?)(?:both|beiden?) (?P<rest>.+)",
        "mech fire {before}2 {rest}",
    ),
    likely(
        "mech move",
        r"(?:mich )?(?P<count>[0-9]+)(?: felder| hexes)?",
        *(f"mech move {mode} {{count}}" for mode in ("walk", "run", "jump")),
    ),
    sure("mech pilot", rf"skill{ROLL}(?P<rest>(?: [^0-9].*)?)", "mech pilot{rest}"),
    sure("mech, mw", rf"(?!pilot)<known>{ROLL}{REST}", "mw check {known}{rest}", "mw check"),
    sure(
        "mech fire, mech melee, mech pilot",
        r"(?P<before>(?:.* )?)(?:to[ -]hit|needs?|needing|brauche|zielzahl|zielwert) "
        rf"(?:an? |eine )?(?P<tn>[0-9]+)[+s]?{REST}",
        "{head} {before}tn:{tn}{rest}",
    ),
    *(
        likely(
            "mech fire",
            rf"(?:mit de[mr] |die |den |the )?(?:{words}) (?!arm|torso)(?P<rest>.+)",
            *(f"mech fire {{rest}} from:{side}{part}" for part in "at"),
        )
        for side, words in (("l", "linke[nrs]?|left"), ("r", "rechte[nrs]?|right"))
    ),
    sure(
        "mech heat",
        rf"(?:<who> )?(?:{GETS}|gains?|adds?) (?P<amount>[0-9]+)(?: heat| hitze| dazu)?",
        "mech heat {who} +{amount}",
    ),
    sure(
        "mech heat",
        r"(?:<who> )?(?P<amount>[0-9]+)(?: heat| hitze)? (?:dazu|mehr|drauf|more|extra)",
        "mech heat {who} +{amount}",
    ),
    sure(
        "mech heat",
        r"(?:<who> )?(?P<amount>[0-9]+)(?: heat| hitze)? "
        r"(?P<why>(?:weniger|runter|abziehen|zu ?viel|less|down|too much)\b[^0-9]*)",
        "mech heat {who} -{amount} # {why}",
    ),
    *(
        sure("fight hit", rf"(?P<harm>.*[0-9]) {_ON}{words}", "{head} {harm} side:rear zone:{zone}")
        for words in ("(?:rear|hinten) (?P<zone>[clr]t)", "(?P<zone>[clr]t) (?:rear|hinten)")
    ),
    sure(
        "mech fire",
        rf"(?P<before>(?:.* )?)(?P<size>small|medium|large)s{REST}",
        "mech fire {before}{size} lasers{rest}",
    ),
    sure(
        "mech fire",
        r"(?P<part>[lr][at]|ct) (?P<rest>(?:pp[ck]|\w*-?laser|[lms]l|[lsk][rs][mr]|ac|mg)\b.*)",
        "mech fire {rest} from:{part}",
    ),
    sure(
        "mech pilot",
        rf"(?:psr )?(?:for |wegen )?(?P<amount>[0-9]+)\+ {DAMAGE}",
        "mech pilot damage:{amount}",
    ),
    *(
        sure(
            "mech melee",
            rf"(?P<before>.+) (?:mit|with) (?:\w+ )?(?:{words}) (?:fuß|faust|foot|fist){REST}",
            f"mech melee {{before}} {side}{{rest}}",
        )
        for side, words in (("left", "linke[nrm]|left"), ("right", "rechte[nrm]|right"))
    ),
    sure("mech crit, mech motive", rf"{_ON}<whom>{REST}", "{head} target:{whom}{rest}"),
    sure("mech crit", r"hits?|treffer|table|tabelle", "mech crit"),
    # Damage rolls its own location.
    likely(
        "mech",
        r"treffer(?:zone|tabelle)\w*|(?:hit )?location(?: table)?",
        "roll 2d6 # {text}",
        "help fight hit",
    ),
)

ALIASES = Aliases(
    worth={
        1: "cluster split specialized",
        2: "kick charge dfa loose taken",
        3: "quad shutdown careful striking shielding anti-air",
        4: "infantry trench",
        5: "gyro",
        6: "strafing",
        7: "leg",
        9: "gyro2",
    },
    groups={"mech": "battletech bt", "mw": "mechwarrior"},
    verbs={
        "mech": {
            "bomb": "bombe",
            "threshold": "schwelle",
            "fire": "feuer feuern feuere schießen schieße shoot attack angriff",
            "infantry": "infanterie",
            "melee": "nahkampf",
            "toggle": "schalten",
            "crit": "krit kritisch critical",
            "motive": "antrieb",
            "blast": "explosion",
            "destruct": "selbstzerstörung",
            "heat": "hitze wärme abwärme",
            "air": "fliegen",
            "move": "bewegen bewegung",
            "pilot": "pilotenwurf pilotenprobe pilotieren steuerwurf piloting psr",
            "crawl": "kriechen",
            "climb": "klettern",
            "drop": "abspringen",
            "settle": "entscheiden",
            "sheet": "bogen datenbogen status show",
            "seat": "einsteigen",
            "repair": "reparieren",
            "reload": "nachladen",
        },
        "mw": {
            "damage": "schaden",
            "ko": "knockout",
            "rest": "rast",
            "range": "reichweite",
            "attack": "angriff schießen shoot",
            "melee": "nahkampf",
            "defend": "abwehr verteidigen",
            "skill": "fertigkeit",
            "edge": "glück",
            "xp": "ep erfahrung",
            "admin": "verwaltung",
            "poison": "gift",
            "check": "probe",
            "lie": "lügen",
            "command": "führen",
        },
    },
    short={
        "mech fire": "fire feuer",
        "mech heat": "heat hitze",
        "mech melee punch": "mech.punch mech.schlag mech.schlagen mech.faustschlag",
        "mech melee kick": "mech.kick mech.tritt mech.treten",
        "mech melee charge": "mech.charge mech.rammen",
        "mech melee dfa": "mech.dfa mech.todessprung",
        "mech move walk": "mech.walk mech.gehen mech.gegangen",
        "mech move run": "mech.run mech.laufen mech.rennen mech.läuft mech.gelaufen",
        "mech move jump": "mech.jump mech.springen mech.sprung mech.gesprungen",
        "mech move evade": "mech.ausweichen mech.evade",
        "mech heat cool": "mech.kühlen mech.abkühlen mech.cool",
    },
    implied={
        "mech move": "bleiben stay stand",
        "mech pilot": "skill",
        "mech melee": "arm arme bein faust fäuste leg fist",
        "mech heat": "heiß hot",
    },
    by_game={"mech fire": f"{ATTACK} {SHOOT}", "mw check": CHECK, "mw defend": DEFEND},
    sentences=_SENTENCES,
)
