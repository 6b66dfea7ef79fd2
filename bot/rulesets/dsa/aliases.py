"""The other names of DSA 4.1's commands, and the sentences that stand for them."""

from bot.framework.aliases import ATTACK, CHECK, DEFEND, INITIATIVE, SHOOT, Aliases
from bot.framework.sentences import AMOUNT, GETS, IS_HIT, MODIFIER, REST, ROLL, WORD, likely, sure
from bot.rulesets.dsa.kinds import ATTRIBUTE

_ATTRIBUTE = "|".join(dict.fromkeys(ATTRIBUTE.choices))
_MANOEUVRE = "wuchtschlag|finte|sturmangriff|hammerschlag|niederwerfen|todesstoß"
_NAME = r"(?!geheim|secret|verdeckt|blind|force)(?P<name>[^\W\d_]{4,}(?: [^\W\d_]{3,})*)"
_NO_VALUES = r"(?:[^\W\d_]+(?: [^\W\d_]+)*(?: [0-9])?(?: [+-] ?[0-9]+)?)?"
_LIES = "liegt|(?:ist |is )?(?:liegend|prone)|(?:liegt|ist|fällt|geht) (?:am|zu) boden"
_ATTACK, _PARRY = "at|attacken?|angriffe?|attacks?", "pa|paraden?|parry|parries"
_TIME = "kr|(?:kampf)?runden|aktionen|rounds|actions"
_THREE = r"[0-9]+/[0-9]+/[0-9]+"

