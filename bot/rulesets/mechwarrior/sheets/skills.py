"""Skills and attributes, under the names by which the rules look them up."""

from bot.arguments import NAME, SWITCH, Choice, Number, Word, fold
from bot.combat.fields import Family, Field, Fields, entry, stat, track
from bot.rulesets.mechwarrior.kinds import SKILL, TARGET_NUMBER
from bot.rulesets.mechwarrior.state import MOST_NAMED, Person, Stats, Wound
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

#: The skills that some rule reads. Any other is kept under the name that was typed.
KNOWN_SKILLS = Choice(
    {
        "schütze gunnery": "gunnery",
        "pilot piloting": "piloting",
        "kampfsport martial-arts": "martial-arts",
        "mech-kampfsport mech-martial-arts": "mech-martial-arts",
        "taktik tactics": "tactics",
        "führen leadership": "leadership",
        "computer": "computer",
        "verwaltung administration": "administration",
        "schauspielerei acting": "acting",
        "schnellreden fast-talk": "fast-talk",
        "wahrnehmung perception": "perception",
        "sensoren sensors": "sensors",
        "verhör interrogation": "interrogation",
        "klingen blades bla": "blades",
        "mp smg": "smg",
    }
)
ATTRIBUTES = ("str", "bod", "dex", "rfl", "int", "wil", "cha", "soc")
ATTRIBUTE = Number(0, 30)
WOUND = Choice(
    {
        "streif grazing": Wound.GRAZING,
        "leicht minor": Wound.MINOR,
        "schwer serious": Wound.SERIOUS,
        "kritisch critical": Wound.CRITICAL,
        "lebensgefährlich deadly": Wound.DEADLY,
        "tödlich fatal": Wound.FATAL,
    }
)


def skill_key(person: Person, word: Word) -> str:
    if word.text in KNOWN_SKILLS:
        return KNOWN_SKILLS.read(word)
    return {fold(name): name for name in person.skills}.get(fold(word.text)) or NAME.read(word)


def skill_name(key: str) -> Value:
    return say(f"skills.{KNOWN_SKILLS.read(Word(key))}") if key in KNOWN_SKILLS else key


def skill(person: Person, key: str, *, specialised: bool = False) -> int:
    """A skill's value. A specialty takes a point from it and gives two back within its field."""
    value = person.skills.get(key, 0)
    if key not in person.specialties:
        return value
    return value + 1 if specialised else value - 1


def set_skill(stats: Stats, word: Word, value: int) -> None:
    stats.person.skills[skill_key(stats.person, word)] = value
    if len(stats.person.skills) > MOST_NAMED:
        raise Refusal(say("too_many_named", most=MOST_NAMED), word)


def set_specialty(stats: Stats, word: Word, name: str) -> None:
    person = stats.person
    key = skill_key(person, word)
    set_skill(stats, word, person.skills.get(key, 0))
    person.specialties[key] = name
    if fold(name) in ("keine", "none"):
        del person.specialties[key]


def _skill(names: str, key: str) -> Field[Stats, int]:
    def store(stats: Stats, value: int) -> None:
        set_skill(stats, Word(key), value)

    return Field(names, SKILL, lambda stats: stats.person.skills.get(key), store)


def _set_wounds(stats: Stats, word: Word, count: int) -> None:
    stats.person.wounds[WOUND.read(word)] = count
    stats.person.wounds = {wound: n for wound, n in stats.person.wounds.items() if n}


def _wounds(stats: Stats) -> dict[str, int]:
    return {wound.value: count for wound, count in stats.person.wounds.items()}


PERSON_VALUES: Fields[Stats] = [
    _skill("schütze gunnery", "gunnery"),
    _skill("pilot piloting", "piloting"),
    _skill("taktik tactics", "tactics"),
    _skill("führen leadership", "leadership"),
    Family("fertigkeit skill", SKILL, lambda stats: stats.person.skills, set_skill, is_open=True),
    Family("spezial specialty", NAME, lambda stats: stats.person.specialties, set_specialty),
    *(entry(key, ATTRIBUTE, "person.attributes", key) for key in ATTRIBUTES),
    *track("edge edge edg", "person.edge"),
    stat("pilot-mw piloting-tn", TARGET_NUMBER, "person.piloting_tn"),
    stat("glück-mw luck-tn", TARGET_NUMBER, "person.luck_tn"),
    stat("glück-bonus luck-bonus", SKILL, "person.luck_bonus"),
    stat("ko-mw ko-tn", TARGET_NUMBER, "person.ko_tn"),
    stat("ko-bonus", SKILL, "person.ko_bonus"),
    stat("inibonus", SKILL, "person.initiative_bonus"),
    Family("wunden wounds", Number(0, 99), _wounds, _set_wounds),
    stat("wundmalus wound-modifier", SKILL, "person.wound_modifier"),
    stat("erschöpfung fatigue", Number(0, 999), "person.fatigue"),
    stat("dauerhaft lasting", Number(0, 999), "person.lasting_fatigue"),
    stat("maxerschöpfung maxfatigue", Number(0, 999), "person.most_fatigue"),
    stat("bewusstlos unconscious", SWITCH, "person.unconscious"),
    stat("xp", Number(0, 1_000_000), "person.xp"),
]
