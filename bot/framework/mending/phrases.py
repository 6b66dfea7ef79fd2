"""Phrases that mean the same wherever they stand, such as a reason or a die that was rolled."""

import re

from bot.arguments import chatter, everyday, fold
from bot.arguments.folding import without_number
from bot.arguments.kinds import DASHES
from bot.arguments.names import exact_form
from bot.arguments.signs import SIGNED
from bot.framework.mending.stuck_line import Lines, StuckLine

_FACES = r"([0-9]+(?:(?:, ?|/| und | and | )[0-9]+)*)"
#: `rolled a 7`, `3, 4 und 5 gewürfelt`, `hab eine 7`
_OWN_DICE = re.compile(
    rf"\b(?:(?:gewürfelt|gewuerfelt|geworfen|rolled|nat|natural|natürliche):? "
    rf"(?:an? |eine |ne )?{_FACES}(?!\S)"
    rf"|(?:eine |ne )?{_FACES} (?:gewürfelt|geworfen)\b"
    rf"|(?:habe?|got|liegt|zeigt) (?:an?|eine|ne) {_FACES}(?: gewürfelt)?(?!\S))",
    re.IGNORECASE,
)
#: One of several rolls and the word behind it: `1d20+8 to hit`
_LABEL_BEHIND = re.compile(
    r"(?<![^\s;])([0-9]*[dw][0-9]+(?: ?[+-] ?[0-9]+)?) "
    r"(?!(?:dis|adv|vorteil|nachteil))((?:to )?[^\W\d_]{3,})(?= ?;|$)",
    re.IGNORECASE,
)
#: `und 3 in den Wuchtschlag`
_POINTS_INTO = re.compile(
    r"(?<!\S)(?:und |and )?(?P<n>[0-9]) (?:in (?:die|den|das)|into(?: the)?) (?P<key>\w+)"
)
_OPENS_COMMENT = ("!", "//", "--", "—")
_LISTING = {"und", "and", "&", "oder", "or", *chatter.WITH}
_CAUSES = (*everyday.CAUSES, "took", "after")
_ARROWS = ("->", "=>", "→", ">")


def _colloquial(stuck: StuckLine) -> Lines:
    """`mitn Schwert aufn Ork`"""
    text = stuck.text
    for said, spelt in chatter.COLLOQUIAL.items():
        found = said.search(text)
        if found and not (len(found[0]) > 1 and stuck.may_be_fighter(found[0])):
            text = said.sub(spelt, text)
    yield stuck.line([text])


def _labels_behind(stuck: StuckLine) -> Lines:
    """`1d20+8 to hit; 1d12+6 damage`"""
    text = re.sub(r", (?=[0-9]*[dw][0-9])", "; ", stuck.text, flags=re.IGNORECASE)
    if stuck.is_dice and ";" in text:
        yield stuck.line([_LABEL_BEHIND.sub(r"\2: \1", text)])


def _comment(stuck: StuckLine) -> Lines:
    """`! take that`, `(in the dark)`"""
    if stuck.is_dice:
        return
    for at, word in enumerate(stuck.words):
        if word in _OPENS_COMMENT:
            yield stuck.line(stuck.words[:at], stuck.words[at + 1 :])
    if aside := re.search(r" \(([^0-9()]+)\)", stuck.text):
        yield stuck.line([stuck.text.replace(aside[0], f" {aside[1]}")])
        if not stuck.takes_targets:  # Of an attack, it more likely names a manoeuvre.
            yield stuck.line([stuck.text.replace(aside[0], "")], [aside[1]])


def _for_the_gm(stuck: StuckLine) -> Lines:
    """`nur für den Meister`"""
    text = stuck.text
    if (found := everyday.FOR_THE_GM.search(text)) and stuck.is_of_a_game:
        said = (*everyday.SECRETLY, "nur", "only")
        yield stuck.line([*(e for e in text[: found.start()].split() if e not in said), "secret"])


def _own_dice(stuck: StuckLine) -> Lines:
    """`rolled a 7`"""
    text = stuck.text
    if not (found := _OWN_DICE.search(text)):
        return
    faces = re.findall("[0-9]+", found[1] or found[2] or found[3])
    before = text[: found.start()].split()
    if stuck.is_in_name(len(before)) and len(before) not in stuck.fighters:
        before.append(faces.pop(0))  # It is the 1 of Ork 1.
    yield stuck.line([*before, f"dice:{','.join(faces)}", *text[found.end() :].split()])


def _die_and_bonus(stuck: StuckLine) -> Lines:
    """`1d20+7`, where the command rolls that die by itself."""
    has_bonus = "bonus" in stuck.signature.by_name
    for at, word in enumerate(stuck.words if stuck.is_of_a_game else ()):
        found = re.fullmatch(r"1?[dw]20([+-][0-9]+)?|3[dw]20", word.lower())
        if found and (has_bonus or not found[1]):
            yield stuck.replacing(at, at + 1, f"bonus:{found[1]}" if found[1] else "")


def _correction(stuck: StuckLine) -> Lines:
    """`not Ork 1 but Ork 2`, `Ork 2 instead of Ork 1`"""
    if not (found := chatter.correction_in(stuck.text)):
        return
    new, old, is_fix = found["new"].split(), found["old"], stuck.head == "/fix"
    if is_fix and SIGNED.fullmatch(old):  # It adds to the modifiers.
        yield stuck.line([*new, f"{-int(old.translate(DASHES)[:9]):+}"])
        return
    is_name = any(exact_form(name) == exact_form(old) for name, _ in stuck.fighters.values())
    if is_fix and old.isalpha() and not is_name:
        # `Finte 2 statt Wuchtschlag`: the old option would otherwise count as well.
        # Without its quotes, `/roll` would take the 0 for dice with a label.
        yield from (stuck.line([*new, f"{old}:{none}"]) for none in ("off", '"0"'))
    # `Finte 3 statt 2`, `Finte 3 statt Finte 2`
    is_renumbered = old[-1].isdigit() and without_number(old) == without_number(found["new"])
    is_number = (old.lstrip("+-").isdecimal() or is_renumbered) and new[-1][-1].isdigit()
    if found.start("new") or is_name or is_number or _is_contrast(stuck, len(new) - 1):
        yield stuck.line(new)