_SENTENCES = (
    sure(
        "fight, dsa",
        rf"<who> (?:{GETS} )?{AMOUNT} (?P<unit>sp|tp)",
        "fight hit {who} {amount} {unit}",
    ),
    sure("dsa", rf"(?:{GETS} )?{AMOUNT} sp", "fight hit {amount} sp"),
    sure(
        "fight", rf"{IS_HIT} (?:am|im|an den|to the) {WORD}", "fight hit {who} {amount} zone:{word}"
    ),
    likely(
        "fight, dsa",
        rf"<who> (?:{GETS} |hat )?\+?(?P<count>[0-9]) (?:wunden?|wounds?)",
        "fight set {who} wunden:+={count}",
    ),
    sure("fight, dsa", rf"<who> (?:{GETS} )?(?:eine wunde|a wound)", "fight set {who} wunden:+=1"),
    sure("fight", rf"<who> (?:{_LIES})", "fight set {who} haltung:liegend"),
    sure("dsa", rf"<known>{ROLL}{REST}", "probe {known}{rest}", "probe"),
    sure("dsa", rf"(?P<name>{_ATTRIBUTE})(?:s?-?probe)?{ROLL}{REST}", "probe {name}{rest}"),
    sure("dsa", r"[0-9]+[/,][0-9]+[/,][0-9]+(?: .*)?", "probe {text}"),
    sure("dsa", rf"(?:{_MANOEUVRE}){REST}", "at {text}"),
    sure("probe", rf"(?=\S+(?:probe|wurf)\b)<known>{REST}", "probe {known}{rest}", "probe"),
    sure("probe", rf"(?P<name>{_ATTRIBUTE})s?-?probe{REST}", "probe {name}{rest}"),
    sure("probe", rf"(?=courage|strength|agility)<known>{REST}", "probe {known}{rest}", "probe"),
    # The numbers say all, so the name is only a label.
    *(
        sure(command, rf"{_NAME} (?P<values>{_THREE} [^#]+)", f"{command} {{values}} # {{name}}")
        for command in ("probe", "dsa zauber")
    ),
    sure("char", r"<known> (?P<value>[0-9]+)", "char set {text}", "probe"),
    *(
        likely("roll", pattern, "probe {known}{rest}", "roll 3d20 # {known}{rest}", knower="probe")
        for pattern in (
            rf"3[dw]20 (?:auf |für |for |on )?<known>{ROLL}{MODIFIER}",
            rf"<known>{ROLL} 3[dw]20{MODIFIER}",
        )
    ),
    sure("odds", rf"<known>{ROLL}{MODIFIER}", "odds probe {known}{rest}", "probe"),
    sure("dsa zauber", r"(?P<spell>.+) (?:auf|on) <me>", "dsa zauber {spell} target:{me}"),
    *(
        sure(
            "dsa umwandeln",
            rf"(?:2|zwei|two|(?:{given}) (?:in|zu|to|into)(?: eine| an?)?(?: zweite| second)?"
            rf"|zweite) ?(?:{gained})",
            f"dsa umwandeln {gained[:2]}",
        )
        for given, gained in ((_PARRY, _ATTACK), (_ATTACK, _PARRY))
    ),
    *(
        sure("dsa umwandeln", rf"(?!.*\b(?:nicht|keine|not?|aus)\b).*\b{stance}e?", line)
        for stance, line in (("defensiv", "{head} pa"), ("offensiv", "{head} at"))
    ),
    # The number may be the base, or have the armour taken off already.
    likely(
        "dsa ini",
        r"1?[dw]6 ?\+ ?(?P<base>[0-9]+)",
        "dsa ini {base}",
        "fight set ich ini:1w6+{base}",
        "roll 1w6+{base} # INI",
    ),
    sure(
        "dsa zauber",
        rf"(?P<spell>\D+) (?:für |for )?(?P<count>[0-9]+) ?(?:lep?|lp|hp){REST}",
        "dsa zauber {spell} heilung:{count}{rest}",
    ),
    likely(
        "dsa zauber",
        r"(?P<spell>\D+?) (?:mit |with )?(?P<dice>[0-9]+[dw]6?(?:\+[0-9]+)?)(?P<rest>(?: auf .*)?)",
        "dsa zauber {spell} tp:{dice}{rest}",
        "dsa zauber {spell} heilung:{dice}{rest}",
    ),
    *(
        sure(
            "fk",
            rf"(?P<before>(?:.* )?)(?:{words}) (?:entfernung|distanz|reichweite|range){REST}",
            f"fk {{before}}entfernung:{band}{{rest}}",
        )
        for band, words in (
            ("nah", "nahe|kurze|short"),
            ("mittel", "mittlere|medium"),
            ("weit", "weite|long"),
        )
    ),
    sure(
        "dsa waffe", r"\w+ (?:weg|away),? (?:und )?(?P<name>\w+) (?:raus|out)", "dsa waffe {name}"
    ),
    sure(
        "fight hit, tp",
        r"(?P<harm>.*[0-9].*?)(?: sp| schaden| damage| direkt)?,? (?:ohne|ignoring|without|no) "
        r"(?:rüstung|rs|armou?r)",
        "{head} {harm} sp",
    ),
    sure(
        "dsa aktion",
        r"(?P<what>.+?)(?:,? (?:dauert|braucht|für|takes|for)|,) (?P<time>[0-9]+ \w+)",
        "dsa aktion {what} {time}",
    ),
    sure(
        "dsa aktion", rf"(?P<what>.+) <number> (?P<unit>{_TIME})", "{head} {what} {number} {unit}"
    ),
    sure("dsa zauber", r"<who> (?:wirkt|zaubert|casts) (?P<rest>.+)", "{head} as:{who} {rest}"),
    sure("dsa schritt", rf"(?:zurück|weg|back){REST}", "dsa schritt weiter{rest}"),
    sure("dsa schritt", rf"(?:vor|ran|heran|forward){REST}", "dsa schritt näher{rest}"),
    sure(
        "dsa waffe",
        r"(?P<name>(?:\w+ )?)(?:nachladen|spannen|reload)",
        "dsa waffe {name}laden",
    ),
    *(
        sure("dsa dk", rf"(?P<before>(?:.* )?){name}{REST}", f"dsa dk {{before}}{name[0]}{{rest}}")
        for name in ("handgemenge", "nahkampf", "stangenwaffen?", "piken?")
    ),
    sure("dsa zauber", r"liste|list|alle|all", "char show page:zauber"),
    sure(
        "dsa waffe",
        r"(?:ziehen?|wechseln?|draw|switch)(?: zu[mr]?| auf| to)?" + REST,
        "dsa waffe{rest}",
    ),
    sure(
        "dsa", r"(?:schaden|damage)(?: würfeln| roll)?(?P<rest>(?: [0-9]*[dw][0-9].*)?)", "tp{rest}"
    ),
    likely("dsa", rf"(?=\w{{6}})<near>{MODIFIER}", "probe {near}{rest}", knower="probe"),
    # Discord lists these to everyone, also where another game is played.
    sure("at, fk", _NO_VALUES, "{other} attack {text}"),
    sure("pa, aw", _NO_VALUES, "{other} defend {text}"),
    sure("probe", rf"(?=.){_NO_VALUES}", "{other} {text}"),
    sure("pa", "<asked>", "pa as:{asked}"),
    sure("aw", "<asked>", "aw as:{asked}"),
    sure("pa, aw", rf"<foe>{REST}", "{head} target:{foe}{rest}"),
    likely("pa, aw", "<who>", "{head} as:{who}", "{head} target:{who}"),
    # Neither is rolled alone: an attack brings the one, and damage the other.
    likely("dsa", r"patzer(?:tabelle|wurf)?|fumble(?: table)?", "roll 2d6 # {text}", "help DSA-44"),
    likely("dsa", r"(?:treffer)?zone|hit (?:location|zone)", "tp 0", "help tp"),
)

