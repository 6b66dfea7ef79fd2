"""Composing a `Game` from a game file, of the same parts as the games in Python."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.combat.game import Game
from bot.gamefiles.action_words import first_words, kinds_of
from bot.gamefiles.controls import FileControls, FileQuestions
from bot.gamefiles.definition import Definition
from bot.gamefiles.distances import FileMap
from bot.gamefiles.health import FileEffects, FileHealth, effect_keys
from bot.gamefiles.preparing import stand_in
from bot.gamefiles.sheet import FileSheet
from bot.gamefiles.state import FileQuestion, FileScene, FileStats
from bot.gamefiles.turns import turns_of
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Language
from grammar.command import quote

#: For a file without a `[demo]`: two blank sheets.
_BLANK_DEMO = (("Alrik", ""), ("Bandit", ""))


@dataclass(frozen=True, kw_only=True, eq=False)
class FileGame(Game[FileStats, FileScene, FileQuestion]):
    definition: Definition
    sheet: FileSheet

    @cached_property
    def own_words(self) -> frozenset[str]:
        """All that means something to `/do`, whoever rolls."""
        game = self.definition
        switches = (name for action in game.actions.values() for name, _, _ in kinds_of(action))
        first = first_words(game, Values(game.sheet, stand_in()))
        return frozenset([*first, *(typed for name in switches for typed in name.typed)])


def game_of(definition: Definition) -> FileGame:
    turns = turns_of(definition)
    return FileGame(
        definition=definition,
        id=definition.id,
        title=say("title", name=definition.name),
        sheet=FileSheet(definition),
        health=FileHealth(definition),
        turns=turns,
        scene=FileQuestions(),
        controls=FileControls(definition, turns),
        map=FileMap(definition),
        effects=FileEffects(definition.sheet),
        effect_keys=effect_keys(definition.sheet),
        demo=list(_demo(definition, "de")),
        demo_in_english=list(_demo(definition, "en")),
    )


def _demo(definition: Definition, language: Language) -> Iterator[str]:
    if not definition.has_demo:
        return
    fighters = [(name.spelt_in(language), typed) for name, typed in definition.demo]
    (hero, values), *opponents = fighters or _BLANK_DEMO
    yield from (f'/fight add "{name}" {typed}' for name, typed in opponents)
    yield f'/fight join "{hero}" {values}'
    if definition.map.speed:
        yield f"/map new {definition.map.scale.shape} 9x6"
        yield f"/map place {quote(hero)} b3"
        yield from (
            f"/map place {quote(name)} g{row}" for row, (name, _) in enumerate(opponents, 2)
        )