def _is_contrast(stuck: StuckLine, at: int) -> bool:
    """`mit dem Schwert, nicht Schild`. A `/fix` may mean to switch the second off."""
    is_pair = stuck.words[at].endswith(",") and at + 3 == len(stuck.words)
    return (
        is_pair and stuck.word(at).isalpha() and not stuck.is_in_name(at) and stuck.head != "/fix"
    )


def _odds_of_attack(stuck: StuckLine) -> Lines:
    """`/odds Finte 2 auf Ork 1`"""
    names = stuck.ctx.registry.names
    is_named = names.meaning(stuck.word(0)) or names.depends_on_game(stuck.word(0))
    if stuck.head == "/odds" and stuck.fighters and not is_named:
        yield stuck.line(["attack", *(e for e in stuck.words if not chatter.is_striking(e))])


def _change_first(stuck: StuckLine) -> Lines:
    """`-3 silver` and `+5 hp`, among a sheet's values."""
    for at, word in enumerate(stuck.words[:-1] if stuck.command and stuck.command.keys else ()):
        is_free = at == 0 or stuck.follows_name(at)
        if is_free and SIGNED.fullmatch(word) and stuck.word(at + 1).isalpha():
            yield stuck.replacing(at, at + 2, stuck.words[at + 1], word)


def _change_last(stuck: StuckLine) -> Lines:
    """`Glück 8 weniger`, `4 AsP zurück`"""
    sign, last = chatter.CHANGES.get(stuck.word(len(stuck.words) - 1)), len(stuck.words) - 1
    if sign and stuck.head in ("/char set", "/fight set"):
        for key, amount in ((last - 2, last - 1), (last - 1, last - 2)):
            if stuck.is_bare_number(amount) and stuck.word(key).isalpha():
                # Without the colon, a gain leaves a track's maximum as it is.
                link = " +" if sign == "+" else ":-="
                change = stuck.words[key] + link + stuck.words[amount]
                yield stuck.replacing(last - 2, last + 1, change)


def _points_into_options(stuck: StuckLine) -> Lines:
    """`2 in die Finte und 3 in den Wuchtschlag`"""

    def as_option(found: re.Match[str]) -> str:
        at = len(found.string[: found.start("n")].split())
        is_meant = stuck.is_bare_number(at) or stuck.words[at - 1].endswith(",")
        is_meant &= fold(found["key"]) in stuck.signature.by_name
        return f"{found['key']}:{found['n']}" if is_meant else found[0]

    yield stuck.line([_POINTS_INTO.sub(as_option, stuck.text)])


def _reason(stuck: StuckLine) -> Lines:
    """`+2 because of the rain`, up to a modifier, an option or a target."""
    words = stuck.words

    def begins_it(at: int) -> bool:
        is_for = at and stuck.word(at) in _CAUSES and SIGNED.fullmatch(words[at - 1])
        is_clause = stuck.word(at) == "as" and stuck.word(at + 1) in ("he", "she", "it", "they")
        return bool(is_for) or is_clause or stuck.word(at) in chatter.REASONS

    if (start := next(filter(begins_it, range(len(words))), None)) is None:
        return
    without_it = stuck.replacing(start, start + 1 + (stuck.word(start + 1) in ("of", "to")))
    if not (any(map(SIGNED.fullmatch, words)) or stuck.word(start) in chatter.QUESTIONING):
        yield without_it  # The reason may be an option.

    def ends_it(at: int) -> bool:
        is_aim = stuck.word(at) in chatter.TOWARDS and at + 1 in stuck.fighters
        is_option = SIGNED.fullmatch(words[at]) or ":" in words[at][1:-1]
        return bool(is_aim or is_option or stuck.word(at) in (*everyday.SECRETLY, "blind"))

    yield stuck.remarking(start, next(filter(ends_it, range(start, len(words))), len(words)))
    yield without_it


def _actor_and_target(stuck: StuckLine) -> Lines:
    """`Ork 1 hits Alrik`, `Ork 1 -> Alrik`"""
    if len(stuck.fighters) < 2 or not stuck.takes_targets:
        return
    (start, (name, end)), (second, _), *_ = stuck.fighters.items()
    between = [word for word in stuck.words[end:second] if not chatter.is_striking(word)]
    verbs = [at for at in range(end, second) if not everyday.is_everyday(stuck.words[at])]
    is_first = all(chatter.is_chatter(word) for word in stuck.words[:start])
    is_list = _LISTING & set(between) or stuck.words[end - 1].endswith(",")
    if is_first and len(between) == 1 and between[0] in _ARROWS:
        yield stuck.replacing(start, second, f'as:"{name}"')
    elif is_first and end < second and all(map(stuck.is_stray, verbs)) and not is_list:
        yield stuck.replacing(start, second, f'as:"{name}"', *between)


KINDS = (
    _colloquial,
    _labels_behind,
    _correction,
    _odds_of_attack,
    _comment,
    _for_the_gm,
    _own_dice,
    _die_and_bonus,
    _change_first,
    _change_last,
    _points_into_options,
    _reason,
    _actor_and_target,
)
