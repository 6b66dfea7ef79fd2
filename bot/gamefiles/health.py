"""Damage and healing by hand, and conditions that are given as effects."""

from msgspec.structs import replace

from bot.arguments import SWITCH, Word, fold, not_found
from bot.combat.context import RuleContext
from bot.combat.fight import Effect, nobody
from bot.combat.parts import EffectRules, HealthRules, Status
from bot.combat.rules import ChannelRules
from bot.formulas import Result, shown
from bot.gamefiles.action_words import kinds_of
from bot.gamefiles.arguments import FileDamage
from bot.gamefiles.definition import ActionDefinition, Condition, Definition, Name, SheetDefinition
from bot.gamefiles.kinds import WHOLE, OneOf
from bot.gamefiles.sheet import lasting_keys
from bot.gamefiles.state import FileFight, FileFighter, FileStats
from bot.gamefiles.status import status_of
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.values import Values, level_from
from bot.gamefiles.wording import say
from bot.wording import Joined, Value, commas, dots


class FileHealth(HealthRules[FileStats]):
    arguments = FileDamage

    def __init__(self, game: Definition) -> None:
        self._game = game
        self.healing_lowers = [key for keys in lasting_keys(game).values() for key in keys]

    def status(self, rules: ChannelRules, stats: FileStats) -> Status:
        return status_of(self._game.sheet, nobody(stats))

    def status_with_effects(self, rules: ChannelRules, fighter: FileFighter) -> Status:
        return status_of(self._game.sheet, fighter)

    def hit(
        self, ctx: RuleContext, fight: FileFight, victim: FileFighter, amount: int, args: FileDamage
    ) -> None:
        self._play(ctx, fight, self._game.damage, victim, amount, args)

    def heal(
        self,
        ctx: RuleContext,
        fight: FileFight,
        patient: FileFighter,
        amount: int,
        args: FileDamage,
    ) -> None:
        self._play(ctx, fight, self._game.healing, patient, amount, args)

    def _play(
        self,
        ctx: RuleContext,
        fight: FileFight,
        action: ActionDefinition,
        fighter: FileFighter,
        amount: int,
        args: FileDamage,
    ) -> None:
        runner, values = StepRunner(ctx, self._game, fight), Values(self._game.sheet, fighter)
        inputs = dict(_kind(action, word) for word in args.kinds)
        if args.in_sp:  # In a game that has no such kind, it is only the unit.
            inputs |= {key: value for name, key, value in kinds_of(action) if name.matches("SP")}
        runner.affect(action, values, amount, inputs)
        runner.finish()


def _kind(action: ActionDefinition, word: Word) -> tuple[str, Result]:
    """A switch, a choice, or a number such as `ap=2`."""
    typed, _, number = word.text.partition("=")
    for key, variable in action.inputs.items():
        if number and variable.kind is WHOLE and variable.name.matches(typed):
            return key, WHOLE.read(replace(word, text=number))
    for name, key, value in kinds_of(action):
        if name.matches(word.text):
            return key, value
    valid = [typed for name, _, _ in kinds_of(action) for typed in name.typed]
    raise not_found(word, list(dict.fromkeys(valid)), say("what.kind"))


class FileEffects(EffectRules):
    def __init__(self, sheet: SheetDefinition) -> None:
        self._sheet = sheet

    def _condition(self, effect: Effect) -> Condition | None:
        conditions = self._sheet.conditions.values()
        return next((each for each in conditions if level_from(effect, each)), None)

    def identity(self, name: str) -> str:
        condition = self._condition(Effect(name))
        return f"condition {condition.name.key}" if condition else fold(name)

    def meaning(self, effect: Effect) -> Value:
        condition = self._condition(effect)
        return meaning_of(self._sheet, condition) if condition else ""


def meaning_of(sheet: SheetDefinition, condition: Condition) -> Value:
    """The author's text, or else what it changes."""
    changes = (
        Joined((sheet.labels[key], each.formula.text if each.formula else _signed(each.fixed)))
        for key, each in condition.changes.items()
    )
    makes = "" if condition.makes == "able" else say(f"makes.{condition.makes}")
    ends = say(f"ends.{condition.ends}") if sheet.is_brief(condition.name.key) else ""
    return dots((condition.text or commas((*changes, makes)), ends))


def _signed(result: Result) -> Value:
    if result is True:
        return ""
    return say("signed", amount=int(result)) if isinstance(result, int) else shown(result)


def effect_keys(sheet: SheetDefinition) -> dict[str, str]:
    """What `/fight effect` can modify. A typed modifier is secret, so nothing that others read."""
    numbers = {
        key: variable.name
        for key, variable in sheet.values.items()
        if variable.kind is not SWITCH and not isinstance(variable.kind, OneOf)
    }
    labels = {key: sheet.labels[key] for key in sheet.changed_by if key not in sheet.values}
    modifiers = {key: name for key, name in labels.items() if isinstance(name, Name)}
    shared = sheet.public & sheet.read_by_others
    return {
        " ".join(name.typed): f"sheet.{key}"
        for key, name in (modifiers | numbers).items()
        if key not in shared and not key.startswith("_")
    }
