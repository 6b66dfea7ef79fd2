"""The marked word is one that the command knows, in another form or place."""

import re

from bot.arguments import SWITCH, Choice, Number, chatter, everyday, fold
from bot.arguments.names import find_translated, nearest
from bot.arguments.params import ParamRole
from bot.arguments.translations import is_listed
from bot.combat.grid import Cell
from bot.framework.mending.stuck_line import SHORTEST_SURE_SLIP, Lines, StuckLine

#: Before a word, behind one, or standing alone
_PUNCTUATION = re.compile(r"^[@(]+(?=\w)|(?<=\w)[,;.:!?)]+$|^(?:[-=]*>|[→&|,;:.!?]+)$")
_WITH = (*chatter.WITH, "mitm")
_SELF = ("selbst", "selber")
_HEX_NUMBER = re.compile("(?!00)([0-4][0-9])(?!00)([0-4][0-9])")
_OF_ANY_FIGHT = ("flee", "fliehen", "fliehe", "delay", "abwarten", "ini", "initiative")


def _punctuation(stuck: StuckLine) -> Lines:
    """`-> @Ork 2, finte 2!`"""
    if not stuck.is_dice:
        yield stuck.line(_PUNCTUATION.sub("", word) for word in stuck.words)


def _other_word(stuck: StuckLine) -> Lines:
    """`leichter` for `erleichtert`, and `jumped` for the choice `jump`."""
    choices = stuck.signature.choices
    for at in (each for each in stuck.marks if not stuck.has_meaning(each)):
        word = stuck.words[at].lower()
        forms = (each for each in choices if chatter.is_form_of(word, frozenset([fold(each)])))
        if other := chatter.OTHER_WORDS.get(word) or next(forms, None):
            yield stuck.replacing(at, at + 1, other)
        elif pair := next((e for e in choices if fold(e) == fold(word) + stuck.word(at + 1)), None):
            yield stuck.replacing(at, at + 2, pair)  # `heavy woods`


def _option_in_two_words(stuck: StuckLine) -> Lines:
    """`deadly aim`, `Heftigem Angriff`"""
    for at in range(max(0, stuck.start - 1), min(stuck.end, len(stuck.words) - 1)):
        first, second = stuck.word(at), stuck.word(at + 1)
        for name in (first + second, re.sub("e[mn]$", "er", first) + second):
            if first and second and name in stuck.signature.by_name:
                yield stuck.replacing(at, at + 2, name)


def _game_notation(stuck: StuckLine) -> Lines:
    """A notation that only one game has, which its plugin spells out."""
    for spell_out in (each.notation for each in stuck.ctx.registry.plugins):
        if spell_out and (text := spell_out(stuck.ctx, stuck.head, stuck.text)):
            yield stuck.line([text])


def _slip(stuck: StuckLine) -> Lines:
    """`Sinnesschärfe`: in a roll, a long word that is one letter off a single known one."""
    readings, word = stuck.refusal.readings, stuck.marked[0]
    is_roll = (stuck.is_of_a_game and stuck.signature.modifiers) or stuck.head == "/party check"
    if is_roll and stuck.is_slip and len(readings) == 1 and len(word) >= SHORTEST_SURE_SLIP:
        meant = readings[0].text
        if (word + meant).isalpha() and nearest(word, [meant], most_edits=1):
            yield stuck.replacing(stuck.start, stuck.end, meant)


def _short_name(stuck: StuckLine) -> Lines:
    """`gob 2`"""
    named = [(name, name) for name in stuck.ctx.fighters.names()]
    for at in stuck.marks:
        is_amount = stuck.signature.gathers("sum") and at + 2 == len(stuck.words)
        if stuck.words[at].isalpha() and stuck.word(at + 1).isdecimal() and not is_amount:
            found = find_translated(stuck.words[at], named)
            numbered = [name for name, _ in found if name.endswith(f" {stuck.words[at + 1]}")]
            if len(numbered) == 1 and at not in stuck.fighters:
                yield stuck.replacing(at, at + 2, numbered[0])