ALIASES = Aliases(
    worth={
        1: "kneeling outnumbering snap",
        2: "stun left-leg right-leg cramped knee hip snap medium very-large still fast half haze "
        "down second range-sense specialised",
        3: "prone bash wrong-hand",
        4: "thrust knockdown sweep lunge charge throw stun farther convert head belly shield-arm "
        "weapon-arm hip shoulder alert small fixed very-fast three-quarters gusty fog up second",
        5: "unaware",
        6: "chest back belly cramped wrong-hand shoulder submerged very-small",
        8: "deathblow trip hammer disarm stun helpless left-leg right-leg tiny strong up",
        9: "wrong-hand",
        10: "head shield-arm weapon-arm",
    },
    groups={"dsa": "tde"},
    verbs={
        "dsa": {
            "hinnehmen": "take",
            "fehltreffer": "stray",
            "passierschlag": "opportunity",
            "bf": "breakage bruchtest",
            "zauber": "spell cast zaubern wirken liturgie liturgy",
            "zauberbuch": "spellbook",
            "durchhalten": "endure",
            "ini": "initiative init",
            "orientieren": "orient",
            "taktik": "tactics",
            "umwandeln": "convert",
            "nsc": "npc",
            "waffe": "weapon ziehen draw",
            "aktion": "action",
            "position": "reposition",
            "aufstehen": "stand",
            "aufheben": "pickup",
            "hinwerfen": "drop",
            "dk": "distance distanzklasse",
            "schritt": "step",
            "bewegen": "move",
            "licht": "light",
            "rast": "rest regeneration regenerieren schlafen nachtruhe ausruhen sleep",
        }
    },
    short={
        "at": "dsa.schlagen dsa.hit dsa.nahkampf attacke dsa.at dsa.attacke dsa.attack dsa.angriff",
        "pa": "dsa.parieren dsa.blocken parade parieren parry dsa.pa dsa.parade dsa.parry",
        "aw": "ausweichen dodge dsa.aw dsa.ausweichen dsa.dodge",
        "fk": "fernkampf ranged dsa.fk dsa.fernkampf dsa.shoot",
        "tp": "trefferpunkte dsa.tp dsa.trefferpunkte dsa.schadenswurf",
        "probe": "talent talentprobe eigenschaft dsa.probe dsa.talent dsa.check dsa.talentprobe",
        "dsa zauber": "zauber zaubern spell cast",
        "heilkunde": "verarzten treat dsa.heilkunde dsa.verarzten dsa.verbinden",
        "dsa rast": "rast regeneration",
        "dsa waffe laden": "dsa.laden dsa.nachladen dsa.reload",
        "fight heal": "dsa.heilen dsa.heilung dsa.heal",
    },
    implied={
        "pa": "abwehren wehren ab blocken",
        "aw": "weichen aus ducken springen zur seite weg",
        "dsa waffe": "ziehen zücken greifen um raus heraus",
        "dsa bewegen": "laufen rennen ran heran",
        "dsa aufstehen": "stehen auf up",
        "dsa zauber": "sprechen",
        "fk": "schießen feuern pfeil bolzen entfernt weg arrow fire away",
        "tp": "schaden damage",
        "dsa aufheben": "waffe weapon",
        "dsa ini": "neu",
        "dsa nsc": "alle gegner all",
    },
    by_game={"at": ATTACK, "fk": SHOOT, "dsa ini": INITIATIVE, "probe": CHECK, "pa": DEFEND},
    registered=["zauber"],
    sentences=_SENTENCES,
)
