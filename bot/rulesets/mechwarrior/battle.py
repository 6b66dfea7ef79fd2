"""What the rules of this game are handed: dice, rules, report and the fight, if there is one."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from bot.combat.context import RuleContext
from bot.combat.fight import NOT_FIGHTING, Fight, Fighter
from bot.combat.parts import Nothing
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.mechwarrior.questions import Jolt, Question
from bot.rulesets.mechwarrior.state import Stats
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, Value

Combatant: TypeAlias = Fighter[Stats]
MechFight: TypeAlias = Fight[Stats, Nothing, Question]

SIMPLE_ACTION, COMPLEX_ACTION = 1, 2


@dataclass(frozen=True, kw_only=True)
class Battle(RuleContext):
    fight: MechFight | None = None
    #: What damage has set off, for `aftermath` to see to once the blows have all landed.
    blasts: list[tuple[Combatant, int]] = field(default_factory=list)
    jolts: list[tuple[Combatant, Jolt]] = field(default_factory=list)

    @classmethod
    def of(cls, ctx: RuleContext, fight: MechFight | None) -> Self:
        return cls(
            dice=ctx.dice,
            rules=ctx.rules,
            report=ctx.report,
            forced=ctx.forced,
            fight=fight,
        )

    def fighter(self, fighter_id: int | None) -> Combatant | None:
        return self.fight.fighter(fighter_id) if self.fight else None

    def fight_with(self, fighter: Combatant) -> MechFight | None:
        return self.fight if fighter.id != NOT_FIGHTING else None

    def ask_gm(self, fighter: Combatant, detail: Question) -> int | None:
        """The question's id, in a fight. It is as hidden as the fighter whom it is about."""
        fight = self.fight_with(fighter)
        return fight.ask(fighter if fighter.hidden else None, detail).id if fight else None

    def around(self, fighter: Combatant) -> AbstractContextManager[None]:
        return self.report.acting(fighter)

    def between(
        self, attacker: Combatant, targets: Iterable[Combatant | None]
    ) -> AbstractContextManager[None]:
        return self.report.acting(attacker, *targets)

    def tell(self, fighter: Combatant, line: Value, *rules: Rule) -> None:
        """Something that anyone can watch."""
        self.report.add(about(fighter, line), *rules, audience=fighter.visible_to)

    def confide(self, fighter: Combatant, line: Value, *rules: Rule) -> None:
        """Something that only its record sheet shows."""
        self.report.add(about(fighter, line), *rules, audience=fighter.stats_visible_to)

    def spend(self, fighter: Combatant, actions: int) -> None:
        if self.fight_with(fighter):
            fighter.stats.now.round.actions += actions
            if actions and fighter.stats.now.round.actions > COMPLEX_ACTION:
                self.report.warn(
                    about(fighter, say("too_many_actions")), audience=fighter.visible_to
                )


def about(fighter: Combatant | None, line: Value) -> Value:
    """The line under the fighter's name. Whoever rolls without a sheet has none."""
    return Joined((fighter or "", line), ": ")


def require(rules: ChannelRules, rule: Rule) -> None:
    """For what exists only by a house rule."""
    if not rules.on(rule):
        raise Refusal(say("switched_off", title=rule.help("title"), rule=rule))
