"""The other names of Pathfinder's commands, and the sentences that stand for them."""

from bot.framework.aliases import ATTACK, CHECK, INITIATIVE, SHOOT, STRIKE, Aliases
from bot.framework.sentences import MODIFIER, REST, ROLL, likely, sure

#: These are a check even where no sheet has them.
_SKILLS = (
    "wahrnehmung|perception|heimlichkeit|stealth|akrobatik|acrobatics|klettern|climb|schwimmen|"
    "swim|reiten|ride|bluffen|bluff|diplomatie|diplomacy|einschüchtern|intimidate|motiv erkennen|"
    "sense motive|überlebenskunst|survival|zauberkunde|spellcraft|heilkunde|wissen|knowledge|"
    "stärke|strength|geschicklichkeit|dexterity|konstitution|constitution|intelligenz|"
    "intelligence|weisheit|wisdom|charisma"
)

_SPELLS = "brennende hände|burning hands|blitz|lightning bolt|kältekegel|cone of cold"
_SAVES = "fort|fortitude|zähigkeit|ref|reflex|will|willen"
_CURES = (
    r"(?:potion of )?(?:cure \w+ wounds|c[lms]w)|(?:healing )?potion|(?:heil)?trank|"
    r"\w+ wunden heilen|channel(?: energy)?|lay on hands|handauflegen"
)
_SENTENCES = (
    sure("pf, pf manoeuvre", rf"zu fall bringen{REST}", "pf manoeuvre trip{rest}"),
    sure("pf, pf manoeuvre", rf"bull rush{REST}", "pf manoeuvre bullrush{rest}"),
    sure("pf cast", r"<who> (?:casts|wirkt|zaubert) (?P<rest>.+)", "pf cast as:{who} {rest}"),
    sure("pf action", rf"get up{REST}", "pf action stand{rest}"),
    sure("pf check", r"take (?P<face>10|20) (?:on )?(?P<rest>.+)", "pf check {rest} dice:{face}"),
    sure("pf action stand", rf"up{REST}", "pf action stand{rest}"),
    sure("pf, pf action", rf"(?:volle verteidigung|total defen[cs]e){REST}", "pf defence{rest}"),
    sure(
        "pf cast",
        rf"(?P<before>.*[^:] )(?<!save )(?<!rw )(?P<save>{_SAVES})(?: save)?{REST}",
        "pf cast {before}save:{save}{rest}",
    ),
    sure(
        "pf cast", rf"(?P<before>.*save:\w+) (?P<dc>[0-9]+){REST}", "{head} {before} dc:{dc}{rest}"
    ),
    sure("pf cast", rf"(?P<before>.+?) (?:for )?(?:half|halbiert){REST}", "{head} {before}{rest}"),
    # At the lowest caster level, which is that of most potions.
    *(
        likely(
            "pf heal",
            rf"(?:an? )?(?:potion of (?:{spell})|(?:{spell}) potion)",
            f"pf heal {dice} # {{text}}",
        )
        for spell, dice in (
            ("clw|cure light wounds", "1d8+1"),
            ("cmw|cure moderate wounds", "2d8+3"),
            ("csw|cure serious wounds", "3d8+5"),
        )
    ),
    sure(
        "pf heal",
        rf"(?P<before>(?:.*? )??)(?:with |mit )?(?:an? |einem )?(?P<source>{_CURES}){REST}",
        "pf heal {before}{rest} # {source}",
    ),
    sure(
        "map move",
        rf"(?:5|five)[ -]?(?:ft\.?|foot|feet|fuß|')[ -]?(?:step|schritt){REST}",
        "map move 5 ft{rest}",
    ),
    # A minute has ten rounds.
    *(
        sure("fight effect", rf"(?P<what>.+?)(?: for| für)? {count} min(?:ute[ns]?)?", line)
        for count, line in (
            ("(?P<count>[0-9]{1,3})", "{head} {what} for {count}0 rounds"),
            ("(?:a|one|eine)", "{head} {what} for 10 rounds"),
        )
    ),
    sure("pf", rf"(?P<spell>{_SPELLS}){REST}", "pf cast {spell}{rest}"),
    sure("pf", rf"<known>{ROLL}{REST}", "pf check {known}{rest}", "pf check"),
    *(
        sure(f"pf save {save}", rf"saving(?: throw)?{REST}", f"pf save {save}{{rest}}")
        for save in ("fortitude", "reflex", "will")
    ),
    sure("odds", rf"<known>{ROLL}{MODIFIER}", "odds pf check {known}{rest}", "pf check"),
    sure("pf", rf"(?P<skill>{_SKILLS})(?:s?-?probe|s?wurf)?{ROLL}{REST}", "pf check {skill}{rest}"),
    sure("pf", rf"(?:mit |with )?<known>{REST}", "pf attack {text}", "pf attack"),
)