def _myself(stuck: StuckLine) -> Lines:
    """`on myself`"""
    for at in stuck.marks:
        if stuck.word(at) in chatter.TOWARDS and stuck.word(at + 1) in everyday.MYSELF:
            fight, end = stuck.ctx.fight.stored, at + 2 + (stuck.word(at + 2) in _SELF)
            own = stuck.ctx.fighters.own(fight) if fight else stuck.ctx.sheets.active()
            if own:
                yield stuck.replacing(at, end, f'target:"{own.name}"')


def _other_name(stuck: StuckLine) -> Lines:
    """`sword` for the Langschwert"""
    text = " ".join(stuck.marked)
    if "weapon" in stuck.signature.by_name and is_listed(text) and not stuck.may_be_fighter(text):
        # The keyed ones are suggestions, and so what the speaker carries.
        own = {name.partition(":")[2].strip('"') for name in stuck.names if ":" in name}
        if len(found := find_translated(text, [(name, name) for name in own])) == 1:
            yield stuck.replacing(stuck.start, stuck.end, f'weapon:"{found[0][0]}"')


def _value_alone(stuck: StuckLine) -> Lines:
    """`CT` for `location:CT`, where only one option has that value."""
    word = stuck.words[stuck.start]
    pair = "-".join(stuck.words[stuck.start : stuck.start + 2])
    if "-" in pair and len(keys := _options_with(stuck, pair)) == 1:
        yield stuck.replacing(stuck.start, stuck.start + 2, f"{keys[0]}:{pair}")  # `left torso`
    keys = _options_with(stuck, word)
    is_small = chatter.is_chatter(word) or word in SWITCH
    is_negated = stuck.word(stuck.start - 1) in chatter.NEGATIONS
    # A kick `with the foot` is not aimed at one.
    is_led_to = any(stuck.word(at) in _WITH for at in range(stuck.start))
    is_means = is_led_to and stuck.word(stuck.start) in chatter.LIMBS
    if len(keys) == 1 and word.isalpha() and not (is_small or is_negated or is_means):
        yield stuck.replacing(stuck.start, stuck.start + 1, f"{keys[0]}:{word}")


def _options_with(stuck: StuckLine, value: str) -> list[str]:
    """The names of those that have this value among their choices."""
    options = stuck.signature.options
    return [e.names[0] for e in options if isinstance(e.kind, Choice) and value in e.kind]


def _number_first(stuck: StuckLine) -> Lines:
    """`2 nights`, `+3 feint`, `4er Wuchtschlag`. The 14 of `/at 14 finte` is the attack's."""
    takes_number = any(isinstance(e.kind, Number) for e in stuck.signature.positionals)
    most = 9 if takes_number else 999
    for at in range(max(0, stuck.start - 2), min(stuck.end, len(stuck.words) - 1)):
        count = "1" if stuck.word(at) in ("ein", "eine", "einen", "a", "one") else stuck.words[at]
        number = re.fullmatch(r"\+?([0-9]{1,3})(?:er)?", count)
        param = stuck.signature.by_name.get(stuck.word(at + 1))
        is_option = param and param.role is ParamRole.OPTION and isinstance(param.kind, Number)
        if number and is_option and int(number[1]) <= most and not stuck.has_meaning(at):
            yield stuck.replacing(at, at + 2, f"{stuck.word(at + 1)}:{number[1]}")


def _fighter(stuck: StuckLine) -> Lines:
    """A name where a game's command takes none: who acts, or after `on` whom it is for."""
    if stuck.takes_targets or not stuck.is_of_a_game:
        return
    for start, (name, end) in stuck.fighters.items():
        is_led_to = stuck.word(stuck.start) in chatter.TOWARDS and 0 <= start - stuck.end <= 1
        if is_led_to or (start < stuck.end and end > stuck.start):
            while stuck.word(start - 1) in everyday.ARTICLES:
                start -= 1
            is_aimed = stuck.word(start - 1) in chatter.TOWARDS
            start -= is_aimed or stuck.word(start - 1) in everyday.FILLERS
            if is_aimed or not (stuck.start < start and stuck.is_stray(start - 1)):
                yield stuck.replacing(start, end, f'{"target" if is_aimed else "as"}:"{name}"')


