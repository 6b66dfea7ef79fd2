"""Telling a stat block that was pasted behind a command from the options typed around it."""

import re
from collections.abc import Sequence

from bot.arguments import SWITCH, Arguments, Choice, Word, fold, not_found
from bot.arguments.binding import signature_of
from bot.arguments.names import nearest
from bot.arguments.params import ParamRole
from bot.combat import fields
from bot.combat.game import AnyGame
from bot.commands.fight.names import HIDDEN
from bot.commands.stat_blocks.pasted import Pasting
from bot.commands.wording import say
from grammar.command import QUOTES, without_quotes

#: So many words without a value among them are text, and no longer a name with a slip.
FEWEST_WORDS_OF_TEXT = 12

#: An option with its quoted value is one word.
_WORD = re.compile(rf"[a-zäöü][\w.-]*:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\S+")
#: The start of `ini:12`, but of no address
_OPTION = re.compile(r"[a-zäöü][\w.-]*:(?!//)\S")
#: `3x` or `x3`
_TIMES = re.compile(r"[x×]([0-9]+)|([0-9]+)[x×]")
#: The `3 ` of `3 Orks`
_COUNT_FIRST = re.compile(r'([0-9]{1,2}) (?=("?)[^\W\d_])')
_WEAPON = ("waffe", "weapon")
_HAS_BLOCK = re.compile(rf"(?i)(?<!\S)(?:{'|'.join(Pasting.block.names)}):")
#: No game prints it so. It is the result, as it is without a block.
_FIXED_INITIATIVE = re.compile(r"(?<!\S)INI:? ?([0-9]+)(?=$|,?\s(?!\s*(?:[+/=]|[(\[][0-9+WB])))")


def with_block_apart(game: AnyGame, declared: type[Arguments], text: str) -> str:
    """`text` with its stat block as one option; unchanged if it holds only typed values."""
    reader = game.sheet.blocks
    if _HAS_BLOCK.search(text) or not (
        _is_text(game, text) or (reader and reader.is_printed(text))
    ):
        return text
    options, block = _Line(game, declared, text).apart()
    if "anzahl" in signature_of(declared).by_name and (count := _COUNT_FIRST.match(block)):
        options.append(f"anzahl:{count[1]}")
        block = block[count.end() :].replace('"', "", 2 * bool(count[2]))
    if "ini" in signature_of(declared).by_name and (fixed := _FIXED_INITIATIVE.search(block)):
        options.append(f"ini:{fixed[1]}")
        block = block[: fixed.start()] + block[fixed.end() :]
    return " ".join((*options, f'{Pasting.block.names[0]}:"{without_quotes(block)} "'))


def _is_text(game: AnyGame, text: str) -> bool:
    words = text.partition(" #")[0].split()
    if len(words) < FEWEST_WORDS_OF_TEXT or text[0] in QUOTES:
        return False
    keys = set(map(fold, fields.keys_of(game.sheet.fields)))
    values = sum(bool(_OPTION.match(each)) or fold(each.split(":")[0]) in keys for each in words)
    return values < len(words) / 5 and not any(map(_OPTION.match, words[:3]))


def _is_printed_number(word: str) -> bool:
    return any(map(str.isdigit, word)) and not (_OPTION.match(word) or _TIMES.fullmatch(word))


def _is_small(word: str) -> bool:
    return word.rstrip(".,;!?").isalpha() and word.islower()


class _Line:
    def __init__(self, game: AnyGame, declared: type[Arguments], text: str) -> None:
        self._fields, self._text = game.sheet.fields, text
        self._own = signature_of(declared).by_name
        self._matches = list(_WORD.finditer(text))
        #: Between these, a word such as "ranged" belongs to the block.
        numbers = [each.start() for each in self._matches if _is_printed_number(each[0])]
        self._first_digit, self._last_digit = min(numbers, default=0), max(numbers, default=0)

    def apart(self) -> tuple[list[str], str]:
        """The options, and the text without them. It is read from the end, where most stand."""
        options: list[str] = []
        kept: list[re.Match[str]] = []
        for at in reversed(range(len(self._matches))):
            match, previous = self._matches[at], self._matches[at - 1][0] if at else ""
            following = [each[0] for each in kept[:-3:-1]]
            if option := self._option(match, previous, following):
                options.insert(0, option)
            elif self._takes_next(match[0], previous, following):
                options.insert(0, f"{match[0]}:{kept.pop()[0]}")
            else:
                kept.append(match)
        # Each word keeps the line break or space that follows it.
        words = (each[0] + self._gap(each) for each in reversed(kept))
        return options, "".join(words).strip()

    def _gap(self, word: re.Match[str]) -> str:
        rest = self._text[word.end() :]
        return rest[: len(rest) - len(rest.lstrip())]

    def _option(self, match: re.Match[str], previous: str, following: Sequence[str]) -> str | None:
        word = match[0]
        if _OPTION.match(word):
            return word
        if (times := _TIMES.fullmatch(word)) and "anzahl" in self._own:
            is_count = not following or not any(map(str.isdigit, self._text[: match.start()]))
            return f"anzahl:{times[1] or times[2]}" if is_count else None
        if not word.isalpha() or (following and _is_small(following[0])):
            return None
        is_among_values = self._first_digit < match.start() < self._last_digit
        if fold(word) in self._own and word.lower() in HIDDEN.split():
            return word if word.islower() or not following else None
        is_in_phrase = _is_small(previous) or previous.endswith((",", ":"))
        if is_among_values or is_in_phrase or not word.islower():
            return None
        is_adjective = following and following[0][1:].islower() and len(following[0]) > 3
        if "hidden" in self._own and not is_adjective and nearest(word, HIDDEN.split(), 1):
            slip = Word(word, source=self._text, start=match.start(), end=match.end())
            raise not_found(slip, HIDDEN.split(), say("what.option"))
        param = self._own.get(fold(word))
        return word if param and param.role is ParamRole.FLAG else self._bare_value(word)

    def _bare_value(self, word: str) -> str | None:
        """With its key, so that it is not taken for a name."""
        for field in (each for each in self._fields if isinstance(each, fields.Field)):
            if field.kind is SWITCH and word in field.names.split():
                return f"{word}:on"
            if field.bare and isinstance(field.kind, Choice) and word in field.kind:
                return f"{field.names.split()[0]}:{word}"
        return None

    def _takes_next(self, word: str, previous: str, following: Sequence[str]) -> bool:
        """`anzahl 3` or `waffe Säbel`, without its colon, at the end."""
        param = self._own.get(word)
        is_weapon = word in _WEAPON and word in fields.kinds_of(self._fields)
        is_option = is_weapon or (param and param.role is ParamRole.OPTION)
        is_everyday = param in (Arguments.actor, Arguments.targets) or _is_small(previous)
        return bool(is_option) and not is_everyday and len(following) == 1
