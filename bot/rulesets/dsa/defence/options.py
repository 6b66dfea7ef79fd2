"""Which defences are open to a fighter, and which is the best. Nothing here acts or reports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.combat.buttons import Action, action
from bot.combat.fight import Slot
from bot.rulesets.dsa.arguments import DodgeArgs, ParryArgs
from bot.rulesets.dsa.defence.prepare import Defence, is_possible, work_out
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Stats, Strike

#: Each kind of defence, by the key of its button's label, with the arguments that make it.
KINDS: dict[str, tuple[type[ParryArgs | DodgeArgs], dict[str, bool]]] = {
    "wall": (ParryArgs, {"wall": True}),
    "parry": (ParryArgs, {}),
    "second": (ParryArgs, {"extra": True}),
    "convert": (ParryArgs, {"convert": True}),
    "shield": (ParryArgs, {"shield": True}),
    "targeted": (DodgeArgs, {"style": True}),
    "dodge": (DodgeArgs, {}),
}


@dataclass(frozen=True)
class DefenceOption:
    kind: str
    situation: Situation
    args: ParryArgs | DodgeArgs
    strike: Strike

    @cached_property
    def defence(self) -> Defence:
        """Worked out when first needed, so read it before the fight changes."""
        return work_out(self.situation, self.args, self.strike)

    @property
    def action(self) -> Action:
        arguments, values = KINDS[self.kind]
        return action(arguments, **values, actor=self.situation.actor)


class Defences:
    """Those that are open against one strike. Never keep them across a change to the fight."""

    def __init__(self, situation: Situation, strike: Strike) -> None:
        self._situation, self._strike = situation, strike
        self._left = budget.left_of(situation.rules, situation.actor)

    def affordable(self) -> Iterator[DefenceOption]:
        """What the defender has the values, the actions and the room for. A free dodge is last."""
        return self._possible(self._affordable_kinds())

    def overdrawn(self, first_affordable: DefenceOption | None) -> list[DefenceOption]:
        """Those for which no action is left. They only draw a warning, so they are offered."""
        has_better = first_affordable and first_affordable.kind != "dodge"
        kinds = [] if has_better else ["parry", "shield"]
        return list(self._possible(kinds if self._left.free else [*kinds, "dodge"]))

    def _possible(self, kinds: Iterable[str]) -> Iterator[DefenceOption]:
        situation, strike = self._situation, self._strike
        for kind in kinds:
            arguments, values = KINDS[kind]
            args = arguments(**values)
            # Against a missile any parry is the shield's, which is to be listed once.
            is_repeat = arguments is ParryArgs and kind != "shield" and strike.kind != "melee"
            if not is_repeat and is_possible(situation, args, strike):
                yield DefenceOption(kind, situation, args, strike)

    def _affordable_kinds(self) -> Iterator[str]:
        situation, stats = self._situation, self._situation.stats
        spent = stats.transient.spent
        has_action = self._left.actions > 0 and budget.is_role_open(spent, "pa")
        if spent.wall and not spent.fumbled:
            yield "wall"
        if has_action:
            yield "parry"
        elif budget.has_extra(stats, with_shield=False):
            yield "second"
        elif _may_still_convert(situation):
            yield "convert"
        if gear.held_shield(stats) and (has_action or budget.has_extra(stats, with_shield=True)):
            yield "shield"
        if has_action and knows(stats, Ability.DODGE_1):
            yield "targeted"
        if self._left.free:
            yield "dodge"


def best_defence(options: Iterable[DefenceOption]) -> DefenceOption | None:
    """The highest value. The free dodge costs initiative and ground, so it is the last resort."""
    hopeful = [each for each in options if each.kind != "dodge" or each.defence.value.total > 1]
    if len(hopeful) < 2:
        return hopeful[0] if hopeful else None
    return max(hopeful, key=lambda each: (each.kind != "dodge", each.defence.value.total))


def has_parry_manoeuvres(stats: Stats) -> bool:
    return any(
        has(stats, each) for each in (Ability.MASTER_PARRY, Ability.BIND, Ability.BLADE_WALL)
    )


def _may_still_convert(situation: Situation) -> bool:
    is_early = situation.fight is not None and Slot(situation.actor.id) not in situation.fight.begun
    is_quick = has(situation.stats, Ability.INSTINCT) or (
        is_early and has(situation.stats, Ability.ALERT)
    )
    return (
        is_quick
        and not situation.transient.spent.converted
        and budget.has_action(situation.rules, situation.actor, "at")
    )