def _short_option(stuck: StuckLine) -> Lines:
    """`f2` and `fin 2` for `finte:2`"""
    at = stuck.start
    found = re.match(r"([^\W\d_]+) ?(\+?[0-9]+)(?!\S)", " ".join(stuck.words[at : at + 2]))
    if not found or stuck.has_meaning(at) or chatter.is_chatter(found[1]):
        return
    numbers = (each for each in stuck.signature.options if isinstance(each.kind, Number))
    keys = [e.names[0] for e in numbers if fold(e.names[0]).startswith(fold(found[1]))]
    if len(keys) == 1 and not stuck.may_be_fighter(found[1]):
        yield stuck.replacing(at, at + len(found[0].split()), f"{keys[0]}:{found[2]}")


def _numbered_hex(stuck: StuckLine) -> Lines:
    """`0507`, as hex maps print it: the column, then the row."""
    if stuck.head.startswith("/map"):
        yield stuck.line(map(_as_cell, stuck.words))


def _as_cell(word: str) -> str:
    number = _HEX_NUMBER.fullmatch(word)
    return str(Cell(int(number[1]) - 1, int(number[2]) - 1)) if number else word


def _kind_of_damage(stuck: StuckLine) -> Lines:
    """`6 stun`, `5 Feuerschaden`"""
    for at in stuck.places if stuck.head == "/fight hit" else ():
        name, end = stuck.word(at).removesuffix("schaden"), at + 1
        end += stuck.word(end) in ("damage", "dmg", "schaden")
        before = stuck.word(at - 1)
        follows_amount = before[-1:].isdigit() or before in everyday.POINTS
        if name and stuck.is_stray(at) and follows_amount and not everyday.is_everyday(name):
            if len(keys := _options_with(stuck, name)) == 1:
                yield stuck.replacing(at, end, f"{keys[0]}:{name}")
                continue
            yield stuck.replacing(at, end, f"kind:{name}")
            yield stuck.replacing(at, end, name)
            if name in chatter.ELEMENTS and at < stuck.end:
                yield stuck.remarking(at, end)


def _verb_with_option(stuck: StuckLine) -> Lines:
    """`/pf attack shoot`: as a verb of its own, the word is this command with an option."""
    names, group = stuck.ctx.registry.names, stuck.head[1:].partition(" ")[0]
    for at in filter(stuck.is_stray, stuck.marks):
        if start := names.verb_like(group, stuck.words[at]):
            name, option = names.split(start)
            if option and f"/{name}" == stuck.head:
                yield stuck.replacing(at, at + 1, option)


def _verb_of_any_fight(stuck: StuckLine) -> Lines:
    """`/do flee`, in a game that has no such action."""
    if stuck.head == "/do" and len(stuck.words) == 1 and stuck.word(0) in _OF_ANY_FIGHT:
        yield f"/fight {stuck.words[0]}"


def _numbered_name(stuck: StuckLine) -> Lines:
    """`2. Ork`, `Ork Nr. 2`, `Ork #2`"""
    text = stuck.text
    if stuck.comment.isdecimal() and stuck.end == len(stuck.words):
        yield f"{stuck.head} {text} {stuck.comment}"
    text = re.sub(r"(?i) (?:nr\.?|nummer|no\.|number) ?(?=[0-9])", " ", text)
    ordinal = re.search(r"(?<!\S)([0-9]+)(?:\.|st|nd|rd|th) (\w+)", text)
    if ordinal and stuck.may_be_fighter(f"{ordinal[2]} {ordinal[1]}"):
        text = text.replace(ordinal[0], f"{ordinal[2]} {ordinal[1]}")
    yield stuck.line([text])


def _compound(stuck: StuckLine) -> Lines:
    """`Schildparade` and `Mutprobe` end in what the command does."""
    ends = "|".join(each for each in (*stuck.verbs, "probe", "wurf") if len(each) > 3)
    for at in stuck.marks:
        if stuck.is_stray(at) and (found := re.match(rf"(?i)(..+?)-?(?:{ends})$", stuck.words[at])):
            yield stuck.replacing(at, at + 1, found[1])
            yield stuck.replacing(at, at + 1, found[1].removesuffix("s"))


KINDS = (
    _numbered_name,
    _punctuation,
    _game_notation,
    _option_in_two_words,
    _other_word,
    _verb_with_option,
    _verb_of_any_fight,
    _short_name,
    _myself,
    _other_name,
    _value_alone,
    _number_first,
    _fighter,
    _short_option,
    _numbered_hex,
    _kind_of_damage,
    _compound,
    _slip,
)
