"""What fits the slots of a sentence. Only what the speaker may know of ever does.

| Slot | Stands for |
|---|---|
| `<who>`, `<whom>` | A fighter; with no fight, the speaker's hero or one of the party |
| `<me>`, `<active>`, `<asked>` | The speaker's own, whose turn it is, who has to answer |
| `<foe>` | A fighter who is not on the side of a player who speaks |
| `<kind>` | For the GM, a kind of fighter that has entered, also in the plural |
| `<sheet>`, `<value>` | One of the speaker's sheets, and a value of the active one |
| `<key>` | A value of the fight's game |
| `<known>`, `<near>` | A word of the sentence's `knower`, such as a skill, and a slip for one |
| `<verb>` | A verb of the group, in any form |
| `<game>`, `<number>`, `<plural>` | A game, a number in words, and the singular of a plural |
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from bot.arguments import everyday, find, fold
from bot.arguments.names import exact_form, nearest
from bot.arguments.translations import is_listed, kinds_meant_by, singulars, translations
from bot.combat import fields
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.framework.commands import AnyCommand
from bot.framework.context import CommandContext
from bot.framework.registry import Registry
from bot.framework.sentences import Sentence
from bot.wording import Refusal

_NUMBERED = re.compile(r"(\w).* ([0-9]+)")
_ROLL_ENDING = re.compile(r"s?-?(?:probe|wurf|check|test)$", re.IGNORECASE)

_Index = dict[str, str]


class Slots:
    def __init__(
        self, ctx: CommandContext, registry: Registry, binds: Callable[[AnyCommand, str], bool]
    ) -> None:
        self._ctx, self._registry, self._binds = ctx, registry, binds
        self._words_of: dict[str, _Index] = {}

    @cached_property
    def playing(self) -> str:
        """What the commands of the game in play start with."""
        game = self._ctx.game_id_for_words()
        return self._start_of(game) if game else ""

    @property
    def for_all(self) -> str:
        """The same for the whole party, where the channel's game goes before the speaker's."""
        ctx = self._ctx
        chosen = None if ctx.fight.stored else ctx.games.chosen_id()
        start = self._start_of(chosen) if chosen else self.playing
        # A file's action is for one hero, so the GM asks each for it.
        return "party check" if start == "do" and ctx.rights.may_use_party else start

    def _start_of(self, game_id: str) -> str:
        return game_id if game_id in self._ctx.games.known else "do"

    @property
    def own(self) -> str:
        """The speaker's fighter, as it is typed."""
        own = (each for each in self._visible if each.owner == self._ctx.speaker.id)
        return next((f'"{each.name}"' for each in own), "")

    def names_macro(self, text: str) -> bool:
        return any(self._ctx.macro(word) for word in re.findall(r"\w+", text.lower()))

    def fill(self, after: str, slot: str, sentence: Sentence, text: str) -> str | None:
        """What `text` stands for there, as it is typed in a command."""
        match slot:
            case "verb":
                return self._registry.names.verb_like(after, text)
            case "game":
                ids = (game.id for name, game in self._games if fold(name) == fold(text))
                return next(ids, None) or everyday.GAME_TITLES.get(exact_form(text))
            case "number":
                return everyday.NUMBERS.get(text.lower())
            case "key":
                fight = self._ctx.fight.stored
                sheet = self._ctx.games.of(fight).sheet.fields if fight else ()
                return fold(text) if fold(text) in fields.kinds_of(sheet) else None
            case "value":
                return _look_up(self._values, text)
        name = self._name(slot, sentence, text)
        return f'"{name}"' if name else None

    def _name(self, slot: str, sentence: Sentence, text: str) -> str | None:
        match slot:
            case "known":
                words = self._known(sentence.knower)
                return _look_up(words, text) or _look_up(words, _ROLL_ENDING.sub("", text))
            case "near":
                return None if " " in text else nearest(text, self._known(sentence.knower).values())
            case "sheet":
                return self._sheets.get(exact_form(text))
            case "kind":
                return self._kind(text)
            case "plural":
                return self._singular(text)
            case "me":
                return self._me(text)
        name = self._fighters.get(exact_form(text)) or self._me(text)
        return name if name and self._fighter_fits(slot, sentence, name) else None

    def _fighter_fits(self, slot: str, sentence: Sentence, name: str) -> bool:
        ctx, fight = self._ctx, self._ctx.fight.stored
        match slot:
            case "active":
                return bool(fight and fight.active and fight.active.name == name)
            case "foe":
                own = ctx.fighters.own(fight) if fight and not ctx.rights.is_gm else None
                foes = (each.name for each in self._visible if own and each.side != own.side)
                return name in foes
            case "asked":
                asked = {question.fighter for question in fight.questions} if fight else set()
                is_asked = any(each.name == name and each.id in asked for each in self._visible)
                # A fighter called Shield is an option first.
                return is_asked and not self._binds(self._registry.commands[sentence.after], name)
        return True

    @cached_property
    def _visible(self) -> list[AnyFighter]:
        fight = self._ctx.fight.stored
        return self._ctx.fighters.visible(fight) if fight else []

    @cached_property
    def _fighters(self) -> _Index:
        ctx = self._ctx
        if ctx.fight.stored:
            return _by_spelling([each.name for each in self._visible])
        heroes = ctx.party.members() if ctx.rights.may_use_party else ctx.party.own()
        return _by_spelling([hero.sheet.name for hero in heroes])

    @cached_property
    def _sheets(self) -> _Index:
        return _by_spelling([sheet.name for sheet in self._ctx.sheets.all()])

    @cached_property
    def _games(self) -> list[tuple[str, AnyGame]]:
        return self._registry.game_names(self._ctx.plain)

    def _me(self, text: str) -> str | None:
        ctx = self._ctx
        if fold(text) not in everyday.MYSELF or find(text, self._fighters.items()):
            return None
        own = ctx.fighters.own(ctx.fight.stored) if ctx.fight.stored else ctx.sheets.active()
        return own.name if own else None

    @cached_property
    def _values(self) -> _Index:
        if (sheet := self._ctx.sheets.active()) is None:
            return {}
        keys = fields.kinds_of(self._ctx.games.of(sheet).sheet.fields)
        meant = {
            word: [key for key in own if key in keys] for word, own in everyday.SYNONYMS.items()
        }
        return {word: own[0] for word, own in meant.items() if own} | {key: key for key in keys}

    def _kind(self, text: str) -> str | None:
        fight = self._ctx.fight.stored
        if not (fight and fight.templates and self._ctx.rights.is_gm):
            return None
        kinds = {exact_form(each.kind): each.kind for each in fight.templates}
        return next(filter(None, (kinds.get(exact_form(e)) for e in kinds_meant_by(text))), None)

    def _singular(self, text: str) -> str | None:
        """Of a creature that has a sheet or is commonly known. `text` itself comes first."""
        fight = self._ctx.fight.stored
        if fight is None or not text.isalpha():
            return None
        game = self._ctx.games.of(fight)
        with_sheet = (
            e for e in (text, *singulars(text)) if self._ctx.sheets.named_exactly(e, game)
        )
        name = next(with_sheet, None) or next(filter(is_listed, singulars(text)), None)
        return name[0].upper() + name[1:] if name and name != text else None

    def _known(self, knower: str) -> _Index:
        if knower not in self._words_of:
            command, words = self._registry.commands[knower], []
            for source in filter(None, (command.suggestions, command.bare_targets_except)):
                with suppress(Refusal):  # The line may be no sentence at all.
                    words += [word.strip('"') for word in source(self._ctx)]
            self._words_of[knower] = {exact_form(word): word for word in words if ":" not in word}
        return self._words_of[knower]


def _look_up(index: _Index, text: str) -> str | None:
    forms: Iterable[str] = (text, *translations(text), *everyday.SYNONYMS.get(fold(text), ()))
    return next(filter(None, (index.get(exact_form(form)) for form in forms)), None)


def _by_spelling(names: Sequence[str]) -> _Index:
    """Each name in full, as `o1` for Orc 1, and by its first word where nobody shares these."""
    short: dict[str, list[str]] = {}
    for name in names:
        numbered = _NUMBERED.fullmatch(name)
        spelling = numbered[1] + numbered[2] if numbered else name.split()[0]
        short.setdefault(exact_form(spelling), []).append(name)
    unique = {spelling: own[0] for spelling, own in short.items() if len(own) == 1}
    small = {spelling for spelling in unique if everyday.is_everyday(spelling)}
    return {k: v for k, v in unique.items() if k not in small} | {exact_form(n): n for n in names}
