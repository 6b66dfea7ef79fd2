"""`Battle`, the context that this game's rules are handed, and what they all require."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self, TypeAlias

from bot.combat.board import Board, Cell
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import NOT_FIGHTING, Fight, Fighter, nobody
from bot.combat.report import Report
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.mechwarrior.questions import MechQuestion, PilotingCause
from bot.rulesets.mechwarrior.sheets.anatomy import is_wrecked
from bot.rulesets.mechwarrior.state import Scene, Stats
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

MechFighter: TypeAlias = Fighter[Stats]
MechFight: TypeAlias = Fight[Stats, Scene, MechQuestion]

SIMPLE_ACTION, COMPLEX_ACTION = 1, 2


class Battle(RuleContext, frozen=True, kw_only=True):
    fight: MechFight | None = None
    #: What damage has set off, for `consequences` to resolve once all hits are in.
    blasts: list[tuple[MechFighter, int]] = []
    piloting_causes: list[tuple[MechFighter, PilotingCause]] = []

    @classmethod
    def of(cls, ctx: RuleContext, fight: MechFight | None) -> Self:
        return cls(
            dice=ctx.dice,
            rules=ctx.rules,
            report=ctx.report,
            forced=ctx.forced,
            fight=fight,
        )

    def fighter(self, fighter_id: int | None) -> MechFighter | None:
        return self.fight.fighter(fighter_id) if self.fight else None

    @property
    def board(self) -> Board | None:
        return self.fight.board if self.fight else None

    def cell_of(self, fighter: MechFighter | None) -> Cell | None:
        """None unless it is on a map."""
        return self.fight.cell_of(fighter) if self.fight and fighter else None

    def hexes_between(self, one: MechFighter, other: MechFighter | None) -> int | None:
        """None unless both are on a map."""
        return self.fight.cells_between(one, other) if self.fight and other else None

    def fight_with(self, fighter: MechFighter) -> MechFight | None:
        """The fight, unless `fighter` acts from a sheet or on raw numbers."""
        return self.fight if fighter.id != NOT_FIGHTING else None

    def ask_gm(self, fighter: MechFighter, detail: MechQuestion) -> int | None:
        """The question's id, in a fight. It is as hidden as the fighter whom it is about."""
        fight = self.fight_with(fighter)
        if fight is None:
            return None
        question = fight.ask(fighter if fighter.hidden else None, detail)
        if not fighter.hidden:
            fight.scene.first_open_roll = fight.scene.first_open_roll or question.id
        return question.id

    def round_of(self, fighter: MechFighter) -> int | None:
        """The present round. Outside a running fight nothing is counted by rounds."""
        fight = self.fight_with(fighter)
        return fight.round if fight and fight.round else None

    def spend(self, fighter: MechFighter, actions: int) -> None:
        """Count simple actions, and warn if there are too many for one round."""
        if self.fight_with(fighter):
            fighter.stats.now.round.actions += actions
            if actions and fighter.stats.now.round.actions > COMPLEX_ACTION:
                self.report.warn(about(fighter, say("too_many_actions")))


def require(rules: ChannelRules, rule: Rule) -> None:
    """Refuse what exists only by a house rule that is switched off."""
    if not rules.on(rule):
        raise Refusal(say("switched_off", title=rule.help("title"), rule=rule))


def unnamed() -> MechFighter:
    """A blank fighter for raw numbers. What happens to it is reported and forgotten."""
    return nobody(Stats())


@contextmanager
def attack_scope(
    report: Report, attacker: MechFighter, *targets: MechFighter | None
) -> Iterator[None]:
    """`report.acting` for an attack. If that is unseen, so is all that it does to anyone."""
    real = (target for target in targets if target and target.id != NOT_FIGHTING)
    with report.acting(attacker, *real), report.only_for(report.audience):
        yield


def require_able(ctx: RuleContext, actor: MechFighter) -> None:
    """Forbid acting to a wreck, and to a pilot who is dead, unconscious or gone."""
    stats = actor.stats
    hindrances = {
        "wrecked": is_wrecked(stats.unit),
        "dead": stats.person.is_dead,
        "unconscious": stats.person.unconscious,
        "shut_down": stats.now.shut_down,
        "ejected": stats.now.ejected,
    }
    if hindrance := next((name for name, holds in hindrances.items() if holds), None):
        reason = say("cannot_act", why=say(f"condition.{hindrance}"))
        # Outside a fight there may be no GM to force it, and raw numbers must always work.
        objection = ctx.report.warn if actor.id == NOT_FIGHTING else ctx.forbid
        objection(about(actor, reason))