ALIASES = Aliases(
    worth={
        1: "power deadlyaim",
        2: "flanking charge power deadlyaim",
        3: "power deadlyaim",
        4: "cover defensive nonlethal power deadlyaim",
    },
    groups={"pf": "pathfinder"},
    verbs={
        "pf": {
            "attack": f"angriff {STRIKE}",
            "full": "voll vollangriff",
            "charge": "sturmangriff",
            "manoeuvre": "manöver kampfmanöver maneuver",
            "cast": "zauber zaubern spell area fläche",
            "action": "aktion",
            "save": "rettungswurf rw",
            "check": "skill probe fertigkeit",
            "ini": "initiative init",
            "heal": "heilen",
            "stabilise": "stabilisieren stabilize",
            "dying": "sterbend",
            "strain": "anstrengen",
        }
    },
    short={
        "pf save fortitude": "pf.fort pf.fortitude pf.zähigkeit pf.zähigkeitswurf",
        "pf save reflex": "pf.ref pf.reflex pf.reflexwurf",
        "pf save will": "pf.will pf.willen pf.wille pf.willenswurf",
        "pf save": "save rettungswurf",
        "pf charge": "sturmangriff",
        "pf attack opportunity": "pf.aoo pf.opportunity pf.gelegenheitsangriff aoo",
        "pf attack ranged": "pf.shoot pf.fire pf.schießen pf.schuss pf.throw pf.werfen",
        "pf manoeuvre trip": "pf.trip pf.zufallbringen pf.umwerfen trip",
        "pf manoeuvre disarm": "pf.disarm pf.entwaffnen",
        "pf manoeuvre grapple": "pf.grapple pf.ringkampf pf.ringen grapple ringkampf",
        "pf manoeuvre pin": "pf.pin pf.haltegriff",
        "pf manoeuvre escape": "pf.escape pf.befreien",
        "pf manoeuvre bullrush": "pf.bullrush pf.ansturm bullrush",
        "pf manoeuvre overrun": "pf.overrun pf.überrennen",
        "pf manoeuvre sunder": "pf.sunder pf.zerschmettern",
        "pf cast Fireball": "pf.fireball pf.feuerball fireball feuerball",
        "pf cast breath": "pf.breath pf.odem odem",
        "pf action stand": "pf.stand pf.standup pf.aufstehen",
        "pf action withdraw": "pf.withdraw pf.rückzug",
        "pf action run": "pf.run pf.rennen",
        "pf action defence": "pf.defence pf.defense pf.defend pf.verteidigung pf.verteidigen",
    },
    implied={"pf heal": "trinken drink quaff chug", "pf attack": "fighting", "pf save": "half"},
    by_game={
        "pf attack": f"{ATTACK} {SHOOT}",
        "pf ini": INITIATIVE,
        "pf check": CHECK,
        "pf charge": "charge",
    },
    registered=["pf skill"],
    sentences=_SENTENCES,
)
